/* Uploading scenes and editing tracks, through real connections on the simulated network. */

#include "common/games/race/race.h"
#include "proto/stored/scene_codec.h"
#include "server/venue/admin/bay_admin.h"
#include "server/venue/admin/room_admin.h"
#include "tests/support/arcade.h"
#include "tests/support/random_rooms.h"
#include "tests/support/sample_scene.h"

typedef struct {
    arcade *arcade;
    guest *host, *friend;
    content_id scene_id;
} party;

static party gather(uint64_t seed, wifi wifi) {
    party party = {.arcade = arcade_open((arcade_def){.seed = seed})};
    party.host = arcade_admit(party.arcade, ARCADE_ROOM, (guest_def){.wifi = wifi});
    party.friend = arcade_admit(party.arcade, ARCADE_ROOM, (guest_def){.wifi = wifi});
    return party;
}

static void settle(party party) {
    arcade_settle(party.arcade, party.host);
    arcade_await(party.arcade, 5,
                 content_id_equal(party.friend->client->room.world, party.host->client->room.world));
    arcade_settle(party.arcade, party.friend);
}

static party gather_with_track(uint64_t seed, wifi wifi) {
    party party = gather(seed, wifi);
    party.scene_id = guest_send_scene(party.host, sample_scene(100, 1));
    layout layout = sample_layout();
    client_build(party.host->client, &layout);
    settle(party);
    assert_true(client_has_room_world(party.host->client));
    return party;
}

static float distance_from_road(const client *client, vec3 point) {
    const road *road = &race_world_of(client->world)->road;
    float nearest = INFINITY;
    for (uint32_t i = 0; i < road->count; i++) {
        nearest = float_min(nearest, vec3_distance(road->samples[i].position, point));
    }
    return nearest;
}

TEST(everyone_gets_the_same_track_and_the_furniture_but_the_mesh_only_on_request) {
    party party = gather_with_track(1, WIFI_BUSY);
    client *friend = party.friend->client;
    assert_true(content_id_equal(friend->world_id, party.host->client->world_id));
    assert_true(content_id_equal(friend->room.scene, party.scene_id));
    for (int i = 0; i < 4; i++) {
        assert_between(distance_from_road(friend, sample_layout().markers[i]), 0, 0.04);
    }
    arcade_await(party.arcade, 1, friend->scene.box_count == 1);
    assert_int_equal(friend->scene.mesh.triangle_count, 0);
    client_fetch_scene(friend);
    arcade_await(party.arcade, 1, friend->scene.mesh.triangle_count == 100);
    arcade_close(party.arcade);
}

TEST(an_upload_shows_its_progress_and_survives_a_lost_connection) {
    party party = gather(2, WIFI_BUSY);
    content_id id = guest_send_scene(party.host, sample_scene(60000, 1));
    arcade_await(party.arcade, 5, client_upload_progress(party.host->client) > 0.3f);
    assert_between(client_upload_progress(party.host->client), 0.3, 0.6);
    assert_true(party.friend->client->room.is_busy);
    party.host->wifi.is_cut = true;
    arcade_await(party.arcade, 5, !party.friend->client->room.is_busy);
    party.host->wifi.is_cut = false;
    arcade_await(party.arcade, 10, content_id_equal(party.friend->client->room.scene, id));
    arcade_close(party.arcade);
}

TEST(a_scene_that_the_server_has_is_not_sent_or_prepared_again) {
    party party = gather(3, (wifi){0});
    content_id id = guest_send_scene(party.host, sample_scene(20000, 1));
    settle(party);
    guest *other = arcade_admit(party.arcade, "elsewhere", (guest_def){0});
    guest_send_scene(other, sample_scene(20000, 1));
    arcade_settle(party.arcade, other);
    assert_true(content_id_equal(other->client->room.scene, id));
    assert_between(other->wifi.up.bytes, 1, (double)party.host->wifi.up.bytes / 20);
    assert_int_equal(party.arcade->plannings, 1);
    arcade_close(party.arcade);
}

