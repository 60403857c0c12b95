/* What a station and its server trust each other with: identities, pairing links, and leave to set up. */

#include "server/store/stored_earlier_scans.h"
#include "server/venue/admin/bay_admin.h"
#include "tests/support/sample_scene.h"
#include "tests/support/stations.h"

static const bay_frame MARKS = {.marks = {{{0, 0, 0}, {2, 0, 0}, {1, 0, 1}}}};
static const bay_frame OTHER_MARKS = {.marks = {{{0, 0, 0}, {3, 0, 0}, {1, 0, 1}}}};

static void keep(void *context, content_id id) {
    *(content_id *)context = id;
}

static guest *start_device(arcade *arcade, uint8_t number, content_id *kept, const char *token) {
    guest *guest =
        arcade_add_guest(arcade, (guest_def){.wifi = WIFI_GOOD,
                                             .has_no_key = true,
                                             .is_driven_by_test = true,
                                             .station_key = &(seal_key){{[1] = number}},
                                             .pairing_token = token,
                                             .known_server = kept ? (known_server){*kept, keep, kept}
                                                                  : (known_server){.keep = NULL}});
    client_report_station(guest->client, &A_SCREEN);
    arcade_run(arcade, 2);
    return guest;
}

static void replace_server(arcade *arcade, const char *key) {
    arcade->def.server_key = key;
    arcade_restart_server(arcade);
    arcade_run(arcade, 4);
}

static void book(arcade *arcade, station *station, room *room) {
    assert_granted(
        bookings_launch(arcade->venue,
                        &(booking_def){.players = &(booked_player){.station = station, .name = "Ann"},
                                       .player_count = 1,
                                       .minutes = 30,
                                       .room = room},
                        &why));
}

TEST(a_paired_station_refuses_another_server_and_returns_to_its_own) {
    arcade *arcade = arcade_open((arcade_def){.seed = 1});
    content_id kept = {0};
    guest *guest = start_device(arcade, 1, &kept, NULL);
    assert_true(content_id_is_none(kept));
    assert_granted(
        pairing_approve(arcade->venue, guest->client->desk.code, &(pairing_terms){.name = "Red"}, &why));
    arcade_await(arcade, 1, !content_id_is_none(kept));

    replace_server(arcade, "an impostor");
    assert_int_equal(guest->client->connection.open_count, 1);
    arcade_remove_guest(arcade, guest);
    guest = start_device(arcade, 1, &kept, NULL);
    assert_int_equal(guest->client->connection.open_count, 0);
    assert_int_equal(guest->client->connection.closed_for, CLOSE_WRONG_SERVER);

    replace_server(arcade, NULL);
    assert_true(guest->client->desk.is_paired);
    pairing_revoke(arcade->venue, arcade_station(arcade, "Red"));
    arcade_await(arcade, 1, content_id_is_none(kept));
    arcade_close(arcade);
}

TEST(knowing_the_servers_public_key_is_not_enough_to_be_it) {
    arcade *arcade = arcade_open((arcade_def){.seed = 1});
    content_id kept = server_id_of(&arcade->venue->server_key.public);
    arcade->venue->server_key.secret = seal_key_from_text("a guess");
    const guest *guest = start_device(arcade, 1, &kept, NULL);
    assert_int_equal(guest->client->connection.open_count, 0);
    assert_false(content_id_is_none(kept));
    arcade_close(arcade);
}

TEST(a_link_pairs_one_device_once_and_only_in_time_and_only_with_its_own_server) {
    arcade *arcade = arcade_open((arcade_def){.seed = 1});
    char token[PAIRING_TOKEN_SIZE];
    assert_granted(pairing_issue_link(arcade->venue, &(pairing_terms){.name = "Red"}, token, &why));
    content_id kept = content_id_of("a server that has gone", 22);
    const guest *first = start_device(arcade, 1, &kept, token);
    assert_string_equal(first->client->desk.name, "Red");
    assert_false(client_has_stale_link(first->client));
    assert_true(content_id_equal(kept, server_id_of(&arcade->venue->server_key.public)));

    assert_granted(stations_rename(arcade->venue, arcade_station(arcade, "Red"), "Blue", &why));
    assert_true(client_has_stale_link(start_device(arcade, 2, NULL, token)->client));
    assert_granted(pairing_issue_link(arcade->venue, &(pairing_terms){0}, token, &why));
    arcade->venue->tick += PAIRING_LINK_SECONDS * TICKS_PER_SECOND;
    assert_true(client_has_stale_link(start_device(arcade, 3, NULL, token)->client));
    assert_int_equal(start_device(arcade, 4, NULL, "cut short")->client->desk.code[0] != '\0', true);
    assert_int_equal(arcade->venue->desk.station_count, 1);

    replace_server(arcade, "an impostor");
    assert_int_equal(start_device(arcade, 5, NULL, token)->client->connection.open_count, 0);
    arcade_close(arcade);
}

