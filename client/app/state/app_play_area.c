/* A headset in a game that is played standing in one place: see spot.h and lookout.h. */

#include "client/app/state/app_state.h"

/* Of the game that is on show. False if it has none. */
static bool find_stance(const app *app, rigid *stance) {
    const client *client = app->reception.client;
    const game *game = app->practice.game;
    const game_world *world = app->practice.world;
    int seat = 0;
    if (app_is_watching_replay(app)) {
        game = client->replay.replay->game;
        world = client->replay.replay->world;
        seat = NO_SEAT;
    } else if (app_is_in_room(app)) {
        game = client->game;
        world = content_id_is_none(client->room.world) ? NULL : client->world;
        seat = app_is_match_on(app) && !app_is_playing(app) ? NO_SEAT : client->room.own_seat;
    }
    if (!world || !game_ui_for(game)->stance) {
        return false;
    }
    *stance = game_ui_for(game)->stance(world, seat < game->seat_count ? seat : NO_SEAT);
    return true;
}

void app_take_stance(app *app) {
    rigid stance;
    bool has_stance = find_stance(app, &stance);
    app->panel.keeps_clear = has_stance;
    if (!has_stance) {
        app->spot.is_taken &= app_is_in_room(app) && game_ui_for(app_room_game(app))->stance;
        return;
    }
    bool is_held = app_is_match_on(app) || app_is_watching_replay(app) || app_is_busy_practising(app);
    spot_follow(&app->spot, &app->frame, &app->aligner, app->reception.client, is_held);
    app->panel.is_placed &= !app->spot.has_moved; /* or it could be left in the middle of the court */
    if (app->spot.is_taken) {
        app->output.tracking_from_scene = rigid_multiply(app->spot.eyes, rigid_inverse(stance));
    }
}

static bool is_on_court(const app *app) {
    bool only_watches = app_is_in_room(app) && (app->reception.client->room.own_seat == NO_SEAT ||
                                                (app_is_match_on(app) && !app_is_playing(app)));
    return app->spot.is_taken && app->frame.is_seen && !only_watches && !app_is_watching_replay(app);
}

void app_keep_lookout(app *app) {
    client *client = app->reception.client;
    spot_report(&app->spot, &app->frame, &app->aligner, client);
    if (!is_on_court(app)) {
        app->lookout = (lookout){0};
        return;
    }
    lookout_update(&app->lookout, &app->frame, &app->aligner, client,
                   client && client->has_bay ? scenery_scene(&app->scenery, client) : NULL);
    if (lookout_warning(&app->lookout)) {
        app->messages.standing = lookout_warning(&app->lookout);
    } else if (!spot_has_player(&app->spot, &app->frame) && !app->messages.standing) {
        app->messages.standing = "Stand in the ring on the floor to play.";
    }
}

void app_draw_stance(app *app) {
    if (is_on_court(app)) {
        spot_draw(&app->spot, &app->frame);
        lookout_draw(&app->lookout, &app->frame);
    }
}
