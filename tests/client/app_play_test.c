/* The app from the first picture to the results: menus, practice, editing, racing and replays. */

#include "client/app/editor/spot_rings.h"
#include "client/app/state/app_state.h"
#include "client/platform/scene_folder.h"
#include "client/view/draw/draw_data.h"
#include "common/base/memory.h"
#include "common/games/race/race.h"
#include "tests/client/player.h"
#include "tests/client/projection.h"
#include "tests/support/sample_scene.h"

#define ORIGIN ((alignment){0.9f, {1.0f, -1.6f, -2.0f}})
#define WINDOW .server = ARCADE_ADDRESS, .join_key = ARCADE_KEY

static const race_car *own_car(const player *player) {
    const view_input *view_input = &player->app->view_input;
    require(view_input->state, "there is no race in sight");
    return &race_state_of(view_input->state)->cars[view_input->own_seat];
}

static player *enter_new_room(party *party) {
    player *player = party_add_headset(party, ORIGIN);
    player_touch_marks(player);
    player_press(player, "New room");
    player_press(player, "Race");
    player_await(player, "\"has_track\":true");
    return player;
}

static void reach(player *player, rigid button, float height) {
    player->hands[HAND_RIGHT] = rigid_apply(button, (vec3){0.0f, 0.0f, height});
    party_frame(player->party);
}

TEST(practice_works_with_no_server_by_controller_or_bare_hands) {
    party *party = party_open();
    player *player = party_add_headset(party, ORIGIN);
    hand_input *hands = player->input.headset.hands;
    player->wifi.is_cut = true;
    player->app->guest.has_assist = false; /* so that the wheels do just as the hands say */
    hands[HAND_RIGHT].trigger = 1.0f;
    hands[HAND_LEFT].stick.x = -1.0f;
    party_run(party, 0.4);
    assert_between(race_car_speed(own_car(player)), 0.1, 5);
    assert_between(own_car(player)->wheel, -1, -0.9);
    vec3 car = player_sees_at(player, player->app->view_input.seats[0].pose.position);
    assert_between(player->head.position.z - car.z, 0.6, 2.0);

    hands[HAND_LEFT] = (hand_input){.kind = HAND_BARE};
    hands[HAND_RIGHT] = (hand_input){HAND_BARE, .grab = 1.0f};
    player->hands[HAND_LEFT] = (vec3){0.1f, 1.2f, 2.1f};
    player->hands[HAND_RIGHT] = (vec3){0.4f, 1.09f, 2.1f};
    party_run(party, 0.4);
    assert_between(own_car(player)->wheel, 0.4, 0.55);
    assert_near(own_car(player)->throttle, 1, 0.01);
    hands[HAND_LEFT].kind = HAND_ABSENT;
    player->hands[HAND_RIGHT].x -= 0.2f;
    party_run(party, 0.4);
    assert_between(own_car(player)->wheel, -1, -0.9);
    player_await(player, "No answer from " ARCADE_ADDRESS);
    party_close(party);
}

TEST(only_a_poke_from_the_front_presses_and_a_tremble_presses_once) {
    party *party = party_open();
    player *player = party_add_headset(party, (alignment){0});
    player_touch_marks(player);
    player_press(player, "New room");
    player_press(player, "Race");
    rigid button;
    party_await(party, 5, app_find_button(player->app, "More laps", &button));
    int presses = player->heard[SOUND_PRESS];
    player->input.headset.hands[HAND_RIGHT].kind = HAND_ABSENT;
    party_frame(party);
    player->input.headset.hands[HAND_RIGHT].kind = HAND_BARE;
    const float from_behind[] = {-0.1f, -0.01f, 0.02f, 0.05f, 0.01f, -0.03f};
    for (size_t i = 0; i < COUNT_OF(from_behind); i++) {
        reach(player, button, from_behind[i]);
    }
    assert_int_equal(player->heard[SOUND_PRESS], presses);

    int hovers = player->heard[SOUND_HOVER];
    reach(player, button, 0.12f);
    reach(player, button, 0.005f);
    assert_int_equal(player->heard[SOUND_HOVER], hovers + 1);
    const panel *panel = &player->app->panel;
    assert_near(panel->look.depth[menu_button_called(&panel->menu, "More laps")], 0.5, 0.01);
    for (int i = 0; i < 6; i++) {
        reach(player, button, i % 2 ? 0.005f : -0.004f);
    }
    assert_int_equal(player->heard[SOUND_PRESS], presses + 1);
    player_await(player, "4 laps");
    reach(player, button, 0.02f);
    reach(player, button, -0.004f);
    player_await(player, "5 laps");
    party_close(party);
}

