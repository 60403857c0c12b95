/* Paid time is playing time, where groups meet each other, staff and sleeping headsets. */

#include "server/room/control.h"
#include "server/room/phase.h"
#include "server/room/seats.h"
#include "server/store/stored_reports.h"
#include "server/venue/admin/room_admin.h"
#include "server/venue/front_desk/free_play.h"
#include "server/venue/front_desk/seating.h"
#include "tests/support/stations.h"

typedef struct {
    arcade *arcade;
    room *room;
    guest *guests[4];
    station *stations[4];
} hall;

static hall open_hall(uint32_t laps) {
    hall hall = {.arcade = arcade_open((arcade_def){.seed = 1})};
    hall.room = arcade_add_room(hall.arcade, ARCADE_ROOM, SAMPLE_OVAL, laps);
    for (uint8_t i = 0; i < 4; i++) {
        const char name[] = {(char)('A' + i), '\0'};
        hall.guests[i] = arcade_pair(hall.arcade, i + 1, name, A_SCREEN);
        hall.guests[i]->frame_rate = 30;
        hall.stations[i] = arcade_station(hall.arcade, name);
    }
    return hall;
}

static booking *launch(const hall *hall, int first, uint32_t count, uint32_t minutes, room *room,
                       reason *why) {
    const booked_player players[] = {{hall->stations[first], .name = ""},
                                     {hall->stations[(first + 1) % 4], .name = ""}};
    return bookings_launch(hall->arcade->venue, &(booking_def){players, count, minutes, room}, why);
}

/* So many stations from `first`. Bookings are numbered from 1. */
static void book(const hall *hall, int first, uint32_t count, uint32_t minutes, room *room) {
    assert_granted(launch(hall, first, count, minutes, room, &why));
    arcade_run(hall->arcade, 0.5);
}

static booking *numbered(const hall *hall, uint32_t id) {
    return desk_booking(&hall->arcade->venue->desk, id);
}

static void start(const hall *hall, room *room) {
    assert_granted(control_start(room, &why));
    arcade_await(hall->arcade, 10, room->phase == PHASE_PLAYING);
}

static void pause_booking(const hall *hall, uint32_t id, bool is_paused) {
    assert_granted(bookings_pause(hall->arcade->venue, numbered(hall, id), is_paused, &why));
}

static room *open_court(const hall *hall) {
    room *court = room_admin_create(hall->arcade->venue, "Court", "curveball", "", &(reason){0});
    arcade_await(hall->arcade, 5, court->build.world && !room_is_busy(court));
    return court;
}

static void put_to_sleep(const hall *hall, int first, int count) {
    for (int i = first; i < first + count; i++) {
        hall->guests[i]->is_asleep = true;
        arcade_await(hall->arcade, 10, !stations_visitor(hall->arcade->venue, hall->stations[i]));
    }
}

static float distance_driven(const hall *hall, int seat, double seconds) {
    const match *match = hall->room->match;
    vec3 before = match->game->pose(match->world, match->state, seat).position;
    arcade_run(hall->arcade, seconds);
    return vec3_distance(before, match->game->pose(match->world, match->state, seat).position);
}

static stored_usage usage_of(arcade *arcade) {
    arcade_restart_server(arcade);
    stored_usage usage = {0};
    assert_granted(store_sum_usage(arcade->reader, (time_span){0, INT64_MAX}, &usage, &why));
    return usage;
}

static void expect_replay_verifies(const hall *hall, uint32_t player_count) {
    arcade_await(hall->arcade, 1, hall->room->match_status.saved_id != 0);
    stored_match match = {0};
    buffer bytes = {0};
    assert_granted(store_load_match(hall->arcade->reader, (int64_t)hall->room->match_status.saved_id, &match,
                                    &bytes, &why) == STORE_FOUND);
    assert_int_equal(match.player_count, player_count);
    assert_true(match.players[0].standing.score > 0);
    replay *replay = replay_open(&bytes, &(reason){0});
    assert_granted(replay && replay_verify(replay, &why));
    replay_free(replay);
}

TEST(starting_a_room_leaves_out_a_paused_group) {
    hall hall = open_hall(3);
    book(&hall, 0, 1, 5, hall.room);
    pause_booking(&hall, 1, true);
    assert_denied(control_start(hall.room, &why), "is paused or over");
    book(&hall, 1, 1, 5, hall.room);
    start(&hall, hall.room);
    assert_true(!hall.room->seats[0].is_entrant && hall.room->seats[1].is_entrant);
    arcade_close(hall.arcade);
}