TEST(when_every_client_uploads_at_once_the_socket_holds_and_a_race_goes_on) {
    enum { UPLOADERS = 24 };
    arcade *arcade = arcade_open((arcade_def){.seed = 4});
    room *race = arcade_add_room(arcade, ARCADE_ROOM, SAMPLE_OVAL, 99);
    arcade_admit(arcade, ARCADE_ROOM, (guest_def){0});
    for (int i = 1; i <= UPLOADERS; i++) {
        arcade_admit(arcade, (char[]){(char)('A' + i), '\0'}, (guest_def){0});
    }
    arcade_start_match(arcade, race);
    content_id ids[UPLOADERS + 1];
    for (int i = 1; i <= UPLOADERS; i++) {
        ids[i] = guest_send_scene(arcade->guests[i], sample_scene(12000, (uint64_t)i));
    }
    for (int i = 1; i <= UPLOADERS; i++) {
        arcade_await(arcade, 20, content_id_equal(arcade->guests[i]->client->room.scene, ids[i]));
    }
    assert_int_equal(network_overflows(), 0);
    assert_int_equal(race->match->seats[0].counts.late, 0);
    arcade_close(arcade);
}

static int count_loaded(const arcade *arcade) {
    int count = 0;
    for (const scan *scan = arcade->venue->services.scans.first; scan; scan = scan->next) {
        count += scan->loaded != NULL;
    }
    return count;
}

TEST(a_scan_out_of_use_gives_up_its_memory_and_builds_the_same_track_later) {
    party party = gather_with_track(11, (wifi){0});
    content_id world = party.host->client->world_id;
    for (int i = 0; i < SCANS_KEPT_LOADED; i++) {
        guest *other = arcade_admit(party.arcade, (char[]){(char)('a' + i), '\0'}, (guest_def){0});
        guest_send_scene(other, sample_scene(100, (uint64_t)i + 2));
        arcade_settle(party.arcade, other);
    }
    const scan *ours = directory_find(party.arcade->venue, ARCADE_ROOM)->build.scan.current;
    arcade_await(party.arcade, 6, !ours->loaded);

    layout layout = sample_layout();
    client_build(party.host->client, &layout);
    settle(party);
    assert_true(!party.host->client->layout.is_refused &&
                content_id_equal(party.host->client->world_id, world));
    assert_non_null(ours->loaded);
    arcade_await(party.arcade, 6, count_loaded(party.arcade) == SCANS_KEPT_LOADED);
    arcade_close(party.arcade);
}

TEST(everyone_sees_a_checkpoint_moved_or_left_out_and_a_refusal_leaves_the_last_track) {
    party party = gather_with_track(5, WIFI_GOOD);
    vec3 in_couch = {0.0f, 0.6f, 0.0f};
    client_edit(party.friend->client, (edit_message){EDIT_MOVE, 2, .position = in_couch});
    const layout_status *status = &party.host->client->layout;
    arcade_await(party.arcade, 1, status->moved == 1U << 2);
    assert_true(status->has_landing && status->landing_marker == 2);
    assert_between(vec3_distance(status->landing, in_couch), 0.2, 0.5);
    client_edit(party.friend->client, (edit_message){EDIT_MOVE, 2, .position = {40.0f, 0.0f, 0.0f}});
    arcade_await(party.arcade, 1, status->skipped == 1U << 2);
    settle(party);
    content_id world = party.host->client->world_id;
    assert_int_equal(race_world_of(party.host->client->world)->road.gate_count, 3);

    client_edit(party.friend->client, (edit_message){EDIT_MOVE, 3, .position = {-40.0f, 0.0f, 0.0f}});
    arcade_await(party.arcade, 1, status->is_refused);
    assert_int_equal(status->refusal.marker, 2);
    assert_contains(status->refusal.why.text, "checkpoint 3 is outside the room");
    settle(party);
    assert_true(content_id_equal(party.host->client->room.world, world));

    client_edit(party.friend->client, (edit_message){EDIT_MOVE, 3, .position = sample_layout().markers[3]});
    arcade_await(party.arcade, 1, !status->is_refused);
    client_edit(party.friend->client, (edit_message){EDIT_MOVE, 2, .position = {0.5f, 0.0f, 1.6f}});
    arcade_await(party.arcade, 1, status->moved == 1U << 2); /* lifted off the floor */
    assert_int_equal(status->skipped, 0);
    client_edit(party.friend->client, (edit_message){EDIT_REMOVE, 4, .position = in_couch});
    arcade_expect_refusal(party.arcade, party.friend, "there is no checkpoint 5; there are 4");
    client_edit(party.friend->client, (edit_message){EDIT_INSERT, 0, .position = {NAN, 0, 0}});
    arcade_expect_refusal(party.arcade, party.friend, "checkpoint 1 is not a number");
    arcade_close(party.arcade);
}