TEST(the_menu_follows_a_player_who_walks_away) {
    party *party = party_open();
    player *player = party_add_headset(party, (alignment){0});
    player_touch_marks(player);
    player->head = (rigid){quat_about(VEC3_UP, 2.5f), {-2.0f, 1.1f, -1.0f}};
    party_run(party, 3);
    rigid button;
    assert_true(app_find_button(player->app, "New room", &button));
    assert_between(vec3_distance(button.position, player->head.position), 0.35, 0.6);
    assert_between(rigid_apply(rigid_inverse(player->head), button.position).z, -0.6, -0.3);
    party_close(party);
}

TEST(checkpoints_are_placed_dragged_refused_and_removed_by_hand) {
    party *party = party_open();
    player *player = enter_new_room(party);
    const client *client = app_client(player->app);
    const layout *placed = &client->layout.layout;
    player_press(player, "Edit track");
    player_press(player, "Clear");
    player_await(player, "Place 3 more");
    layout wanted = sample_layout();
    for (uint32_t i = 0; i < wanted.marker_count; i++) {
        player_touch(player, wanted.markers[i]);
    }
    player_settle(player);
    assert_int_equal(placed->marker_count, 4);
    assert_true(player_sees(player, "\"has_track\":true"));
    for (uint32_t i = 0; i < wanted.marker_count; i++) {
        assert_near(vec3_distance(player_sees_at(player, placed->markers[i]), wanted.markers[i]), 0, 0.02);
    }

    player_press(player, "Loop"); /* at the last one placed */
    player_settle(player);
    assert_int_equal(placed->wishes[3], STUNT_LOOP);
    assert_int_equal(client->layout.unmet, 0);
    player_press(player, "Loop");
    player_settle(player);
    assert_false(layout_has_wishes(placed));

    content_id world = client->world_id;
    player_squeeze(player, wanted.markers[1], true);
    player->hands[HAND_RIGHT] = (vec3){1.8f, 0.3f, 0.1f};
    party_await(party, 5, !content_id_equal(client->world_id, world));
    player_squeeze(player, (vec3){3.8f, 0.4f, 0.0f}, false);
    player_await(player, "\"skipped_checkpoint\":2");
    assert_true(player_sees(player, "leaves out 1 red checkpoint") && player_sees(player, "\"spot\":"));
    assert_true(player->heard[SOUND_REFUSAL] > 0);
    player_press(player, "Remove");
    player_settle(player);
    assert_int_equal(placed->marker_count, 3);
    assert_true(player_sees(player, "\"has_track\":true"));

    player_touch(player, (vec3){2.93f, 0.02f, 0.6f});
    player_await(player, "1 checkpoint was moved");
    party_close(party);
}

