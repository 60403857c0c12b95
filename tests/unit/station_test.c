/* What the server allows a headset that is aligned with its bay, and one that is not. */

#include "common/base/text.h"
#include "server/venue/admin/bay_admin.h"
#include "server/venue/core/saving.h"
#include "tests/support/arcade.h"
#include "tests/support/sample_scene.h"

static const bay_frame frame = {.marks = {{{-1.0f, 0.8f, 0.0f}, {1.0f, 0.75f, 0.2f}, {0.0f, 0.0f, 1.5f}}}};

static void report(arcade *arcade, guest *guest, const char *bay, bool is_aligned) {
    station_report station = {.is_worn = true};
    if (is_aligned) {
        station.aligned_to = bay_frame_id(&frame);
    }
    text_copy(station.bay, sizeof station.bay, bay);
    client_report_station(guest->client, &station);
    arcade_settle(arcade, guest);
}

static guest *put_on_headset(arcade *arcade, const char *bay, bool is_aligned) {
    guest *guest = arcade_add_guest(arcade, (guest_def){.wifi = WIFI_GOOD});
    report(arcade, guest, bay, is_aligned);
    return guest;
}

static content_id send_scene(arcade *arcade, guest *guest, uint64_t seed) {
    content_id id = guest_send_scene(guest, sample_scene(100, seed));
    arcade_settle(arcade, guest);
    return id;
}

static room *travel(arcade *arcade, guest *guest, const char *room) {
    client_enter(guest->client, room, "race", true);
    arcade_settle(arcade, guest);
    return directory_find(arcade->venue, room);
}

TEST(an_unaligned_headset_may_play_alone_but_cannot_start_a_shared_match) {
    arcade *arcade = arcade_open((arcade_def){.seed = 1});
    room *room = arcade_add_room(arcade, ARCADE_ROOM, SAMPLE_OVAL, 1);
    guest *first = put_on_headset(arcade, "", false);
    travel(arcade, first, ARCADE_ROOM);
    arcade_start_match(arcade, room);
    client_set_marks(first->client, &frame);
    arcade_expect_refusal(arcade, first, "a match is under way");
    arcade_finish_match(arcade, room);

    client_set_marks(first->client, &frame);
    report(arcade, first, "", true);
    guest *second = put_on_headset(arcade, "", false);
    travel(arcade, second, ARCADE_ROOM);
    client_set_ready(second->client, true);
    arcade_expect_refusal(arcade, second, "not aligned");
    arcade_await(arcade, 1, first->client->room.seats[1].is_unaligned);

    report(arcade, second, "", true);
    client_set_ready(second->client, true);
    report(arcade, second, "", false); /* as after a recentre */
    client_set_ready(first->client, true);
    arcade_run(arcade, 5);
    assert_int_equal(room->match_status.saved_id, 1);
    report(arcade, second, "", true);
    arcade_await(arcade, 1,
                 room->phase == PHASE_COUNTDOWN && entrant_count(room->match_status.entrants) == 2);
    arcade_close(arcade);
}

TEST(a_bays_marks_and_scan_reach_its_rooms_and_outlive_a_restart) {
    arcade *arcade = arcade_open((arcade_def){.seed = 2});
    guest *staff = put_on_headset(arcade, "north", true);
    client_set_marks(staff->client, &(bay_frame){0});
    arcade_expect_refusal(arcade, staff, "marks 1 and 2 are 0 cm apart");
    client_set_marks(staff->client, &frame);
    send_scene(arcade, staff, 1);
    guest *player = put_on_headset(arcade, "north", false);
    arcade_await(arcade, 1, player->client->scene.box_count == 1);
    send_scene(arcade, player, 3);
    arcade_expect_refusal(arcade, player, "align this headset first");
    travel(arcade, player, "ours");
    content_id rescan = send_scene(arcade, staff, 2);
    arcade_await(arcade, 1, content_id_equal(player->client->room.scene, rescan));

    arcade_restart_server(arcade);
    const client *next_day = put_on_headset(arcade, "north", true)->client;
    assert_true(content_id_equal(next_day->bay.frame_id, bay_frame_id(&frame)));
    assert_true(content_id_equal(next_day->bay.scene, rescan));
    assert_string_equal(directory_find(arcade->venue, "ours")->bay->status.name, "north");
    arcade_close(arcade);
}

