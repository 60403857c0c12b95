/* What a cup may take from a booking, and a booking from a cup. */

#include "server/room/control.h"
#include "server/venue/cups/heats.h"
#include "server/venue/front_desk/party.h"
#include "tests/support/test_cup.h"

TEST(a_party_plays_on_when_its_booking_ends_and_no_other_can_take_its_headsets) {
    party party = gather(3);
    venue *venue = venue_at(&party);
    const booked_player players[] = {{station_at(&party, 1), .name = "Ann"},
                                     {station_at(&party, 3), .name = "Bo"}};
    assert_granted(bookings_launch(venue, &(booking_def){players, 1, 10, room_at(&party)}, &why));
    cup_def def = def_for(&party, 4, 0);
    conflict conflict = {0};
    assert_false(cup_plan(venue, &def, &conflict));
    assert_contains(conflict.why.text, "booked for other guests");

    def.cup.entries[0].guest = station_at(&party, 1)->record.guest;
    start(&party, def);
    assert_int_equal(record_at(&party)->rounds, 2); /* with the final, five heats of a minute and a half */
    assert_denied(bookings_launch(venue, &(booking_def){&players[1], 1, 10, NULL}, &why), "in a cup");
    seat_next(&party);
    bookings_end(venue, desk_booking(&venue->desk, 1), false);
    finish_heat(&party);
    assert_non_null(heat_slot_of(&record_at(&party)->heats[0], 0));
    arcade_close(party.arcade);
}

TEST(a_spare_that_a_booking_swaps_in_takes_over_in_the_middle_of_a_heat) {
    party party = gather(3);
    venue *venue = venue_at(&party);
    cup_def def = def_for(&party, 2, 2);
    def.cup.station_count = 2;
    const booked_player players[] = {{station_at(&party, 1), .guest = 1},
                                     {station_at(&party, 2), .guest = 2}};
    assert_granted(bookings_launch(venue, &(booking_def){players, 2, 30, NULL}, &why));
    start(&party, def);
    seat_next(&party);
    keen_until(&party, 60, room_at(&party)->phase == PHASE_PLAYING);
    booking *booking = desk_booking(&venue->desk, 1);
    assert_denied(party_remove_guest(venue, booking, 2, &why), "is in a cup");
    assert_denied(party_remove_station(venue, booking, station_at(&party, 2), &why), "is in a cup");

    assert_granted(party_swap_station(venue, booking, station_at(&party, 2), station_at(&party, 3), &why));
    keen_until(&party, 120, record_at(&party)->heats[0].is_done);
    for (int seat = 0; seat < 2; seat++) {
        assert_true(room_at(&party)->match_status.entrants[seat].standing.finished);
    }
    seat_next(&party);
    assert_true(station_at(&party, 3)->record.guest == 2 && station_at(&party, 2)->cup == 0);
    arcade_close(party.arcade);
}

static void expect_refused(const party *party, cup_def def, const char *words) {
    conflict conflict = {0};
    assert_false(cup_plan(venue_at(party), &def, &conflict));
    assert_contains(conflict.why.text, words);
}

/* Gives their room, once they are racing in it. */
static room *book_into_other_room(const party *party, const booked_player *players, uint32_t count) {
    room *other = arcade_add_room(party->arcade, "other", SAMPLE_OVAL, 1);
    assert_granted(bookings_launch(venue_at(party), &(booking_def){players, count, 30, other}, &why));
    keen_until(party, 20, other->phase == PHASE_PLAYING);
    return other;
}

TEST(a_cup_takes_no_guest_off_the_headset_of_another_booking) {
    party party = gather(3);
    venue *venue = venue_at(&party);
    cup_def def = def_for(&party, 3, 1);
    def.cup.station_count = 2;
    room *other = book_into_other_room(&party, &(booked_player){station_at(&party, 3), .guest = 3}, 1);
    expect_refused(&party, def, "Sam #3 is on Headset 3, in another booking");

    def.cup.entry_count = 2;
    start(&party, def);
    assert_granted(control_abort(other, &why));
    arcade_run(party.arcade, 1);
    assert_denied(cups_add_guest(venue, cup_at(&party), 3, &why), "in another booking");
    assert_granted(party_remove_guest(venue, desk_booking(&venue->desk, 1), 3, &why));
    assert_granted(cups_add_guest(venue, cup_at(&party), 3, &why));
    arcade_close(party.arcade);
}

TEST(a_heat_waits_for_a_guest_who_is_racing_on_their_partys_other_headset) {
    party party = gather(2);
    cup_def def = def_for(&party, 2, 1);
    def.cup.station_count = 1;
    const booked_player players[] = {{station_at(&party, 1), .guest = 2},
                                     {station_at(&party, 2), .guest = 1}};
    room *other = book_into_other_room(&party, players, 2);
    expect_refused(&party, def, "Sam is in the middle of a race");

    assert_granted(control_abort(other, &why));
    arcade_run(party.arcade, 1);
    start(&party, def);
    keen_until(&party, 60, other->phase == PHASE_PLAYING);
    assert_denied(heats_seat_next(venue_at(&party), cup_at(&party), &why), "Sam is in the middle of a race");
    arcade_await(party.arcade, 60, other->phase == PHASE_RESULTS);
    seat_next(&party);
    assert_int_equal(station_at(&party, 1)->record.guest, 1);
    arcade_close(party.arcade);
}

TEST(a_cup_takes_no_headset_from_a_guest_who_is_racing_and_is_not_in_it) {
    party party = gather(2);
    cup_def def = def_for(&party, 3, 1);
    def.cup.entry_count = 2;
    const booked_player players[] = {{station_at(&party, 1), .guest = 1},
                                     {station_at(&party, 2), .guest = 3}};
    book_into_other_room(&party, players, 2);
    expect_refused(&party, def, "Sam #3 is in the middle of a race");

    def.cup.station_count = 1;
    start(&party, def);
    assert_denied(cups_add_station(venue_at(&party), cup_at(&party), station_at(&party, 2), &why),
                  "Sam #3 is in the middle of a race");
    seat_next(&party); /* its own guest was only warming up */
    arcade_close(party.arcade);
}

TEST(a_namesake_of_a_booked_guest_has_no_claim_to_their_headset) {
    party party = gather(1);
    cup_def def = def_for(&party, 2, 1);
    const booked_player sam = {station_at(&party, 1), .guest = add_guest(&party)};
    assert_granted(bookings_launch(venue_at(&party), &(booking_def){&sam, 1, 30, NULL}, &why));
    expect_refused(&party, def, "booked for other guests, such as Sam #3");
    def.cup.entries[1].guest = sam.guest;
    start(&party, def);
    arcade_close(party.arcade);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_party_plays_on_when_its_booking_ends_and_no_other_can_take_its_headsets),
        scratch_test(a_spare_that_a_booking_swaps_in_takes_over_in_the_middle_of_a_heat),
        scratch_test(a_cup_takes_no_guest_off_the_headset_of_another_booking),
        scratch_test(a_heat_waits_for_a_guest_who_is_racing_on_their_partys_other_headset),
        scratch_test(a_cup_takes_no_headset_from_a_guest_who_is_racing_and_is_not_in_it),
        scratch_test(a_namesake_of_a_booked_guest_has_no_claim_to_their_headset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
