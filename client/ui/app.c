/* One frame of the app goes: network, alignment, the menu, what the hands then do, what there is to see, and
 * the picture. Little is remembered here. What to show and what to ask follow from what the server last said,
 * so a reconnection needs no special care. */

#include "client/ui/app_state.h"

#include <string.h>

#include "client/ui/pages.h"
#include "client/ui/scan_outline.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/games/race/race.h"

#define RECONNECTING_SECONDS 0.5 /* a shorter gap is not worth a message */

app *app_create(const app_def *def) {
    app *app = memory_new(1, sizeof *app);
    text_copy(app->bay, sizeof app->bay, def->bay ? def->bay : DEFAULT_BAY);
    text_copy(app->first_room, sizeof app->first_room, def->room ? def->room : "");
    app->spectates = def->spectates || !def->join_key;
    app->rng = rng_seeded(def->seed);
    app->frame.is_headset = def->is_headset;
    app->output = (app_output){.list = draw_list_create(), .viewer = RIGID_IDENTITY};
    app->view = view_create();
    app->aligner = aligner_make();
    app->scenery.cache = def->cache;
    app->camera.kind = def->camera;
    app->watch = (replay_watch){.is_wanted = def->watches_replay, .id = def->replay_id};
    editor_close(&app->editor);

    reception *reception = &app->reception;
    reception->dial = def->dial;
    reception->takes_only_server = !def->server;
    text_copy(reception->name, sizeof reception->name, def->name ? def->name : "");
    text_copy(reception->join_key, sizeof reception->join_key, def->join_key ? def->join_key : "");
    text_copy(reception->address, sizeof reception->address, def->server ? def->server : "");
    return app;
}

void app_free(app *app) {
    reception_disconnect(&app->reception, app->frame.now);
    practice_stop(&app->practice);
    scenery_free(&app->scenery);
    view_free(app->view);
    draw_list_free(app->output.list);
    free(app);
}

const client *app_client(const app *app) {
    return app->reception.client;
}

void app_enter(app *app, const char *room, const char *game, bool wants_seat) {
    client_enter(app->reception.client, room, wants_seat ? game : NULL, wants_seat);
    app->has_asked_for_track = app->is_turned_away = app->is_menu_called = false;
}

static void report_station(app *app) {
    const headset_input *headset = &app->frame.input->headset;
    station_report report = {
        .aligned_to = app->aligner.frame,
        .is_worn = headset->is_worn,
        .battery = headset->has_battery ? (uint32_t)lroundf(100 * float_clamp(headset->battery, 0.0f, 1.0f))
                                        : BATTERY_UNKNOWN,
    };
    text_copy(report.bay, sizeof report.bay, app->bay);
    if (app->frame.is_headset && app->reception.client && reception_has_key(&app->reception)) {
        client_report_station(app->reception.client, &report);
    }
}

void app_connect(app *app, const char *address) {
    reception_connect(&app->reception, address, app->frame.now);
    app->detour = DETOUR_NONE;
    app->watch.asked_on = 0;
    report_station(app);
    if (app->reception.client && app->first_room[0] != '\0') {
        app_enter(app, app->first_room, race_game.name, !app->spectates);
    }
}

void app_watch_replay(app *app, uint64_t id) {
    app->watch = (replay_watch){.is_wanted = true, .id = id};
    app->is_turned_away = false;
}

void app_stop_watching(app *app) {
    app->watch.is_wanted = false;
    playback_close(&app->reception.client->replay);
}

void app_follow_next_car(app *app) {
    for (int step = 1; step <= MAX_SEATS; step++) {
        if (app->sight.seats[(app->followed_seat + step) % MAX_SEATS].plays) {
            app->followed_seat = (app->followed_seat + step) % MAX_SEATS;
            return;
        }
    }
}

static void take_refusal(app *app, const answer_message *refusal) {
    bool is_about_replay = refusal->request == MESSAGE_FETCH && app->watch.is_wanted;
    if (refusal->request == MESSAGE_SET_FRAME) {
        aligner_refused(&app->aligner, &refusal->why);
    } else if (refusal->request != MESSAGE_FETCH || is_about_replay) {
        messages_refuse(&app->messages, &app->frame, &refusal->why);
    }
    if (is_about_replay || refusal->request == MESSAGE_ENTER) {
        app->is_turned_away = true;
        app->obstacle = refusal->why;
        app->watch.is_wanted = false;
    }
    /* Being refused a race is the moment to stop putting off the marks. */
    app->aligner.is_put_off &= refusal->request != MESSAGE_READY;
}

