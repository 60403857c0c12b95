/* A headset in a game that is played standing in one place: see play_area.h and proximity_warning.h. */

#include "client/app/state/app_state.h"

/* Of the game that is on show. False if it has none. */
static bool find_standing_pose(const app *app, rigid *standing_pose) {
    const client *client = app->server_link.client;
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
    if (!world || !game_ui_for(game)->standing_pose) {
        return false;
    }
    *standing_pose = game_ui_for(game)->standing_pose(world, seat < game->seat_count ? seat : NO_SEAT);
    return true;
}

void app_place_play_area(app *app) {
    rigid standing_pose;
    bool has_standing_pose = find_standing_pose(app, &standing_pose);
    app->panel.keeps_clear = has_standing_pose;
    if (!has_standing_pose) {
        app->play_area.is_taken &= app_is_in_room(app) && game_ui_for(app_room_game(app))->standing_pose;
        return;
    }
    bool is_held = app_is_match_on(app) || app_is_watching_replay(app) || app_is_busy_practising(app);
    play_area_update(&app->play_area, &app->frame, &app->aligner, app->server_link.client, is_held);
    app->panel.is_placed &= !app->play_area.has_moved; /* or it could be left in the middle of the court */
    if (app->play_area.is_taken) {
        app->output.tracking_from_scene = rigid_multiply(app->play_area.eyes, rigid_inverse(standing_pose));
    }
}

static bool is_on_court(const app *app) {
    bool only_watches = app_is_in_room(app) && (app->server_link.client->room.own_seat == NO_SEAT ||
                                                (app_is_match_on(app) && !app_is_playing(app)));
    return app->play_area.is_taken && app->frame.is_seen && !only_watches && !app_is_watching_replay(app);
}

void app_warn_of_hazards(app *app) {
    client *client = app->server_link.client;
    play_area_report(&app->play_area, &app->frame, &app->aligner, client);
    if (!is_on_court(app)) {
        app->proximity_warning = (proximity_warning){0};
        return;
    }
    proximity_warning_update(&app->proximity_warning, &app->frame, &app->aligner, client,
                             client && client->has_bay ? scene_loader_scene(&app->scene_loader, client)
                                                       : NULL);
    if (proximity_warning_text(&app->proximity_warning)) {
        app->messages.standing = proximity_warning_text(&app->proximity_warning);
    } else if (!play_area_has_player(&app->play_area, &app->frame) && !app->messages.standing) {
        app->messages.standing = "Stand in the ring on the floor to play.";
    }
}

void app_draw_play_area(app *app) {
    if (is_on_court(app)) {
        play_area_draw(&app->play_area, &app->frame);
        proximity_warning_draw(&app->proximity_warning, &app->frame);
    }
}