TEST(the_settings_of_the_menu_reach_the_room) {
    party *party = party_open();
    player *player = enter_new_room(party);
    const client *client = app_client(player->app);
    const char *const labels[] = {"Fewer laps", "More rivals", "More rivals", "Ace",
                                  "Edit track", "Flat",        "Done"};
    for (size_t i = 0; i < COUNT_OF(labels); i++) {
        player_press(player, labels[i]);
    }
    player_settle(player);
    assert_memory_equal(&client->room.settings, (&(room_settings){2, 2, SKILL_ACE}), sizeof(room_settings));
    assert_int_equal(client->layout.layout.style, STYLE_FLAT);
    player_press(player, "Ready");
    player_await(player, "\"page\":\"\"");
    assert_int_equal(entrant_count(client->match.entrants), 3);

    player_press(player, "Leave"); /* offered to one who does not drive */
    player_await(player, "\"page\":\"staging\"");
    party_close(party);
}

static void drive_to_the_finish(player *player) {
    game_pilot pilot = {.skill = SKILL_ACE};
    const client *client = app_client(player->app);
    player_await(player, "\"phase\":\"playing\"");
    for (double end = player->party->arcade->now + 60; client->match.saved_id == 0;
         party_frame(player->party)) {
        require(player->party->arcade->now < end, "the race never ended");
        game_input input = race_game.pilot(client->world, play_shown_state(client->play), 0, &pilot);
        player->input.window.steer = (float)input.axes[RACE_AXIS_STEER] / RACE_AXIS_LIMIT;
        player->input.window.throttle = (float)input.axes[RACE_AXIS_THROTTLE] / RACE_AXIS_LIMIT;
    }
    assert_true(client->match.entrants[0].standing.finished);
}

TEST(a_finished_race_can_be_watched_again_and_haunts_the_rematch) {
    party *party = party_open();
    arcade_add_room(party->arcade, "oval", SAMPLE_OVAL, 1);
    player *player = party_add(party, (app_def){WINDOW});
    player_press(player, "oval");
    player_press(player, "Ready");
    drive_to_the_finish(player);
    assert_true(player_sees(player, "\"has_ghost\":false"));

    player_press(player, "Watch replay");
    player_press(player, "Pause");
    assert_int_equal(own_car(player)->lap, -1);
    player_press(player, "Skip");
    float distance = own_car(player)->distance;
    party_run(party, 0.3);
    assert_int_equal(own_car(player)->lap, 0);
    assert_near(own_car(player)->distance, distance, 0);
    player_press(player, "Close");
    player_press(player, "Rematch");
    player_await(player, "\"has_ghost\":true");

    player = party_add(party, (app_def){.server = ARCADE_ADDRESS, .watches_replay = true});
    player_await(player, "\"page\":\"replay\"");
    assert_true(player->output->is_showing);
    party_close(party);
}

TEST(a_dropped_link_is_explained_and_the_seat_is_kept) {
    party *party = party_open();
    arcade_add_room(party->arcade, "oval", SAMPLE_OVAL, 1);
    player *player = party_add(party, (app_def){WINDOW, .room = "oval"});
    player_press(player, "Ready");
    player_await(player, "\"phase\":\"playing\"");
    player->wifi.is_cut = true;
    player_await(player, "The connection has dropped");
    player->wifi.is_cut = false;
    party_await(party, 10, !player_sees(player, "The connection has dropped"));
    player->input.window.throttle = 1.0f;
    const room *room = directory_find(party->arcade->venue, "oval");
    party_await(party, 5, race_car_speed(&race_state_of(room->match->state)->cars[0]) > 0.3f);
    party_close(party);
}

TEST(what_waiting_cannot_mend_is_said_in_plain_words) {
    const struct {
        app_def def;
        const char *words;
    } cases[] = {
        {{.server = ARCADE_ADDRESS, .join_key = "not the key"}, "he join key is wrong"},
        {{.server = "127.0.0.1:port"}, "is not a number from 1 to 65535"},
        {{.server = ARCADE_ADDRESS, .room = "attic"}, "here is no room called"},
        {{.server = ARCADE_ADDRESS, .watches_replay = true, .replay_id = 7}, " 7"},
    };
    party *party = party_open();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        player *player = party_add(party, cases[i].def);
        player_await(player, cases[i].words);
        assert_true(player->output->is_hopeless && !player->output->is_showing);
        assert_contains(player->output->obstacle, cases[i].words);
    }
    party_close(party);
}