static void talk_to_server(app *app) {
    const frame *frame = &app->frame;
    reception *reception = &app->reception;
    if (!app->has_started) {
        app->has_started = true;
        reception->since = reception->first_found_at = frame->now;
        if (!reception->takes_only_server) {
            app_connect(app, reception->address);
        }
    }
    if (!reception->client && app->detour == DETOUR_NONE && reception_has_only_server(reception, frame)) {
        app_connect(app, frame->input->servers[0].address);
    }
    if (reception->client) {
        reception->client->controls = driving_controls(&app->driving);
        client_update(reception->client, frame->now);
        answer_message refusal;
        if (client_take_refusal(reception->client, &refusal)) {
            take_refusal(app, &refusal);
        }
    }
    scenery_update(&app->scenery, reception->client);
}

static void follow_replay(app *app, client *client) {
    replay_watch *watch = &app->watch;
    if (client->replay.replay) {
        double ticks =
            watch->is_paused ? 0.0 : ldexp((double)app->frame.elapsed * TICKS_PER_SECOND, watch->speed);
        watch->tick = fmin(fmax(watch->tick + ticks, 0.0), client->replay.replay->tick_count);
        playback_seek(&client->replay, watch->tick);
    } else if (watch->asked_on != client->connection.open_count && client_is_settled(client)) {
        watch->asked_on = client->connection.open_count;
        client_fetch_replay(client, watch->id);
    }
}

/* A guest who walks into a room should find a track there, and not a job. */
static void ask_for_first_track(app *app, client *client) {
    const room_status *room = &client->room;
    bool is_bare = content_id_is_none(room->world) && client->layout.layout.marker_count == 0;
    if (is_bare && !app->has_asked_for_track && !app->editor.is_open && room->own_seat != NO_SEAT &&
        !room->is_busy && client_is_settled(client)) {
        app->has_asked_for_track = client_build(client, &(layout){.seed = rng_next(&app->rng)});
    }
}

static void follow_room(app *app) {
    client *client = app->reception.client;
    room_phase phase = app_is_in_room(app) ? client->room.phase : PHASE_LOBBY;
    if (phase != app->last_phase) {
        app->last_phase = phase;
        app->is_menu_called = false;
        if (phase == PHASE_COUNTDOWN && client->room.is_entrant) {
            messages_tell(&app->messages, "%s", driving_hint(&app->frame));
        }
    }
    if (!app_is_in_room(app) || app_is_match_on(app)) {
        editor_close(&app->editor);
    } else {
        ask_for_first_track(app, client);
    }
    if (app->watch.is_wanted && app_is_racing(app)) {
        app_stop_watching(app);
    }
    if (client && app->watch.is_wanted) {
        follow_replay(app, client);
    }
    bool is_cut_off =
        client && client->connection.open_count > 0 && client->connection.stage != CONNECTION_FAILED &&
        app->frame.now - app->reception.since > RECONNECTING_SECONDS && !reception_is_open(&app->reception);
    app->messages.standing = is_cut_off ? "The connection has dropped. Reconnecting…" : NULL;
}

/* Unaligned, it cannot know where the room is, but it can at least put the floor on the floor. */
static rigid tracking_from_scene(const app *app) {
    const scene *scene = scenery_scene(&app->scenery, app->reception.client);
    const headset_input *headset = &app->frame.input->headset;
    rigid pose = app->aligner.tracking_from_scene;
    if (!aligner_is_aligned(&app->aligner) && headset->has_floor && scene && app_is_in_room(app)) {
        pose.position.y = headset->floor_y - scene_lowest_floor_y(scene);
    }
    return pose;
}