TEST(a_scan_past_what_the_server_holds_is_refused_before_it_is_sent) {
    arcade *arcade = arcade_open((arcade_def){.seed = 1});
    room *room = arcade_add_room(arcade, ARCADE_ROOM, SAMPLE_OVAL, 1);
    guest *guest = arcade_admit(arcade, ARCADE_ROOM, (guest_def){.wifi = WIFI_GOOD});
    room->build.scan.current->size = SCANS_MAX_BYTES - 100;
    guest_send_scene(guest, sample_scene(100, 1));
    arcade_expect_refusal(arcade, guest, "limit of 200 MB");
    assert_int_equal(arcade->venue->upload_slots_used, 0);
    arcade_close(arcade);
}

TEST(offers_that_come_together_cannot_pass_what_the_server_holds) {
    arcade *arcade = arcade_open((arcade_def){.seed = 1});
    room *full = arcade_add_room(arcade, "full", SAMPLE_OVAL, 1);
    guest *guests[] = {arcade_admit(arcade, "a", (guest_def){0}), arcade_admit(arcade, "b", (guest_def){0})};
    arcade->venue->upload_slots_used += UPLOAD_SLOTS;
    for (uint64_t i = 0; i < 2; i++) {
        guest_send_scene(guests[i], sample_scene(2000, i + 1));
    }
    full->build.scan.current->size = SCANS_MAX_BYTES - guests[0]->client->upload.bytes.size * 3 / 2;
    arcade_run(arcade, 0.2);
    arcade->venue->upload_slots_used -= UPLOAD_SLOTS;
    int refused = 0;
    for (int i = 0; i < 2; i++) {
        arcade_settle(arcade, guests[i]);
        refused += strstr(guests[i]->client->layout.refusal.why.text, "limit of 200 MB") != NULL;
    }
    assert_int_equal(refused, 1);
    assert_int_equal(arcade->venue->services.scans.bytes_arriving, 0);
    arcade_close(arcade);
}

TEST(bulky_scans_are_prepared_one_at_a_time_and_only_the_latest_stays_so) {
    arcade *arcade = arcade_open((arcade_def){.seed = 1});
    room *halls[3];
    for (int i = 0; i < 3; i++) {
        scene hall = bare_room(3, 3 + (float)i);
        for (int box = 0; box < 3; box++) {
            room_add_box(&hall, "FAR", (vec2){100, 100}, (vec3){40, 0.1f, 0.1f}, 0);
        }
        halls[i] = directory_add(arcade->venue, (char[]){(char)('a' + i), '\0'}, game_find("race"));
        scan_slot_offer(&halls[i]->build.scan,
                        scans_keep(&arcade->venue->services.scans, scan_create(&hall)));
        world_build_request(&halls[i]->build, &(layout){.seed = 1});
        scene_free(&hall);
    }
    for (int done = 0; done < 3; done++) {
        arcade_await(arcade, 1, halls[done]->build.world);
        assert_true(done == 2 || !halls[done + 1]->build.world);
    }
    arcade_run(arcade, 0.1);
    assert_int_equal(count_loaded(arcade), 1);
    arcade_close(arcade);
}

static const void *prepared_for(const room *room, const char *game) {
    return room->build.scan.current->loaded->games[game_index(game_find(game))].prepared;
}

TEST(a_scan_with_zones_is_loaded_once_and_prepared_only_for_a_game_that_builds_in_it) {
    arcade *arcade = arcade_open((arcade_def){.seed = 1});
    room *maze = room_admin_create(arcade->venue, "Maze", "maze", "hall", &(reason){0});
    scene scanned = sample_scene(100, 1), zones = {0};
    scan *scan = scan_create(&scanned);
    const loaded_scene *first_load = scan->loaded;
    assert_granted(bay_admin_replace_scan(arcade->venue, maze->bay, scan, false, &why));
    scene_add_keep_out(&zones, "door", (vec2[]){{2, 2}, {2.4f, 2}, {2.4f, 2.4f}}, 3);
    assert_granted(bay_set_zones(maze->bay, &zones, &why));
    arcade_await(arcade, 1, maze->build.world && !room_is_busy(maze));
    assert_true(maze->build.scan.current == scan && scan->loaded == first_load);
    assert_int_equal(first_load->scene.keep_out_count, 1);
    assert_int_equal(arcade->plannings, 1);
    assert_null(prepared_for(maze, "race"));

    room *race = room_admin_create(arcade->venue, "Race", "race", "hall", &(reason){0});
    arcade_await(arcade, 1, race->build.world);
    assert_true(scan->loaded == first_load && prepared_for(race, "race"));
    scene_free(&scanned);
    scene_free(&zones);
    arcade_close(arcade);
}