TEST(the_only_server_is_taken_and_two_are_offered_and_one_can_be_typed) {
    const found_server servers[] = {{"127.0.0.1:9", {.name = "Upstairs"}},
                                    {ARCADE_ADDRESS, {.name = "Here"}}};
    party *party = party_open();
    player *players[3];
    for (int count = 0; count < 3; count++) {
        players[count] = party_add(party, (app_def){.join_key = ARCADE_KEY});
        players[count]->input.servers = &servers[count == 1];
        players[count]->input.server_count = count;
    }
    player_await(players[1], "New room");
    assert_true(players[2]->output->is_searching && !players[1]->output->is_searching);
    player_press(players[2], ARCADE_ADDRESS);
    player_await(players[2], "New room");

    player_press(players[0], "Type an address");
    players[0]->input.window.typed = "127.0.0.1:55";
    const char *const labels[] = {"Erase", "0", "0"};
    for (size_t i = 0; i < COUNT_OF(labels); i++) {
        player_press(players[0], labels[i]);
    }
    players[0]->input.window.pressed[PRESS_CONFIRM] = true;
    player_await(players[0], "New room");
    party_close(party);
}

static uint64_t bytes_to_show(party *party, const char *room) {
    player *player = party_add(party, (app_def){.server = ARCADE_ADDRESS,
                                                .join_key = ARCADE_KEY,
                                                .spectates = true,
                                                .room = room,
                                                .cache = scene_folder_cache(".")});
    party_frame(party);
    party_await(party, 10, player->output->is_showing);
    assert_true(player->app->view_input.scene->mesh.triangle_count > 1000);
    return player->wifi.down.bytes;
}

TEST(a_mesh_is_fetched_once_and_again_only_if_the_cache_is_damaged) {
    party *party = party_open();
    player *host = enter_new_room(party);
    double first = (double)bytes_to_show(party, "Room 1");
    assert_between(bytes_to_show(party, "Room 1"), 1, 0.67 * first);
    scene_cache cache = scene_folder_cache(".");
    cache.store(cache.context, app_client(host->app)->room.scene,
                &(buffer){.data = (uint8_t *)"torn", .size = 4});
    assert_between(bytes_to_show(party, "Room 1"), 0.9 * first, first * 2);
    party_close(party);
}

TEST(a_watcher_is_shown_the_rooms_shapes_and_is_refused_its_mesh) {
    party *party = party_open();
    enter_new_room(party);
    player *watcher = party_add(party, (app_def){.server = ARCADE_ADDRESS, .room = "Room 1"});
    party_frame(party);
    party_await(party, 10, watcher->output->is_showing);
    assert_int_equal(watcher->app->view_input.scene->box_count, 1);

    const guest_def keyless[] = {
        {.wifi = WIFI_GOOD, .has_no_key = true},
        {.wifi = WIFI_GOOD, .has_no_key = true, .station_key = &(seal_key){{[1] = 1}}}};
    for (size_t i = 0; i < sizeof keyless / sizeof *keyless; i++) {
        guest *guest = arcade_admit(party->arcade, "Room 1", keyless[i]);
        client_fetch_scene(guest->client);
        arcade_expect_refusal(party->arcade, guest, "simple shapes");
        arcade_run(party->arcade, 1);
        assert_int_equal(guest->client->scene.mesh.triangle_count, 0);
    }
    party_close(party);
}

TEST(a_notice_waits_until_the_headset_is_worn_and_is_shown_once) {
    party *party = party_open();
    player *player = party_add_headset(party, ORIGIN);
    player->input.notices[2] = "No passthrough.";
    player->input.headset.is_worn = false;
    party_run(party, 5);
    assert_true(player_sees(player, "No passthrough."));
    player->input.headset.is_worn = true;
    party_run(party, 5);
    assert_false(player_sees(player, "No passthrough."));
    party_close(party);
}