TEST(a_locked_bay_refuses_scans_and_marks_and_its_zones_outlive_a_new_scan) {
    arcade *arcade = arcade_open((arcade_def){.seed = 1});
    guest *guest = put_on_headset(arcade, "", false);
    client_set_marks(guest->client, &frame);
    report(arcade, guest, "", true);
    send_scene(arcade, guest, 1);
    bay *bay = arcade->venue->bays[0];
    arcade_await(arcade, 2, bay->scan.current);
    scene zones = {0};
    scene_add_keep_out(&zones, "door", (vec2[]){{0, 0}, {1, 0}, {1, 1}}, 3);
    assert_granted(bay_set_zones(bay, &zones, &why));
    scene_free(&zones);
    arcade_await(arcade, 2, !scan_slot_is_busy(&bay->scan));

    bay_set_locked(bay, true);
    send_scene(arcade, guest, 2);
    arcade_expect_refusal(arcade, guest, "locked");
    client_set_marks(guest->client, &(bay_frame){.marks = {{{0, 0, 0}, {2, 0, 0}, {1, 0, 1}}}});
    arcade_expect_refusal(arcade, guest, "locked");

    bay_set_locked(bay, false);
    content_id before = bay->scan.current->id;
    send_scene(arcade, guest, 2);
    arcade_await(arcade, 2, !content_id_equal(bay->scan.current->id, before));
    arcade_run(arcade, 1);
    assert_int_equal(guest->client->scene.keep_out_count, 1);
    assert_string_equal(guest->client->scene.keep_outs[0].label, "door");
    arcade_close(arcade);
}

TEST(a_headset_is_offered_only_the_rooms_of_its_own_bay) {
    arcade *arcade = arcade_open((arcade_def){.seed = 3});
    travel(arcade, put_on_headset(arcade, "north", false), "northern");
    guest *window = arcade_admit(arcade, "private", (guest_def){0});
    send_scene(arcade, window, 1);
    arcade_add_room(arcade, "unplaced", SAMPLE_OVAL, 1);
    arcade_run(arcade, 2);
    arcade_restart_server(arcade);
    arcade_run(arcade, 2);

    guest *southerner = put_on_headset(arcade, "south", false);
    client_list_rooms(southerner->client);
    arcade_settle(arcade, southerner);
    assert_int_equal(southerner->client->room_count, 1);
    assert_string_equal(southerner->client->rooms[0].name, "unplaced");
    travel(arcade, southerner, "northern");
    arcade_expect_refusal(arcade, southerner,
                          "northern is played in another space; this headset is in south");

    travel(arcade, window, "northern");
    send_scene(arcade, window, 2);
    arcade_expect_refusal(arcade, window, "takes its scene from the headsets in north");
    arcade_close(arcade);
}

static void rename_bay(const arcade *arcade, const char *name, const char *new_name) {
    assert_true(bay_admin_change(arcade->venue, directory_find_bay(arcade->venue, name),
                                 &(bay_change){.name = new_name}, &(conflict){0}));
}

static void expect_bay(arcade *arcade, const char *in_settings, const char *expected) {
    const client *client = put_on_headset(arcade, in_settings, false)->client;
    arcade_await(arcade, 2, client->has_bay);
    assert_string_equal(client->bay.name, expected);
}

static void save_and_kill(arcade *arcade) {
    venue_save(arcade->venue);
    arcade_await(arcade, 2, !arcade->venue->services.saver.first);
    arcade_kill_server(arcade);
    arcade_start_server(arcade);
}

TEST(a_headset_with_the_join_key_finds_its_bay_by_any_name_that_it_has_had) {
    arcade *arcade = arcade_open((arcade_def){.seed = 1});
    expect_bay(arcade, "", DEFAULT_BAY);
    rename_bay(arcade, DEFAULT_BAY, "Hall");
    rename_bay(arcade, "Hall", "Loft");
    expect_bay(arcade, "", "Loft");
    save_and_kill(arcade);
    expect_bay(arcade, DEFAULT_BAY, "Loft");
    expect_bay(arcade, "Hall", "Loft");
    assert_int_equal(arcade->venue->bay_count, 1);

    assert_granted(bay_admin_create(arcade->venue, "Hall", &why));
    expect_bay(arcade, "Hall", "Hall");
    rename_bay(arcade, "Hall", "Cellar");
    expect_bay(arcade, "Hall", "Cellar");
    save_and_kill(arcade);
    expect_bay(arcade, "Hall", "Cellar");
    assert_int_equal(arcade->venue->bay_count, 2);
    arcade_close(arcade);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(an_unaligned_headset_may_play_alone_but_cannot_start_a_shared_match),
        scratch_test(a_bays_marks_and_scan_reach_its_rooms_and_outlive_a_restart),
        scratch_test(a_locked_bay_refuses_scans_and_marks_and_its_zones_outlive_a_new_scan),
        scratch_test(a_headset_is_offered_only_the_rooms_of_its_own_bay),
        scratch_test(a_headset_with_the_join_key_finds_its_bay_by_any_name_that_it_has_had),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