static void place_headset(app *app) {
    frame *frame = &app->frame;
    aligner_follow(&app->aligner, frame, app->reception.client);
    app->output.tracking_from_scene = tracking_from_scene(app);
    if (frame->is_seen) {
        app->output.viewer =
            rigid_multiply(rigid_inverse(app->output.tracking_from_scene), frame->input->headset.head);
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
}

static void look(app *app) {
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
    if (!is_staging || app->aligner.task != ALIGNER_IDLE) {
        practice_stop(&app->practice);
    } else if (frame->is_seen) {
        practice_update(&app->practice, frame, driving_controls(&app->driving), sight);
    }
    if (app_is_watching_replay(app)) {
        sight_of_playback(sight, &client->replay);
    } else if (!is_staging) {
        sight_of_client(sight, client);
        /* In the wrong place, unseen furniture would cut holes in the track. */
        bool is_misplaced = is_passthrough && !aligner_is_aligned(&app->aligner);
        sight->scene = is_misplaced ? NULL : scenery_scene(&app->scenery, client);
        sight->scene_revision =
            app->scenery.revision << 32 | (app->scenery.is_whole ? 0 : client->scene_revision);
    }
    if (app->editor.is_open && client->layout.layout.marker_count < EDITOR_FEWEST_MARKERS) {
        sight->world = NULL;
    }
    if (app->editor.is_open) {
        sight->state = NULL;
    }
    choose_followed_car(app);
}

static void aim_camera(app *app) {
    const camera_shot shot = {
        .sight = &app->sight,
        .frames_scene = app->editor.is_open,
        .has_mouse = !editor_has_mouse(&app->editor) && !app->editor.may_be_click,
        .margin = panel_window_width(&app->panel, &app->frame),
    };
    app->sight.is_in_cockpit = camera_update(&app->camera, &app->frame, &shot) == CAMERA_COCKPIT;
}

static void follow_player(app *app) {
    frame *frame = &app->frame;
    pages_follow_player(app);
    pages_build(app);
    bool is_driving = app->driving.throttle > 0.5f && app->practice.world && frame->is_headset;
    const widget *pressed = panel_update(&app->panel, frame, is_driving);
    if (pressed) {
        pressed->act(app, pressed->value);
        pages_build(app);
    }
    client *client = app->reception.client;
    if (app->editor.is_open && app_is_in_room(app) && app->aligner.task == ALIGNER_IDLE) {
        editor_update(&app->editor, frame, client, scenery_scene(&app->scenery, client));
    }
    if (frame->is_headset && !app_is_racing(app)) {
        aligner_take_touches(&app->aligner, frame, client);
    }
}

static void look_after_station(app *app) {
    if (app->aligner.has_just_aligned) {
        messages_tell(&app->messages, "Lined up with the room.");
    }
    if (app_is_racing(app) && app->aligner.task != ALIGNER_IDLE && !app->messages.standing) {
        app->messages.standing = "The track may be out of place. You can line it up after this race.";
    }
    report_station(app);
    surveyor_update(&app->surveyor, &app->frame, app->reception.client, &app->aligner, &app->messages);
}

static void draw(app *app) {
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
    if (app->sight.state) {
        driving_draw(&app->driving, frame);
    }
    for (int side = 0; side < HAND_COUNT; side++) {
        if (frame->hands[side].kind != HAND_ABSENT) {
            draw_sphere(app->output.list, frame_to_scene(frame, frame->hands[side].tip), 0.005f, COLOR_WHITE);
        }
    }
    aligner_draw(&app->aligner, frame);
    panel_draw(&app->panel, frame);
    messages_draw(&app->messages, frame);
}

static bool has_all_of_room(const app *app, const client *client) {
    bool has_world = content_id_is_none(client->room.world) || client_has_room_world(client);
    bool has_match = client->room.phase == PHASE_LOBBY || (client->play && client->play->has_begun);
    return client->is_in_room && has_world && has_match && scenery_is_complete(&app->scenery);
}

static void report_progress(app *app) {
    app_output *output = &app->output;
    const client *client = app->reception.client;
    output->is_searching = !client && !app->reception.has_failed;
    output->is_hopeless = reception_has_failed(&app->reception, &app->obstacle) || app->is_turned_away;
    if (output->is_hopeless) {
        output->is_showing = false;
    } else if (!reception_is_open(&app->reception)) {
        app->obstacle = reception_delay(&app->reception);
    } else if (app->watch.is_wanted) {
        output->is_showing = app_is_watching_replay(app);
        reason_set(&app->obstacle, "the replay has not arrived");
    } else {
        output->is_showing =
            app->first_room[0] != '\0' ? has_all_of_room(app, client) : app->reception.has_rooms;
        reason_set(&app->obstacle, "the server has not sent all that there is to show");
    }
    output->obstacle = output->is_showing ? NULL : app->obstacle.text;
}

const app_output *app_update(app *app, const app_input *input) {
    app_output *output = &app->output;
    *output = (app_output){.list = output->list,
                           .tracking_from_scene = RIGID_IDENTITY,
                           .viewer = output->viewer,
                           .fov = output->fov};
    frame *frame = &app->frame;
    frame_begin(frame, input, output);
    driving_update(&app->driving, frame);
    talk_to_server(app);
    follow_room(app);
    if (frame->is_headset) {
        place_headset(app);
    }
    follow_player(app);
    if (frame->is_headset) {
        look_after_station(app);
    }
    reception_update(&app->reception, frame);
    look(app);
    if (!frame->is_headset) {
        aim_camera(app);
    }
    messages_update(&app->messages, frame);
    draw(app);
    report_progress(app);
    return output;
}
