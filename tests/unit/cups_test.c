/* Cups in the simulated arcade, where minutes of waiting for a headset cost nothing. */

#include <stdio.h>

#include "common/base/text.h"
#include "server/room/control.h"
#include "server/room/seats.h"
#include "server/venue/admin/room_admin.h"
#include "server/venue/core/saving.h"
#include "server/venue/cups/cups.h"
#include "server/venue/cups/heats.h"
#include "server/venue/front_desk/free_play.h"
#include "server/venue/front_desk/party.h"
#include "tests/support/stations.h"

enum { MOST_STATIONS = 4 };

/* Guests and stations have the ids from 1 up. */
typedef struct {
    arcade *arcade;
    guest *headsets[MOST_STATIONS];
    uint32_t station_count;
} party;

static venue *venue_at(const party *party) {
    return party->arcade->venue;
}

static cup *cup_at(const party *party) {
    cup *cup = cup_list_find(&venue_at(party)->cups, 1);
    require(cup, "the cup has gone");
    return cup;
}

static stored_cup *record_at(const party *party) {
    return &cup_at(party)->record;
}

static room *room_at(const party *party) {
    return directory_find(venue_at(party), ARCADE_ROOM);
}

static station *station_at(const party *party, uint32_t id) {
    return desk_station(&venue_at(party)->desk, id);
}

static uint32_t add_guest(const party *party) {
    return guest_book_add(&venue_at(party)->desk.guests, "Sam", false)->id;
}

static party gather(uint32_t stations) {
    party party = {.arcade = arcade_open((arcade_def){.seed = 1}), .station_count = stations};
    arcade_add_room(party.arcade, ARCADE_ROOM, SAMPLE_OVAL, 1);
    for (uint32_t i = 0; i < stations; i++) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "Headset %u", i + 1);
        party.headsets[i] = arcade_pair(party.arcade, (uint8_t)(i + 1), name, A_SCREEN);
    }
    return party;
}

static cup_def def_for(const party *party, uint32_t guests, uint32_t rounds) {
    cup_def def = {.cup = {.name = "Birthday", .rounds = rounds, .stops = {{ARCADE_ROOM}}, .stop_count = 1}};
    while (def.cup.entry_count < guests) {
        def.cup.entries[def.cup.entry_count++].guest = add_guest(party);
    }
    for (uint32_t id = 1; id <= party->station_count; id++) {
        def.cup.stations[def.cup.station_count++].id = id;
    }
    return def;
}

static void start(const party *party, cup_def def) {
    conflict conflict = {0};
    require(cup_plan(venue_at(party), &def, &conflict), "%s", conflict.why.text);
    cups_start(venue_at(party), &def);
}

static party start_cup(uint32_t guests, uint32_t stations, uint32_t rounds) {
    party party = gather(stations);
    start(&party, def_for(&party, guests, rounds));
    return party;
}

/* As a route does before it answers. */
static void acknowledge(const party *party) {
    venue_save(venue_at(party));
    arcade_await(party->arcade, 2, !venue_at(party)->services.saver.first);
}

static void seat_next(const party *party) {
    assert_granted(heats_seat_next(venue_at(party), cup_at(party), &why));
    acknowledge(party);
}

/* Half a second of guests who press Ready whenever they can. */
static void be_keen(const party *party) {
    for (uint32_t i = 0; i < party->station_count; i++) {
        client *client = party->headsets[i]->client;
        const room_status *room = &client->room;
        if (client->is_in_room && room->own_seat != NO_SEAT && !room->seats[room->own_seat].is_ready &&
            client_is_settled(client) && (room->phase == PHASE_LOBBY || room->phase == PHASE_RESULTS)) {
            client_set_ready(client, true);
        }
    }
    arcade_run(party->arcade, 0.5);
}

