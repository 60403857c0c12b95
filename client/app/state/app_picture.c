/* What the app shows: a room, a replay or the practice circuit, with its own handles and menus on top. */

#include <string.h>

#include "client/app/headset/scan_outline.h"
#include "client/app/state/app_state.h"

void app_follow_next_car(app *app) {
    for (int step = 1; step <= MAX_SEATS; step++) {
        if (app->sight.seats[(app->followed_seat + step) % MAX_SEATS].plays) {
            app->followed_seat = (app->followed_seat + step) % MAX_SEATS;
            return;
        }
    }
}

static void choose_followed_car(app *app) {
    sight *sight = &app->sight;
    bool is_own_race = app_is_in_room(app) && app->reception.client->room.is_entrant;
    if (!sight->state || app->practice.world || (is_own_race && !app_is_watching_replay(app))) {
        return;
    }
    if (app->frame.input->window.pressed[PRESS_NEXT_CAR] || !sight->seats[app->followed_seat].plays) {
        app_follow_next_car(app);
    }
    sight->own_seat = app->followed_seat;
    sight->is_playing = false;
}

void app_look(app *app) {
    const frame *frame = &app->frame;
    client *client = app->reception.client;
    sight *sight = &app->sight;
    bool is_passthrough = frame->is_headset && frame->input->headset.has_passthrough;
    memset(sight, 0, sizeof *sight);
    sight->now = frame->now;
    sight->own_seat = NO_SEAT;
    sight->window = frame->input->window.size;
    sight->surroundings = is_passthrough ? SURROUNDINGS_PASSTHROUGH : SURROUNDINGS_MODEL;
    bool is_staging = !app_is_watching_replay(app) && !app_is_in_room(app);
    if (!is_staging || app->aligner.task != ALIGNER_IDLE || app->detour == DETOUR_SETUP) {
        practice_stop(&app->practice);
    } else if (frame->is_seen) {
        practice_update(&app->practice, frame, app_controls(app), sight);
    }
    if (app_is_watching_replay(app)) {
        sight_of_playback(sight, &client->replay);
    } else if (!is_staging) {
        sight_of_client(sight, client);
    }
    if (app_is_in_room(app)) {
        practice_choose(&app->practice, app_room_game(app));
        /* In the wrong place, unseen furniture would cut holes in the track. */
        bool is_misplaced =
            app_room_game(app)->card->is_virtual || (is_passthrough && !aligner_is_aligned(&app->aligner));
        sight->scene = is_misplaced ? NULL : scenery_scene(&app->scenery, client);
        sight->scene_revision = scenery_revision(&app->scenery, client);
    }
    if (app->editor.is_open &&
        client->layout.layout.marker_count < app_room_game(app)->card->fewest_markers) {
        sight->world = NULL;
    }
    if (app->editor.is_open) {
        sight->state = NULL;
    }
    choose_followed_car(app);
}

void app_aim_camera(app *app) {
    float standings = camera_standings_margin(&app->frame, &app->sight);
    const camera_shot shot = {
        .sight = &app->sight,
        .frames_scene = app->editor.is_open,
        .has_mouse = !editor_has_mouse(&app->editor) && !app->editor.may_be_click,
        .is_player = app->practice.world || (app_is_playing(app) && !app_is_watching_replay(app)),
        .cuts = !app->has_shown,
        .margin = float_max(panel_window_width(&app->panel, &app->frame), standings),
    };
    app->sight.is_in_cockpit = camera_update(&app->camera, &app->frame, &shot) == CAMERA_COCKPIT;
    app->sight.is_leaning_in = app->camera.lean > 0.5f;
}

void app_draw(app *app) {
    const frame *frame = &app->frame;
    const client *client = app->reception.client;
    const scene *scene = scenery_scene(&app->scenery, client);
    draw_list_begin(app->output.list, app->output.viewer);
    if (!frame->is_seen) {
        return;
    }
    view_show(app->view, &app->sight, app->output.list, &app->output.sounds);
    if (app->editor.is_open && app_is_in_room(app)) {
        editor_draw(&app->editor, frame, client, scene);
    }
    if (app->detour == DETOUR_SETUP && scene && aligner_is_aligned(&app->aligner)) {
        draw_scan_outline(frame, scene, &client->bay.frame.marks);
    }
    game_ui_moment moment = app_moment(app);
    if (app->sight.state && game_ui_for(app->played)->draw) {
        game_ui_for(app->played)->draw(&moment);
    }
    for (int side = 0; side < HAND_COUNT; side++) {
        if (frame->hands[side].kind != HAND_ABSENT) {
            draw_sphere(app->output.list, frame_to_scene(frame, frame->hands[side].tip), 0.005f, COLOR_WHITE);
        }
    }
    app_draw_stance(app);
    aligner_draw(&app->aligner, frame);
    desk_news_draw_clock(&app->desk_news, frame);
    bool is_on_menu = frame->is_headset && app->panel.menu.page;
    panel_draw(&app->panel, frame, is_on_menu ? messages_shown(&app->messages) : NULL);
    if (!is_on_menu) {
        messages_draw(&app->messages, frame);
    }
}
