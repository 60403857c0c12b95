/* Pairing, and what staff can do to a station. */

#include "common/base/version.h"
#include "server/api/json/venue_json.h"
#include "tests/support/stations.h"

TEST(a_new_headset_only_watches_until_its_code_is_approved_and_is_then_known_after_restarts) {
    arcade *arcade = arcade_open((arcade_def){.seed = 1});
    room *room = arcade_add_room(arcade, ARCADE_ROOM, SAMPLE_OVAL, 1);
    guest *guest = arcade_switch_on(arcade, 1, A_WORN_HEADSET);
    assert_int_equal(strspn(guest->client->desk.code, "0123456789"), 4);
    assert_int_equal(arcade->venue->bay_count, 0);
    client_enter(guest->client, ARCADE_ROOM, "race", true);
    arcade_expect_refusal(arcade, guest, "only watch");
    assert_denied(pairing_approve(arcade->venue, "none", &(pairing_terms){0}, &why),
                  "no headset is showing that code");

    assert_granted(pairing_approve(arcade->venue, guest->client->desk.code,
                                   &(pairing_terms){.name = "Red", .bay = "loft"}, &why));
    arcade_await(arcade, 1, guest->client->desk.is_paired && guest->client->has_bay);
    assert_string_equal(guest->client->bay.name, "loft");
    assert_string_equal(arcade_station(arcade, "Red")->report.app_version, CHICANE_VERSION);
    client_enter(guest->client, ARCADE_ROOM, "race", true);
    arcade_await(arcade, 1, strcmp(room->seats[0].status.name, "Red") == 0);

    arcade_remove_guest(arcade, guest);
    arcade_restart_server(arcade);
    guest = arcade_switch_on(arcade, 1, A_WORN_HEADSET);
    assert_true(guest->client->desk.is_paired);
    assert_string_equal(guest->client->bay.name, "loft");
    arcade_close(arcade);
}

TEST(a_stations_seat_outlives_its_app) {
    arcade *arcade = arcade_open((arcade_def){.seed = 1});
    room *room = arcade_add_room(arcade, ARCADE_ROOM, SAMPLE_OVAL, 3);
    guest *guest = arcade_pair(arcade, 1, "Red", A_SCREEN);
    assert_granted(stations_move(arcade->venue, arcade_station(arcade, "Red"), room, &why));
    arcade_await(arcade, 1, guest->client->is_in_room);
    arcade_start_match(arcade, room);
    arcade_remove_guest(arcade, guest);
    arcade_run(arcade, 5);
    guest = arcade_switch_on(arcade, 1, A_SCREEN);
    arcade_await(arcade, 2, guest->client->is_in_room && guest->client->room.is_entrant);
    arcade_close(arcade);
}

TEST(knowing_a_stations_public_key_is_not_enough_to_be_it) {
    const seal_key secret = {{[1] = 1}};
    const seal_key guess = {{[1] = 2}};
    const seal_key public = seal_public_half(&secret);
    seal_key_pair client_pair = seal_new_key_pair();
    seal_key_pair server_pair = seal_new_key_pair();
    seal server = {0};
    seal honest = {0};
    seal forger = {0};
    assert_true(seal_agree(&server, &(seal_def){.is_server = true,
                                                .station_key = &public,
                                                .own = &server_pair,
                                                .their_public = &client_pair.public}));
    assert_true(seal_agree(
        &honest,
        &(seal_def){.station_key = &secret, .own = &client_pair, .their_public = &server_pair.public}));
    assert_true(seal_agree(
        &forger,
        &(seal_def){.station_key = &guess, .own = &client_pair, .their_public = &server_pair.public}));
    assert_memory_equal(&honest.send_key, &server.receive_key, SEAL_KEY_SIZE);
    assert_memory_not_equal(&forger.send_key, &server.receive_key, SEAL_KEY_SIZE);
}

TEST(a_revoked_station_loses_its_seat_and_the_join_key_does_not_pair_it_again) {
    arcade *arcade = arcade_open((arcade_def){.seed = 1});
    room *room = arcade_add_room(arcade, ARCADE_ROOM, SAMPLE_OVAL, 1);
    const guest_def def = {.name = "Blue", .wifi = WIFI_GOOD, .station_key = &(seal_key){{[1] = 7}}};
    guest *guest = arcade_admit(arcade, ARCADE_ROOM, def);
    uint32_t id = arcade_station(arcade, "Blue")->record.id;
    pairing_revoke(arcade->venue, arcade_station(arcade, "Blue"));
    assert_false(room->seats[0].status.is_taken);
    assert_null(desk_station(&arcade->venue->desk, id));
    arcade_await(arcade, 1, !guest->client->is_in_room && guest->client->desk.code[0] != '\0');

    arcade_remove_guest(arcade, guest);
    arcade_restart_server(arcade);
    guest = arcade_add_guest(arcade, def);
    client_enter(guest->client, ARCADE_ROOM, "race", true);
    arcade_expect_refusal(arcade, guest, "only watch");
    arcade_await(arcade, 1, guest->client->has_desk);
    assert_granted(pairing_approve(arcade->venue, guest->client->desk.code, &(pairing_terms){0}, &why));
    assert_true(arcade_station(arcade, "Blue")->record.id > id);
    arcade_close(arcade);
}