#define keen_until(party, seconds, condition)                                           \
    for (double last_ = (party)->arcade->now + (seconds); !(condition); be_keen(party)) \
    require((party)->arcade->now < last_, "still not so after %d s: %s", (int)(seconds), #condition)

static void finish_heat(const party *party) {
    keen_until(party, 200, !cup_seated_heat(record_at(party)));
}

static void play_out(const party *party) {
    finish_heat(party);
    while (cup_is_running(cup_at(party))) {
        seat_next(party);
        finish_heat(party);
    }
}

static uint32_t heats_of(const stored_cup *cup, uint32_t entry, uint32_t round) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < cup->heat_count; i++) {
        count += cup->heats[i].round == round && heat_slot_of(&cup->heats[i], entry);
    }
    return count;
}

static uint32_t stored_matches(const party *party) {
    stored_match matches[64];
    size_t count = 0;
    assert_granted(store_list_matches(party->arcade->reader, 0, matches, COUNT_OF(matches), &count, &why));
    return (uint32_t)count;
}

static void kill_and_restart(const party *party) {
    arcade_kill_server(party->arcade);
    arcade_start_server(party->arcade);
}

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

static uint32_t count_done(const stored_cup *cup) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < cup->heat_count; i++) {
        count += cup->heats[i].is_done;
    }
    return count;
}

TEST(a_kill_on_any_tick_after_a_result_keeps_both_it_and_the_heat_or_neither) {
    party party = start_cup(2, 2, CUP_MAX_ROUNDS);
    for (uint64_t ticks = 0; ticks < 4; ticks++) {
        if (!cup_seated_heat(record_at(&party))) {
            seat_next(&party);
        }
        keen_until(&party, 20, room_at(&party)->phase == PHASE_PLAYING);
        arcade_await(party.arcade, 60, room_at(&party)->phase == PHASE_RESULTS);
        uint64_t ended = venue_at(&party)->tick;
        arcade_await(party.arcade, 1, venue_at(&party)->tick == ended + ticks);
        kill_and_restart(&party);
        assert_int_equal(count_done(record_at(&party)), stored_matches(&party));
    }
    assert_between(stored_matches(&party), 1, 3); /* so both cases were met */
    arcade_close(party.arcade);
}

static void require_sound(const party *party) {
    const stored_cup *cup = record_at(party);
    for (uint32_t entry = 0; entry < cup->entry_count; entry++) {
        for (uint32_t round = 0; round <= cup->rounds; round++) {
            assert_true(heats_of(cup, entry, round) <= 1);
        }
        for (uint32_t other = 0; other < entry; other++) {
            assert_int_not_equal(cup->entries[entry].place, cup->entries[other].place);
        }
    }
    const cup_heat *seated = cup_seated_heat(cup);
    for (uint32_t i = 0; seated && !heats_is_on(venue_at(party), cup, seated) && i < seated->slot_count;
         i++) {
        const station *station = station_at(party, seated->slots[i].station);
        assert_int_equal(station->record.guest, lineup_guest(venue_at(party), cup, seated->slots[i].entry));
        assert_ptr_equal(stations_room(venue_at(party), station, NULL), room_at(party));
        assert_int_equal(seats_taken(room_at(party)), seated->slot_count);
    }
}

static void require_kill_loses_nothing(const party *party) {
    acknowledge(party);
    const stored_cup before = *record_at(party);
    kill_and_restart(party);
    const stored_cup *after = record_at(party);
    assert_int_equal(after->heat_count, before.heat_count);
    assert_int_equal(after->finished_at, before.finished_at);
    for (uint32_t i = 0; i < before.entry_count; i++) {
        assert_int_equal(after->entries[i].place, before.entries[i].place);
        assert_int_equal(after->entries[i].points, before.entries[i].points);
        assert_int_equal(after->entries[i].left_turn, before.entries[i].left_turn);
    }
}