TEST(a_scan_that_is_replaced_while_it_waits_is_never_prepared) {
    party party = gather(13, (wifi){0});
    arcade *arcade = party.arcade;
    arcade->holds_planning = true;
    const scan_slot *slot = &directory_find(arcade->venue, ARCADE_ROOM)->build.scan;
    content_id id = {0};
    for (uint64_t seed = 1; seed <= 8; seed++) {
        id = guest_send_scene(party.host, sample_scene(100, seed));
        arcade_await(arcade, 1, slot->incoming && content_id_equal(slot->incoming->id, id));
    }
    int already_running = arcade->venue->jobs.running[LANE_PLANNING];
    arcade->holds_planning = false;
    arcade_await(arcade, 1, content_id_equal(party.host->client->room.scene, id));
    assert_int_equal(arcade->plannings, already_running + 1);
    arcade_close(arcade);
}

TEST(a_full_server_still_takes_a_scan_that_it_already_holds) {
    party party = gather(14, (wifi){0});
    content_id id = guest_send_scene(party.host, sample_scene(100, 1));
    settle(party);
    directory_find(party.arcade->venue, ARCADE_ROOM)->build.scan.current->size = SCANS_MAX_BYTES;
    guest *other = arcade_admit(party.arcade, "elsewhere", (guest_def){0});
    guest_send_scene(other, sample_scene(100, 1));
    arcade_await(party.arcade, 1, content_id_equal(other->client->room.scene, id));
    arcade_close(party.arcade);
}

TEST(a_damaged_scene_is_refused_and_the_room_keeps_what_it_had) {
    party party = gather_with_track(6, WIFI_GOOD);
    client *host = party.host->client;
    content_id world = host->world_id;
    buffer junk = {0};
    buffer_printf(&junk, "%2000s", "not a scene");
    outgoing_scene_start(&host->upload, &junk);
    message offer = outgoing_scene_offer(&host->upload);
    client_request(host, &offer);
    settle(party);
    assert_true(host->layout.is_refused);
    assert_contains(host->layout.refusal.why.text, "the scan was refused: ");
    assert_true(content_id_equal(host->room.scene, party.scene_id) &&
                content_id_equal(host->room.world, world));

    client_request(host, &(message){.kind = MESSAGE_OFFER, .offer = {.size = SCENE_MAX_ENCODED_SIZE + 1}});
    arcade_expect_refusal(party.arcade, party.host, "the limit is");
    arcade_close(party.arcade);
}

static edit_message drag(float share) {
    return (edit_message){EDIT_MOVE, 1,
                          .position = {2.0f - 0.4f * share, 0.02f + 0.2f * share, 0.5f * share}};
}

TEST(a_newer_request_replaces_a_waiting_one) {
    party party = gather_with_track(7, (wifi){0});
    int plannings = party.arcade->plannings;
    party.arcade->holds_planning = true;
    for (int i = 1; i <= 20; i++) {
        client_edit(party.host->client, drag((float)i / 20));
        arcade_run(party.arcade, 0.02);
    }
    party.arcade->holds_planning = false;
    settle(party);
    assert_int_equal(party.arcade->plannings - plannings, 2);
    assert_between(distance_from_road(party.friend->client, drag(1).position), 0, 0.04);
    arcade_close(party.arcade);
}

TEST(a_drag_reaches_the_others_as_a_stream_of_tracks_on_busy_wifi) {
    party party = gather_with_track(8, WIFI_BUSY);
    content_id last = party.friend->client->world_id;
    int previews = 0;
    for (int i = 1; i <= 60; i++) {
        client_edit(party.host->client, drag((float)i / 60));
        arcade_run(party.arcade, 1.0 / 30);
        previews += !content_id_equal(last, party.friend->client->world_id);
        last = party.friend->client->world_id;
    }
    assert_between(previews, 2 * 10, 60);
    settle(party);
    assert_true(content_id_equal(party.friend->client->world_id, party.host->client->world_id));
    arcade_close(party.arcade);
}