TEST(one_host_gets_only_a_few_codes_at_a_time) {
    arcade *arcade = arcade_open((arcade_def){.seed = 1});
    guest *first = arcade_switch_on(arcade, 0, A_SCREEN);
    guest *last = NULL;
    for (int i = 1; i <= PAIRING_CODES_PER_HOST; i++) {
        last = arcade_switch_on(arcade, (uint8_t)i, A_SCREEN);
    }
    assert_string_equal(last->client->desk.code, "");
    assert_int_equal(arcade->venue->desk.applicant_count, PAIRING_CODES_PER_HOST);
    arcade_remove_guest(arcade, first);
    arcade_run(arcade, 20);
    assert_string_equal(last->client->desk.code, "");
    arcade_await(arcade, 15, last->client->desk.code[0] != '\0');
    arcade_close(arcade);
}

TEST(staff_move_a_station_even_while_it_is_offline_but_not_out_of_its_bay) {
    arcade *arcade = arcade_open((arcade_def){.seed = 1});
    room *first = arcade_add_room(arcade, "first", SAMPLE_OVAL, 1);
    room *second = arcade_add_room(arcade, "second", SAMPLE_OVAL, 1);
    guest *guest = arcade_pair(arcade, 1, "Red", A_WORN_HEADSET);
    station *red = arcade_station(arcade, "Red");
    assert_granted(stations_move(arcade->venue, red, first, &why));
    arcade_await(arcade, 1, guest->client->is_in_room);

    guest->wifi.is_cut = true;
    arcade_await(arcade, 5, !stations_visitor(arcade->venue, red));
    assert_granted(stations_move(arcade->venue, red, second, &why));
    guest->wifi.is_cut = false;
    arcade_await(arcade, 3, strcmp(guest->client->room.name, "second") == 0);
    assert_false(first->seats[0].status.is_taken);

    assert_granted(stations_set_bay(arcade->venue, red, "loft", &why));
    arcade_await(arcade, 1, !guest->client->is_in_room && strcmp(guest->client->bay.name, "loft") == 0);
    assert_denied(stations_move(arcade->venue, red, first, &why), "Red is in loft");
    arcade_close(arcade);
}

TEST(a_call_for_help_stands_until_staff_answer_it) {
    arcade *arcade = arcade_open((arcade_def){.seed = 1});
    guest *guest = arcade_pair(arcade, 1, "Red", A_WORN_HEADSET);
    arcade_pair(arcade, 2, "Blue", A_WORN_HEADSET);
    station *red = arcade_station(arcade, "Red");
    client_call_for_help(guest->client, true);
    arcade_await(arcade, 1, red->is_calling && guest->client->desk.is_calling);
    assert_denied(stations_tell(red, "two\nlines", &why), "one line");
    assert_granted(stations_tell(red, "すぐ行きます", &why));
    arcade_await(arcade, 1, !guest->client->desk.is_calling);
    assert_string_equal(guest->client->desk.note.text, "すぐ行きます");
    assert_denied(stations_rename(arcade->venue, red, "Blue", &why), "another station is called Blue");
    assert_denied(stations_rename(arcade->venue, red, "  ", &why), "empty");
    arcade_close(arcade);
}

TEST(a_station_is_offline_from_the_very_tick_that_its_link_is_given_up) {
    arcade *arcade = arcade_open((arcade_def){.seed = 1});
    arcade_pair(arcade, 1, "Red", A_WORN_HEADSET)->wifi.is_cut = true;
    const station *red = arcade_station(arcade, "Red");
    const visitor *visitor = stations_visitor(arcade->venue, red);
    arcade_await(arcade, 5, visitor->peer.stage == PEER_CLOSED);
    cJSON *shown = station_json(arcade->venue, red);
    assert_true(cJSON_IsFalse(cJSON_GetObjectItem(shown, "online")));
    assert_true(cJSON_IsNull(cJSON_GetObjectItem(shown, "link")));
    cJSON_Delete(shown);
    arcade_close(arcade);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_new_headset_only_watches_until_its_code_is_approved_and_is_then_known_after_restarts),
        scratch_test(a_stations_seat_outlives_its_app),
        scratch_test(knowing_a_stations_public_key_is_not_enough_to_be_it),
        scratch_test(a_revoked_station_loses_its_seat_and_the_join_key_does_not_pair_it_again),
        scratch_test(one_host_gets_only_a_few_codes_at_a_time),
        scratch_test(staff_move_a_station_even_while_it_is_offline_but_not_out_of_its_bay),
        scratch_test(a_call_for_help_stands_until_staff_answer_it),
        scratch_test(a_station_is_offline_from_the_very_tick_that_its_link_is_given_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