/* Whether each is granted is the cup's to say. */
static void meddle(const party *party, rng *rng) {
    venue *venue = venue_at(party);
    cup *cup = cup_at(party);
    uint32_t guest = 1 + rng_next(rng) % 6, index = rng_next(rng) % party->station_count;
    reason why;
    switch (rng_next(rng) % 12) {
    case 0:
        cups_withdraw_guest(venue, cup, guest, &why);
        break;
    case 1:
        cups_add_guest(venue, cup, guest, &why);
        break;
    case 2:
        cups_remove_station(venue, cup, station_at(party, index + 1), &why);
        break;
    case 3:
        cups_add_station(venue, cup, station_at(party, index + 1), &why);
        break;
    case 4:
        cups_take_back(venue, cup, cup->record.last_heat_number - index % 2, &why);
        break;
    case 5:
        party->headsets[index]->wifi.is_cut ^= true;
        break;
    case 6:
        client_leave(party->headsets[index]->client);
        break;
    case 7:
        control_abort(room_at(party), &why);
        break;
    case 8:
        require_kill_loses_nothing(party);
        break;
    default:
        heats_seat_next(venue, cup, &why);
    }
}

static void run_meddled_cup(cup_format format) {
    const char *seed = getenv("SEED");
    rng rng = rng_seeded(seed ? strtoull(seed, NULL, 10) : 1);
    party party = gather(3);
    cup_def def = def_for(&party, 5, format == CUP_BRACKET ? 0 : 2);
    def.cup.format = format;
    def.sets_format = true;
    start(&party, def);
    add_guest(&party);
    for (int step = 0; step < 60; step++) {
        meddle(&party, &rng);
        for (uint32_t halves = 1 + rng_next(&rng) % 12; halves > 0; halves--) {
            be_keen(&party);
        }
        arcade_await(party.arcade, 1, venue_at(&party)->tick % 60 == 0);
        heats_update(venue_at(&party));
        require_sound(&party);
    }
    for (uint32_t i = 0; i < party.station_count; i++) {
        party.headsets[i]->wifi.is_cut = false;
        cups_add_station(venue_at(&party), cup_at(&party), station_at(&party, i + 1), &(reason){0});
    }
    play_out(&party);
    require_sound(&party);
    keen_until(&party, 12, seats_taken(room_at(&party)) == 0);
    arcade_close(party.arcade);
}

TEST(heats_come_to_an_end_whatever_is_done_to_them) {
    run_meddled_cup(CUP_HEATS);
}

TEST(a_bracket_comes_to_an_end_whatever_is_done_to_it) {
    run_meddled_cup(CUP_BRACKET);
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
        scratch_test(a_cup_takes_no_guest_off_the_headset_of_another_booking),
        scratch_test(a_heat_waits_for_a_guest_who_is_racing_on_their_partys_other_headset),
        scratch_test(a_cup_takes_no_headset_from_a_guest_who_is_racing_and_is_not_in_it),
        scratch_test(a_namesake_of_a_booked_guest_has_no_claim_to_their_headset),
        scratch_test(a_knockout_alone_earns_the_average_even_after_a_kill),
        scratch_test(a_spare_that_a_booking_swaps_in_takes_over_in_the_middle_of_a_heat),
        scratch_test(a_cup_plays_in_bookings_only_tells_each_headset_who_is_next_and_plays_nothing_else),
        scratch_test(a_heat_waits_for_a_guest_who_is_not_ready_and_is_run_again_after_a_stop),
        scratch_test(a_guest_whose_headset_is_flat_gets_a_spare_or_another_heat),
        scratch_test(a_late_guest_joins_the_seated_heat_and_one_who_leaves_gives_up_the_final),
        scratch_test(a_cup_follows_its_rooms_new_name_and_says_when_its_room_or_stations_have_gone),
        scratch_test(a_party_plays_on_when_its_booking_ends_and_no_other_can_take_its_headsets),
        scratch_test(a_kill_on_any_tick_after_a_result_keeps_both_it_and_the_heat_or_neither),
        scratch_test(heats_come_to_an_end_whatever_is_done_to_them),
        scratch_test(a_bracket_comes_to_an_end_whatever_is_done_to_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