TEST(a_device_takes_a_stations_name_booking_and_seat_mid_match_by_code_or_by_link) {
    arcade *arcade = arcade_open((arcade_def){.seed = 1});
    room *room = arcade_add_room(arcade, ARCADE_ROOM, SAMPLE_OVAL, 9);
    guest *first = arcade_pair(arcade, 1, "Red", A_SCREEN);
    const pairing_terms terms = {.replaces = arcade_station(arcade, "Red")->record.id};
    book(arcade, arcade_station(arcade, "Red"), room);
    arcade_await(arcade, 2, first->client->is_in_room);
    arcade_start_match(arcade, room);

    guest *second = start_device(arcade, 2, NULL, NULL);
    assert_granted(pairing_approve(arcade->venue, second->client->desk.code, &terms, &why));
    arcade_await(arcade, 2, second->client->is_in_room && second->client->room.is_entrant);
    assert_int_equal(first->client->connection.stage, CONNECTION_FAILED);

    arcade_remove_guest(arcade, second);
    char token[PAIRING_TOKEN_SIZE];
    assert_granted(pairing_issue_link(arcade->venue, &terms, token, &why));
    const guest *third = start_device(arcade, 1, NULL, token);
    assert_true(third->client->is_in_room && third->client->room.is_entrant);
    assert_string_equal(third->client->desk.guest, "Ann");

    arcade_restart_server(arcade);
    assert_false(start_device(arcade, 2, NULL, NULL)->client->desk.is_paired);
    arcade_await(arcade, 3, third->client->connection.open_count == 2 && client_is_settled(third->client));
    assert_int_equal(arcade_station(arcade, "Red")->record.id, terms.replaces);
    assert_true(third->client->desk.is_paired);
    arcade_close(arcade);
}

TEST(a_headsets_browser_keeps_its_bay_though_it_starts_as_a_screen) {
    arcade *arcade = arcade_open((arcade_def){.seed = 1});
    char token[PAIRING_TOKEN_SIZE];
    assert_granted(pairing_issue_link(arcade->venue, &(pairing_terms){.bay = "loft"}, token, &why));
    arcade_remove_guest(arcade, start_device(arcade, 1, NULL, token));
    assert_string_equal(arcade_switch_on(arcade, 1, A_WORN_HEADSET)->client->bay.name, "loft");
    arcade_close(arcade);
}

static void set_marks(arcade *arcade, guest *guest, const bay_frame *frame) {
    client_set_marks(guest->client, frame);
    arcade_settle(arcade, guest);
    client_report_station(guest->client,
                          &(station_report){.is_worn = true, .aligned_to = guest->client->bay.frame_id});
    arcade_settle(arcade, guest);
}

static content_id send_scan(arcade *arcade, guest *guest, int variant) {
    scene scene = sample_scene(0, 1);
    scene.boxes[0].center.x += 0.01f * (float)variant;
    content_id id = guest_send_scene(guest, scene);
    arcade_settle(arcade, guest);
    arcade_run(arcade, 1.1);
    return id;
}

static void expect_every_change_refused(arcade *arcade, guest *guest) {
    const bay_status before = guest->client->bay;
    set_marks(arcade, guest, &(bay_frame){.marks = {{{0, 0, 0}, {4, 0, 0}, {1, 0, 1}}}});
    arcade_expect_refusal(arcade, guest, "Allow set-up");
    send_scan(arcade, guest, 20);
    arcade_expect_refusal(arcade, guest, "Allow set-up");
    client_request(guest->client, &(message){.kind = MESSAGE_SET_SPOT});
    arcade_expect_refusal(arcade, guest, "Allow set-up");
    assert_true(content_id_equal(before.scene, guest->client->bay.scene));
    assert_true(content_id_equal(before.frame_id, guest->client->bay.frame_id));
}