TEST(the_orbit_frames_the_whole_track_beside_the_menu_in_any_window) {
    party *party = party_open();
    arcade_add_room(party->arcade, "eight", SAMPLE_EIGHT, 1);
    player *player = party_add(party, (app_def){WINDOW, .room = "eight"});
    party_frame(party);
    party_await(party, 5, player->output->is_showing);
    const vec2 sizes[] = {{1280, 720}, {600, 900}, {2400, 700}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        player->input.window.size = sizes[i];
        party_run(party, i == 0 ? 0 : 1.5); /* the first picture is framed already */
        mat4 clip = mat4_multiply(mat4_projection(player->output->fov, 0.1f, 100.0f),
                                  mat4_of_rigid(rigid_inverse(player->output->viewer)));
        float left = 2 * panel_free_area(&player->app->panel, &player->app->frame).x / sizes[i].x - 1;
        float extent = 0.0f;
        const road *road = &race_world_of(app_client(player->app)->world)->road;
        for (uint32_t j = 0; j < road->count; j++) {
            vec3 point = mat4_project(clip, road->samples[j].position);
            assert_between(point.x, left, 1);
            assert_between(point.y, -1, 1);
            extent = float_max(extent, float_max(point.x, fabsf(point.y)));
        }
        assert_between(extent, 0.7, 1);
    }
    party_close(party);
}

TEST(a_server_that_goes_away_can_be_given_up_with_the_editor_open) {
    party *party = party_open();
    arcade_add_room(party->arcade, "oval", SAMPLE_OVAL, 1);
    player *player = party_add(party, (app_def){WINDOW, .room = "oval"});
    player_press(player, "Edit track");

    player->wifi.is_cut = true;
    player_press(player, "Another server");
    assert_true(player_sees(player, "\"page\":\"servers\""));
    party_close(party);
}

TEST(a_replay_that_comes_after_it_was_given_up_is_not_kept_for_the_next) {
    party *party = party_open();
    arcade_add_room(party->arcade, "oval", SAMPLE_OVAL, 1);
    player *player = party_add(party, (app_def){WINDOW, .room = "oval"});
    player_press(player, "Ready");
    drive_to_the_finish(player);

    player->wifi.round_trip = 0.4;
    player_press(player, "Watch replay");
    assert_false(client_is_settled(app_client(player->app)));
    app_stop_watching(player->app); /* as the start of a match does */
    party_run(party, 5);
    assert_null(app_client(player->app)->replay.replay);
    party_close(party);
}

TEST(undo_and_cancel_bring_back_the_very_track_and_done_keeps_its_checkpoints) {
    party *party = party_open();
    player *player = enter_new_room(party);
    const client *client = app_client(player->app);
    player_settle(player);
    const content_id world = client->world_id;
    const layout first = client->layout.layout;
    player_press(player, "Edit track");
    player_squeeze(player, player_sees_at(player, first.markers[1]), true);
    for (int i = 0; i < 3; i++) {
        player->hands[HAND_RIGHT].y += 0.03f;
        party_run(party, 0.3);
    }
    player_squeeze(player, player->hands[HAND_RIGHT], false);
    player_settle(player);
    assert_false(content_id_equal(client->world_id, world));
    player_press(player, "Undo");
    player_settle(player);
    assert_true(content_id_equal(client->world_id, world) && !client->layout.can_undo);

    player_press(player, "Clear");
    player_await(player, "Place 3 more");
    player_press(player, "Done");
    player_settle(player);
    assert_true(content_id_equal(client->world_id, world) && layout_equal(&client->layout.layout, &first));

    player_press(player, "Edit track");
    player_press(player, "Place for me");
    player_settle(player);
    player_press(player, "Clear");
    player_press(player, "Cancel");
    player_settle(player);
    assert_true(content_id_equal(client->world_id, world) && layout_equal(&client->layout.layout, &first));
    party_close(party);
}