TEST(a_group_paused_in_a_shared_race_stands_still_until_it_is_resumed) {
    hall hall = open_hall(9);
    book(&hall, 0, 1, 5, hall.room);
    book(&hall, 1, 1, 5, hall.room);
    start(&hall, hall.room);
    pause_booking(&hall, 1, true);
    arcade_run(hall.arcade, 5);
    assert_near(distance_driven(&hall, 0, 0.5), 0, 0.02);
    assert_true(distance_driven(&hall, 1, 0.5) > 0.1f);
    pause_booking(&hall, 2, true);
    assert_true(room_is_paused(hall.room));
    assert_denied(control_pause(hall.room, false, &why), "paused booking");
    pause_booking(&hall, 1, false);
    assert_true(distance_driven(&hall, 0, 2) > 0.1f);
    arcade_close(hall.arcade);
}

TEST(a_game_for_two_waits_for_a_paused_player_and_charges_neither) {
    hall hall = open_hall(1);
    room *court = open_court(&hall);
    book(&hall, 0, 1, 5, court);
    book(&hall, 1, 1, 5, court);
    start(&hall, court);
    pause_booking(&hall, 1, true);
    assert_true(room_is_paused(court) && !bookings_is_charging(hall.arcade->venue, numbered(&hall, 2)));
    arcade_close(hall.arcade);
}

TEST(no_group_is_charged_behind_anothers_race_or_in_a_room_that_staff_paused) {
    hall hall = open_hall(9);
    book(&hall, 0, 1, 5, hall.room);
    start(&hall, hall.room);
    assert_granted(control_pause(hall.room, true, &why));
    uint32_t left = booking_seconds_left(numbered(&hall, 1));
    book(&hall, 1, 1, 5, hall.room);
    arcade_run(hall.arcade, 3);
    assert_int_equal(booking_seconds_left(numbered(&hall, 1)), left);
    assert_granted(control_pause(hall.room, false, &why));
    arcade_run(hall.arcade, 3);
    assert_between(booking_seconds_left(numbered(&hall, 1)), left - 4, left - 2);
    assert_int_equal(booking_seconds_left(numbered(&hall, 2)), 300);
    assert_true(hall.guests[1]->client->desk.is_clock_stopped);
    assert_denied(seating_can_play(hall.arcade->venue, hall.stations[1], &why), "waiting for the race");
    arcade_close(hall.arcade);
}

TEST(a_booked_seat_is_held_however_long_its_headset_sleeps) {
    hall hall = open_hall(1);
    room *court = open_court(&hall);
    put_to_sleep(&hall, 0, 4);
    book(&hall, 0, 2, 10, court);
    arcade_run(hall.arcade, SEAT_GRACE_TICKS / (double)TICKS_PER_SECOND + 5);
    assert_denied(launch(&hall, 2, 2, 10, court, &why), "0 free seats");
    hall.guests[1]->is_asleep = false;
    arcade_await(hall.arcade, 10, hall.guests[1]->client->room.own_seat == 1);
    arcade_close(hall.arcade);
}

TEST(a_guest_who_loses_a_seat_is_shown_with_the_reason_and_gets_the_next) {
    hall hall = open_hall(1);
    venue *venue = hall.arcade->venue;
    book(&hall, 0, 2, 5, hall.room);
    book(&hall, 2, 1, 5, hall.room);
    room *court = room_admin_set_game(venue, hall.room, "curveball", &(reason){0});
    arcade_run(hall.arcade, 3);
    assert_denied(seating_can_play(venue, hall.stations[2], &why), "all 2 seats in track are taken");
    assert_between(booking_seconds_left(numbered(&hall, 2)), 299, 300);
    bookings_end(venue, numbered(&hall, 1), false);
    arcade_await(hall.arcade, 1, hall.guests[2]->client->is_in_room);
    assert_granted(room_admin_close(venue, court, &why));
    assert_denied(seating_can_play(venue, hall.stations[2], &why), "track has been closed");
    arcade_close(hall.arcade);
}

TEST(a_last_match_of_99_laps_is_cut_short_with_a_result_and_its_time_is_reported) {
    hall hall = open_hall(99);
    const client *client = hall.guests[0]->client;
    put_to_sleep(&hall, 1, 3);
    book(&hall, 0, 2, 1, hall.room);
    start(&hall, hall.room);
    arcade_await(hall.arcade, 61, client->desk.time == TIME_LAST_MATCH);
    assert_between(client->desk.last_match_seconds, 179, 180);
    arcade_await(hall.arcade, 181, client->match.is_over);
    assert_true(client->match.is_cut_short);
    assert_near(distance_driven(&hall, 0, 1), 0, 1e-6);
    assert_int_equal(hall.guests[0]->bot->record.matches, 1);
    expect_replay_verifies(&hall, 1);
    arcade_await(hall.arcade, 10, !numbered(&hall, 1));
    assert_between(usage_of(hall.arcade).guest_seconds, 239, 242); /* none for the one who sat it out */
    arcade_close(hall.arcade);
}