TEST(checkpoints_placed_one_by_one_become_a_track_at_the_third) {
    party party = gather(9, (wifi){0});
    const client *host = party.host->client;
    for (uint32_t i = 0; i < 3; i++) {
        client_edit(party.host->client,
                    (edit_message){EDIT_INSERT, i, .position = sample_layout().markers[i]});
        settle(party);
        assert_int_equal(host->layout.layout.marker_count, i + 1);
        assert_int_equal(host->layout.is_refused && host->layout.refusal.kind == REFUSAL_TOO_FEW, i < 2);
        assert_int_equal(client_has_room_world(host), i == 2);
    }
    arcade_close(party.arcade);
}

TEST(a_new_scan_builds_the_track_again_and_both_outlive_a_restart) {
    party party = gather_with_track(10, (wifi){0});
    client_edit(party.host->client,
                (edit_message){EDIT_MOVE, 0, .position = {40.0f, 0.0f, 0.0f}}); /* left out */
    settle(party);
    scene moved = sample_scene(100, 2);
    scene_add_box(&moved, (scene_box){"TABLE", {1.4f, 0.35f, -1.1f}, {0.3f, 0.35f, 0.3f}, 0.0f});
    content_id scene_id = guest_send_scene(party.host, moved);
    content_id old_world = party.host->client->world_id;
    settle(party);
    content_id world = party.host->client->world_id;
    assert_true(client_has_room_world(party.host->client) && !content_id_equal(world, old_world));

    arcade_restart_server(party.arcade);
    const client *newcomer = arcade_admit(party.arcade, ARCADE_ROOM, (guest_def){0})->client;
    assert_true(content_id_equal(newcomer->room.scene, scene_id) &&
                content_id_equal(newcomer->world_id, world));
    assert_int_equal(newcomer->layout.layout.marker_count, 4);
    arcade_close(party.arcade);
}

TEST(checkpoints_that_a_new_scan_leaves_out_are_still_there_after_a_restart) {
    party party = gather_with_track(12, (wifi){0});
    scene blocked = sample_scene(100, 2);
    scene_add_box(&blocked, (scene_box){"STORAGE", {-2.0f, 0.7f, 0.0f}, {0.7f, 0.7f, 0.7f}, 0.0f});
    guest_send_scene(party.host, blocked);
    settle(party);
    arcade_restart_server(party.arcade);
    const layout_status *status = &arcade_admit(party.arcade, ARCADE_ROOM, (guest_def){0})->client->layout;
    assert_int_equal(status->layout.marker_count, 4);
    assert_int_equal(status->skipped, 1U << 3);
    arcade_close(party.arcade);
}

TEST(spots_come_back_after_a_restart_and_leave_the_world_as_it_was) {
    party party = gather_with_track(13, (wifi){0});
    content_id world = party.host->client->world_id;
    assert_between(party.friend->client->layout.spots.count, 2, MAX_DRIVER_SPOTS);
    arcade_restart_server(party.arcade);
    const client *newcomer = arcade_admit(party.arcade, ARCADE_ROOM, (guest_def){0})->client;
    arcade_await(party.arcade, 5, newcomer->layout.has_spots);
    assert_between(newcomer->layout.spots.count, 2, MAX_DRIVER_SPOTS);
    assert_true(content_id_equal(newcomer->room.world, world));
    arcade_close(party.arcade);
}

TEST(an_automatic_track_stays_while_it_serves_and_gives_way_to_a_crowd) {
    party party = {.arcade = arcade_open((arcade_def){.seed = 14})};
    party.host = party.friend = arcade_admit(party.arcade, ARCADE_ROOM, (guest_def){0});
    guest_send_scene(party.host, bare_room(3.0f, 2.8f));
    client *host = party.host->client;
    client_build(host, &(layout){.seed = 1});
    settle(party);
    int replacements = 0;
    for (uint32_t players = 2; players <= MAX_SEATS; players++) {
        content_id world = host->room.world;
        bool serves = driver_spots_worth(&host->layout.spots, players) >= (float)players + 0.75f;
        party.friend = arcade_admit(party.arcade, ARCADE_ROOM, (guest_def){0});
        arcade_await(party.arcade, 5, room_status_players(&host->room) == players);
        settle(party);
        assert_true(!serves || content_id_equal(host->room.world, world));
        replacements += !content_id_equal(host->room.world, world);
    }
    assert_between(replacements, 1, MAX_SEATS);
    assert_between(host->layout.spots.count, 4, MAX_DRIVER_SPOTS);
    arcade_close(party.arcade);
}