TEST(a_setting_that_needs_a_new_track_leaves_the_results_until_the_rematch) {
    party *party = party_open();
    room *room = arcade_add_room(party->arcade, "oval", SAMPLE_OVAL, 1);
    player *player = party_add(party, (app_def){WINDOW, .room = "oval"});
    player_press(player, "Ready");
    drive_to_the_finish(player);
    const client *client = app_client(player->app);
    player_press(player, race_class_labels[0]);
    party_run(party, 3);
    assert_true(client->room.phase == PHASE_RESULTS && client->room.options.values[RACE_OPTION_CLASS] == 0);
    assert_true(app_find_button(player->app, "Watch replay", &(rigid){0}));
    player_press(player, "Rematch");
    party_await(party, 5, room->phase == PHASE_COUNTDOWN);
    assert_int_equal(race_world_of(room->match->world)->car_class, 0);
    party_close(party);
}

/* Of the mesh that is drawn at a place; clear if none is. */
static color tint_at(const player *player, vec3 place) {
    draw_data data = draw_list_sort(player->output->list);
    for (const draw_instance *at = data.instances; at < data.instances + data.instance_count; at++) {
        if (vec3_distance(at->origin, place) < 0.001f) {
            return at->tint;
        }
    }
    return (color){0};
}

TEST(a_ring_shows_where_to_stand_and_turns_green_once_the_player_is_there) {
    party *party = party_open();
    player *player = enter_new_room(party);
    const client *client = app_client(player->app);
    party_await(party, 5, own_spot(client));
    const struct {
        float aside;
        color tint;
    } cases[] = {{1.0f, COLOR_ACCENT}, {0.2f, COLOR_GOOD}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        player->head.position =
            vec3_add(player_sees_at(player, *own_spot(client)), (vec3){cases[i].aside, 1.5f, 0.0f});
        party_run(party, 0.1);
        color tint = tint_at(player, *own_spot(client));
        assert_memory_equal(&tint, &cases[i].tint, sizeof tint);
    }
    party_close(party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(practice_works_with_no_server_by_controller_or_bare_hands),
        scratch_test(only_a_poke_from_the_front_presses_and_a_tremble_presses_once),
        scratch_test(the_menu_follows_a_player_who_walks_away),
        scratch_test(checkpoints_are_placed_dragged_refused_and_removed_by_hand),
        scratch_test(undo_and_cancel_bring_back_the_very_track_and_done_keeps_its_checkpoints),
        scratch_test(a_setting_that_needs_a_new_track_leaves_the_results_until_the_rematch),
        scratch_test(the_settings_of_the_menu_reach_the_room),
        scratch_test(a_finished_race_can_be_watched_again_and_haunts_the_rematch),
        scratch_test(a_dropped_link_is_explained_and_the_seat_is_kept),
        scratch_test(what_waiting_cannot_mend_is_said_in_plain_words),
        scratch_test(the_only_server_is_taken_and_two_are_offered_and_one_can_be_typed),
        scratch_test(a_mesh_is_fetched_once_and_again_only_if_the_cache_is_damaged),
        scratch_test(a_watcher_is_shown_the_rooms_shapes_and_is_refused_its_mesh),
        scratch_test(a_notice_waits_until_the_headset_is_worn_and_is_shown_once),
        scratch_test(the_orbit_frames_the_whole_track_beside_the_menu_in_any_window),
        scratch_test(a_server_that_goes_away_can_be_given_up_with_the_editor_open),
        scratch_test(a_replay_that_comes_after_it_was_given_up_is_not_kept_for_the_next),
        scratch_test(a_ring_shows_where_to_stand_and_turns_green_once_the_player_is_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