TEST(a_group_whose_last_match_runs_out_leaves_it_to_the_others_and_still_gets_a_result) {
    hall hall = open_hall(99);
    put_to_sleep(&hall, 2, 2);
    book(&hall, 0, 1, 5, hall.room);
    book(&hall, 1, 1, 10, hall.room);
    start(&hall, hall.room);
    bookings_end(hall.arcade->venue, numbered(&hall, 1), true);
    arcade_await(hall.arcade, 181, !numbered(&hall, 1));
    assert_int_equal(hall.room->phase, PHASE_PLAYING);
    bookings_end(hall.arcade->venue, numbered(&hall, 2), false);
    expect_replay_verifies(&hall, 2);
    arcade_close(hall.arcade);
}

TEST(time_added_during_the_last_match_is_for_the_whole_group_once_and_can_be_taken_back) {
    hall hall = open_hall(9);
    venue *venue = hall.arcade->venue;
    put_to_sleep(&hall, 1, 1);
    book(&hall, 0, 2, 5, hall.room);
    start(&hall, hall.room);
    booking *booking = numbered(&hall, 1);
    bookings_end(venue, booking, true);
    arcade_run(hall.arcade, 3);
    time_change tap = {.minutes = 5, .has_from = true, .from = booking->record.seconds_booked};
    assert_granted(bookings_extend(venue, booking, tap, &why) && bookings_extend(venue, booking, tap, &why));
    assert_int_equal(booking_seconds_left(booking), 300);
    assert_int_equal(station_time(&venue->desk, hall.stations[1]), TIME_RUNNING);
    assert_granted(bookings_extend(venue, booking, (time_change){.minutes = 2}, &why));
    assert_denied(bookings_extend(venue, booking, tap, &why), "changed from somewhere else");

    tap = (time_change){.minutes = 2, .has_from = true, .from = booking->record.seconds_booked};
    assert_granted(bookings_shorten(venue, booking, tap, &why) &&
                   bookings_shorten(venue, booking, tap, &why));
    assert_int_equal(booking_seconds_left(booking), 300);
    assert_denied(bookings_shorten(venue, booking, (time_change){.minutes = 6}, &why), "only added time");
    assert_granted(bookings_shorten(venue, booking, (time_change){.minutes = 5}, &why));
    assert_int_equal(booking->record.state, BOOKING_ENDING);
    arcade_close(hall.arcade);
}

TEST(a_booking_ends_with_its_last_headset) {
    hall hall = open_hall(1);
    book(&hall, 0, 2, 5, NULL);
    pause_booking(&hall, 1, true);
    pairing_revoke(hall.arcade->venue, hall.stations[0]);
    assert_non_null(numbered(&hall, 1));
    pairing_revoke(hall.arcade->venue, hall.stations[1]);
    assert_null(numbered(&hall, 1));
    arcade_close(hall.arcade);
}

TEST(a_move_is_whole_or_not_at_all_and_outlasts_a_kill) {
    hall hall = open_hall(1);
    arcade *arcade = hall.arcade;
    room *court = open_court(&hall);
    book(&hall, 0, 2, 5, hall.room);
    book(&hall, 2, 1, 5, court);
    assert_denied(bookings_move(arcade->venue, numbered(&hall, 1), court, &why), "1 free seat");
    assert_int_equal(seats_taken(hall.room), 2);
    bookings_end(arcade->venue, numbered(&hall, 2), false);
    hall.guests[1]->is_asleep = true; /* so its order goes down a link that is about to fail */
    hall.guests[1]->wifi.is_cut = true;
    assert_granted(bookings_move(arcade->venue, numbered(&hall, 1), court, &why));
    arcade_run(arcade, 0.1);
    arcade_kill_server(arcade);
    arcade_start_server(arcade);
    hall.guests[1]->is_asleep = hall.guests[1]->wifi.is_cut = false;
    court = directory_find(arcade->venue, "Court");
    arcade_await(arcade, 10,
                 court->visitor_count == 2 && strcmp(hall.guests[1]->client->room.name, "Court") == 0);
    arcade_close(arcade);
}

