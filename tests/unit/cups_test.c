/* A cup's heats, from the first to the final. */

#include "server/room/control.h"
#include "server/room/seats.h"
#include "server/venue/admin/room_admin.h"
#include "server/venue/cups/heats.h"
#include "server/venue/front_desk/free_play.h"
#include "tests/support/test_cup.h"

TEST(a_cup_plays_in_bookings_only_tells_each_headset_who_is_next_and_plays_nothing_else) {
    party party = gather(3);
    free_play_set_mode(venue_at(&party), DESK_BOOKINGS_ONLY);
    start(&party, def_for(&party, 4, 1));
    const desk_status *first = &party.headsets[0]->client->desk, *spare = &party.headsets[2]->client->desk;
    arcade_await(party.arcade, 2, strcmp(first->cup.next_guest, "Sam") == 0);
    arcade_add_room(party.arcade, "other", SAMPLE_OVAL, 1);
    client_enter(party.headsets[2]->client, "other", "race", true);
    arcade_expect_refusal(party.arcade, party.headsets[2], "cup");

    seat_next(&party);
    arcade_await(party.arcade, 2, first->cup.stage == CUP_STAGE_UP && spare->cup.next_guest[0] != '\0');
    assert_string_equal(first->cup.heat, "Round 1, heat 1");
    assert_string_equal(first->cup.next_guest, "Sam #4");
    assert_string_equal(spare->cup.next_guest, "Sam #3");
    assert_denied(heats_seat_next(venue_at(&party), cup_at(&party), &why), "yet to be played");
    finish_heat(&party);
    for (int i = 0; i < 90; i++) {
        be_keen(&party);
        assert_false(room_has_match_on(room_at(&party)));
    }
    seat_next(&party);
    assert_int_equal(station_at(&party, 3)->record.guest, 3);

    play_out(&party);
    assert_int_equal(room_at(&party)->lock_holder, 0);
    keen_until(&party, 12, seats_taken(room_at(&party)) == 0 && first->time == TIME_NEEDS_BOOKING);
    assert_int_equal(stored_matches(&party), 3);
    assert_string_equal(first->guest, "");
    arcade_close(party.arcade);
}

TEST(a_heat_waits_for_a_guest_who_is_not_ready_and_is_run_again_after_a_stop) {
    party party = start_cup(2, 2, 1);
    seat_next(&party);
    arcade_run(party.arcade, 1);
    client_set_ready(party.headsets[0]->client, true);
    arcade_run(party.arcade, 130);
    assert_int_equal(room_at(&party)->phase, PHASE_LOBBY);
    keen_until(&party, 10, room_at(&party)->phase == PHASE_PLAYING);
    assert_granted(control_abort(room_at(&party), &why));
    arcade_run(party.arcade, 1);
    assert_non_null(cup_seated_heat(record_at(&party)));
    finish_heat(&party);
    assert_int_equal(record_at(&party)->heats[0].slot_count, 2);
    arcade_close(party.arcade);
}

TEST(a_guest_whose_headset_is_flat_gets_a_spare_or_another_heat) {
    party party = start_cup(4, 3, 2);
    party.headsets[0]->wifi.is_cut = true;
    seat_next(&party);
    finish_heat(&party);
    const heat_slot *moved = heat_slot_of(&record_at(&party)->heats[0], 0);
    require(moved && moved->station == 3, "the first guest did not get the spare");

    party.headsets[1]->wifi.is_cut = true;
    play_out(&party);
    for (uint32_t entry = 0; entry < 4; entry++) {
        assert_int_equal(heats_of(record_at(&party), entry, 0), 1);
        assert_int_equal(heats_of(record_at(&party), entry, 1), 1);
    }
    arcade_close(party.arcade);
}

TEST(a_late_guest_joins_the_seated_heat_and_one_who_leaves_gives_up_the_final) {
    party party = start_cup(3, 4, 1);
    venue *venue = venue_at(&party);
    seat_next(&party);
    uint32_t late = add_guest(&party);
    for (int tap = 0; tap < 2; tap++) {
        assert_granted(cups_add_guest(venue, cup_at(&party), late, &why));
    }
    finish_heat(&party);
    const stored_cup *cup = record_at(&party);
    assert_int_equal(cup->heats[0].slot_count, 4);
    uint32_t winner = cup->heats[0].slots[0].entry, last = cup->heats[0].slots[3].entry;

    seat_next(&party);
    assert_denied(cups_add_guest(venue, cup_at(&party), add_guest(&party), &why), "too late");
    assert_denied(cups_take_back(venue, cup_at(&party), 1, &why), "take that back first");
    assert_granted(cups_withdraw_guest(venue, cup_at(&party), cup->entries[winner].guest, &why));
    play_out(&party);
    assert_int_equal(cup->entries[winner].place, 4);
    assert_int_equal(heats_of(cup, last, 1), 1);
    arcade_close(party.arcade);
}

TEST(a_cup_follows_its_rooms_new_name_and_says_when_its_room_or_stations_have_gone) {
    party party = start_cup(2, 1, 1);
    seat_next(&party);
    assert_granted(room_admin_rename(venue_at(&party), room_at(&party), "Party", &why));
    acknowledge(&party);
    kill_and_restart(&party);
    finish_heat(&party);

    seat_next(&party);
    venue *venue = venue_at(&party);
    assert_granted(room_admin_close(venue, directory_find(venue, "Party"), &why));
    assert_denied(heats_seat_next(venue, cup_at(&party), &why), "Party has been closed");
    arcade_add_room(party.arcade, ARCADE_ROOM, SAMPLE_OVAL, 1);
    assert_true(cups_change(venue, cup_at(&party), &(cup_change){.stops = {{ARCADE_ROOM}}, .stop_count = 1},
                            &(conflict){0}));
    seat_next(&party);
    pairing_revoke(venue, station_at(&party, 1));
    assert_denied(heats_seat_next(venue, cup_at(&party), &why), "too few headsets");
    party.headsets[0] = arcade_pair(party.arcade, 9, "Spare", A_SCREEN);
    assert_granted(cups_add_station(venue, cup_at(&party), arcade_station(party.arcade, "Spare"), &why));
    play_out(&party);
    assert_int_equal(record_at(&party)->heat_count, 2);
    arcade_close(party.arcade);
}

TEST(a_knockout_alone_earns_the_average_even_after_a_kill) {
    party party = gather(2);
    arcade_set_mode(room_at(&party), RACE_MODE_KNOCKOUT);
    start(&party, def_for(&party, 3, 1));
    seat_next(&party);
    finish_heat(&party);
    kill_and_restart(&party);
    seat_next(&party);
    finish_heat(&party);
    const stored_cup *cup = record_at(&party);
    assert_int_equal(cup->heats[1].slot_count, 1);
    assert_int_equal(cup->heats[1].slots[0].points, 9);
    assert_true(cup->heats[0].is_contested);
    arcade_close(party.arcade);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_cup_plays_in_bookings_only_tells_each_headset_who_is_next_and_plays_nothing_else),
        scratch_test(a_heat_waits_for_a_guest_who_is_not_ready_and_is_run_again_after_a_stop),
        scratch_test(a_guest_whose_headset_is_flat_gets_a_spare_or_another_heat),
        scratch_test(a_late_guest_joins_the_seated_heat_and_one_who_leaves_gives_up_the_final),
        scratch_test(a_cup_follows_its_rooms_new_name_and_says_when_its_room_or_stations_have_gone),
        scratch_test(a_knockout_alone_earns_the_average_even_after_a_kill),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