TEST(a_wish_stays_with_its_checkpoint_through_edits_and_everyone_hears_if_it_has_no_room) {
    party party = gather_with_track(5, WIFI_GOOD);
    client *host = party.host->client;
    client_edit(party.friend->client, (edit_message){EDIT_STUNT, 2, .stunt = STUNT_LOOP});
    arcade_await(party.arcade, 2, race_world_of(host->world)->road.stunt_count == 1);
    assert_int_equal(race_world_of(host->world)->road.stunts[0].kind, STUNT_LOOP);

    vec3 between = vec3_lerp(sample_layout().markers[0], sample_layout().markers[1], 0.5f);
    client_edit(host, (edit_message){EDIT_INSERT, 1, .position = between});
    arcade_await(party.arcade, 2, host->layout.layout.marker_count == 5);
    assert_memory_equal(host->layout.layout.wishes, ((const stunt_kind[5]){[3] = STUNT_LOOP}),
                        5 * sizeof(stunt_kind));
    client_edit(host, (edit_message){EDIT_REMOVE, .marker = 1});
    client_edit(host, (edit_message){EDIT_STUNT, 2, .stunt = STUNT_WALL_RIDE});
    client_edit(host, (edit_message){EDIT_DRAG, 2, .position = {0.0f, 2.1f, 0.0f}}); /* far from any wall */
    arcade_await(party.arcade, 2, party.friend->client->layout.unmet == 1U << 2);
    assert_false(host->layout.is_refused);

    client_edit(host, (edit_message){.kind = EDIT_UNDO});
    arcade_await(party.arcade, 2, host->layout.layout.wishes[2] == STUNT_LOOP && host->layout.unmet == 0);
    arcade_close(party.arcade);
}

TEST(automatic_checkpoints_that_a_new_scan_has_no_place_for_give_way_to_others) {
    party party = gather(15, (wifi){0});
    client *host = party.host->client;
    guest_send_scene(party.host, bare_room(7, 5));
    client_build(host, &(layout){.seed = 1});
    settle(party);
    content_id world = host->room.world;
    guest_send_scene(party.host, bare_room(4, 4));
    settle(party);
    assert_true(client_has_room_world(host) && !content_id_equal(host->room.world, world));
    assert_false(host->layout.is_refused || host->layout.skipped || host->layout.moved);
    arcade_close(party.arcade);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(everyone_gets_the_same_track_and_the_furniture_but_the_mesh_only_on_request),
        scratch_test(an_upload_shows_its_progress_and_survives_a_lost_connection),
        scratch_test(a_scene_that_the_server_has_is_not_sent_or_prepared_again),
        scratch_test(when_every_client_uploads_at_once_the_socket_holds_and_a_race_goes_on),
        scratch_test(a_scan_out_of_use_gives_up_its_memory_and_builds_the_same_track_later),
        scratch_test(everyone_sees_a_checkpoint_moved_or_left_out_and_a_refusal_leaves_the_last_track),
        scratch_test(a_scan_past_what_the_server_holds_is_refused_before_it_is_sent),
        scratch_test(a_damaged_scene_is_refused_and_the_room_keeps_what_it_had),
        scratch_test(a_newer_request_replaces_a_waiting_one),
        scratch_test(a_drag_reaches_the_others_as_a_stream_of_tracks_on_busy_wifi),
        scratch_test(checkpoints_placed_one_by_one_become_a_track_at_the_third),
        scratch_test(a_new_scan_builds_the_track_again_and_both_outlive_a_restart),
        scratch_test(checkpoints_that_a_new_scan_leaves_out_are_still_there_after_a_restart),
        scratch_test(spots_come_back_after_a_restart_and_leave_the_world_as_it_was),
        scratch_test(an_automatic_track_stays_while_it_serves_and_gives_way_to_a_crowd),
        scratch_test(offers_that_come_together_cannot_pass_what_the_server_holds),
        scratch_test(bulky_scans_are_prepared_one_at_a_time_and_only_the_latest_stays_so),
        scratch_test(a_scan_with_zones_is_loaded_once_and_prepared_only_for_a_game_that_builds_in_it),
        scratch_test(a_scan_that_is_replaced_while_it_waits_is_never_prepared),
        scratch_test(a_full_server_still_takes_a_scan_that_it_already_holds),
        scratch_test(a_wish_stays_with_its_checkpoint_through_edits_and_everyone_hears_if_it_has_no_room),
        scratch_test(automatic_checkpoints_that_a_new_scan_has_no_place_for_give_way_to_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