TEST(a_race_counts_down_for_a_booked_guest_who_is_asleep) {
    hall hall = open_hall(1);
    put_to_sleep(&hall, 1, 1);
    book(&hall, 0, 2, 5, hall.room);
    client_set_ready(hall.guests[0]->client, true);
    arcade_run(hall.arcade, 10.5);
    assert_int_equal(hall.guests[0]->client->room.seconds_to_start, 20);
    arcade_await(hall.arcade, 20, hall.room->phase == PHASE_COUNTDOWN);
    assert_int_equal(phase_seconds_to_start(hall.room), 0);
    arcade_close(hall.arcade);
}

TEST(the_first_booking_ends_free_play_which_is_counted_and_can_be_switched_on_again) {
    hall hall = open_hall(1);
    arcade *arcade = hall.arcade;
    assert_granted(stations_move(arcade->venue, hall.stations[0], hall.room, &why));
    start(&hall, hall.room);
    book(&hall, 1, 1, 5, NULL);
    assert_int_equal(arcade->venue->desk.mode, DESK_BOOKINGS_ONLY);
    arcade_finish_match(arcade, hall.room);
    double raced = hall.room->match->tick / (double)TICKS_PER_SECOND;
    arcade_await(arcade, 10, !hall.guests[0]->client->is_in_room);
    client_enter(hall.guests[0]->client, ARCADE_ROOM, "race", true);
    arcade_expect_refusal(arcade, hall.guests[0], "has no booking");
    assert_denied(stations_move(arcade->venue, hall.stations[0], hall.room, &why), "Bookings only");

    free_play_set_mode(arcade->venue, DESK_FREE_PLAY);
    book(&hall, 2, 1, 5, NULL);
    assert_near(usage_of(arcade).free_play_seconds, raced, 1.5);
    assert_int_equal(arcade->venue->desk.mode, DESK_FREE_PLAY);
    buffer csv = {0};
    assert_granted(store_usage_csv(arcade->reader, &(csv_cursor){.span = {0, INT64_MAX}}, &csv, &why));
    assert_contains(buffer_text(&csv), ",0\r\n,20");
    buffer_free(&csv);
    arcade_close(arcade);
}

TEST(windows_and_bots_with_the_join_key_play_in_bookings_only_and_headsets_with_it_do_not) {
    arcade *arcade = arcade_open((arcade_def){.seed = 1});
    room *room = arcade_add_room(arcade, ARCADE_ROOM, SAMPLE_OVAL, 1);
    free_play_set_mode(arcade->venue, DESK_BOOKINGS_ONLY);
    arcade_admit(arcade, ARCADE_ROOM, (guest_def){.wifi = WIFI_GOOD});
    const station_report reports[] = {A_SCREEN, A_WORN_HEADSET};
    guest *last = NULL;
    for (uint8_t i = 0; i < 2; i++) {
        last =
            arcade_add_guest(arcade, (guest_def){.wifi = WIFI_GOOD, .station_key = &(seal_key){{[1] = i}}});
        client_report_station(last->client, &reports[i]);
        client_enter(last->client, ARCADE_ROOM, "race", true);
    }
    arcade_expect_refusal(arcade, last, "has no booking");
    arcade_run(arcade, 1);
    arcade_start_match(arcade, room);
    assert_int_equal(entrant_count(room->match_status.entrants), 2);
    arcade_close(arcade);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(starting_a_room_leaves_out_a_paused_group),
        scratch_test(a_group_paused_in_a_shared_race_stands_still_until_it_is_resumed),
        scratch_test(a_game_for_two_waits_for_a_paused_player_and_charges_neither),
        scratch_test(no_group_is_charged_behind_anothers_race_or_in_a_room_that_staff_paused),
        scratch_test(a_booked_seat_is_held_however_long_its_headset_sleeps),
        scratch_test(a_guest_who_loses_a_seat_is_shown_with_the_reason_and_gets_the_next),
        scratch_test(a_last_match_of_99_laps_is_cut_short_with_a_result_and_its_time_is_reported),
        scratch_test(a_group_whose_last_match_runs_out_leaves_it_to_the_others_and_still_gets_a_result),
        scratch_test(time_added_during_the_last_match_is_for_the_whole_group_once_and_can_be_taken_back),
        scratch_test(a_booking_ends_with_its_last_headset),
        scratch_test(a_move_is_whole_or_not_at_all_and_outlasts_a_kill),
        scratch_test(a_race_counts_down_for_a_booked_guest_who_is_asleep),
        scratch_test(the_first_booking_ends_free_play_which_is_counted_and_can_be_switched_on_again),
        scratch_test(windows_and_bots_with_the_join_key_play_in_bookings_only_and_headsets_with_it_do_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