TEST(after_its_first_set_up_a_bay_changes_only_by_leave_which_time_or_a_booking_ends) {
    arcade *arcade = arcade_open((arcade_def){.seed = 1});
    guest *guest = arcade_pair(arcade, 1, "Red", A_WORN_HEADSET);
    station *red = arcade_station(arcade, "Red");
    set_marks(arcade, guest, &MARKS);
    content_id first = send_scan(arcade, guest, 0);
    assert_true(content_id_equal(first, guest->client->bay.scene));
    expect_every_change_refused(arcade, guest);

    stations_set_leave(arcade->venue, red, true);
    set_marks(arcade, guest, &OTHER_MARKS);
    content_id second = send_scan(arcade, guest, 1);
    assert_true(content_id_equal(second, guest->client->bay.scene));
    assert_true(content_id_equal(bay_frame_id(&OTHER_MARKS), guest->client->bay.frame_id));
    arcade->venue->tick += STATIONS_LEAVE_SECONDS * TICKS_PER_SECOND;
    expect_every_change_refused(arcade, guest);

    stations_set_leave(arcade->venue, red, true);
    book(arcade, red, NULL);
    expect_every_change_refused(arcade, guest);
    arcade_close(arcade);
}

TEST(the_join_key_is_leave_enough_except_on_a_booked_guest) {
    arcade *arcade = arcade_open((arcade_def){.seed = 1});
    guest *guest = arcade_add_guest(
        arcade, (guest_def){.name = "Red", .wifi = WIFI_GOOD, .station_key = &(seal_key){{[1] = 1}}});
    client_report_station(guest->client, &A_WORN_HEADSET);
    arcade_settle(arcade, guest);
    set_marks(arcade, guest, &MARKS);
    send_scan(arcade, guest, 0);
    content_id second = send_scan(arcade, guest, 1);
    assert_true(content_id_equal(second, guest->client->bay.scene));
    book(arcade, arcade_station(arcade, "Red"), NULL);
    expect_every_change_refused(arcade, guest);
    arcade_close(arcade);
}

TEST(a_scan_that_a_headset_replaces_in_a_new_frame_is_kept_once_as_it_was) {
    arcade *arcade = arcade_open((arcade_def){.seed = 1});
    guest *guest = arcade_pair(arcade, 1, "Red", A_WORN_HEADSET);
    scene uploaded = sample_scene(0, 1);
    assert_granted(
        bay_admin_replace_scan(arcade->venue, arcade->venue->bays[0], scan_create(&uploaded), false, &why));
    scene_free(&uploaded);
    arcade_run(arcade, 1.1);
    set_marks(arcade, guest, &MARKS);
    arcade_expect_refusal(arcade, guest, "Allow set-up");

    stations_set_leave(arcade->venue, arcade_station(arcade, "Red"), true);
    set_marks(arcade, guest, &MARKS);
    arcade_run(arcade, 1.1);
    send_scan(arcade, guest, 1);
    earlier_scan scans[EARLIER_SCANS_MAX];
    size_t count = 0;
    assert_granted(store_list_earlier_scans(arcade->reader, DEFAULT_BAY, scans, &count, &why));
    assert_int_equal(count, 1);
    assert_false(scans[0].has_marks || scans[0].is_present_scan);
    arcade_close(arcade);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_headsets_browser_keeps_its_bay_though_it_starts_as_a_screen),
        scratch_test(a_paired_station_refuses_another_server_and_returns_to_its_own),
        scratch_test(knowing_the_servers_public_key_is_not_enough_to_be_it),
        scratch_test(a_link_pairs_one_device_once_and_only_in_time_and_only_with_its_own_server),
        scratch_test(a_device_takes_a_stations_name_booking_and_seat_mid_match_by_code_or_by_link),
        scratch_test(after_its_first_set_up_a_bay_changes_only_by_leave_which_time_or_a_booking_ends),
        scratch_test(the_join_key_is_leave_enough_except_on_a_booked_guest),
        scratch_test(a_scan_that_a_headset_replaces_in_a_new_frame_is_kept_once_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
