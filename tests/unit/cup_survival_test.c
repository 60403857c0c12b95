/* A cup through kills of the server, and through whatever is done to it at random. */

#include "server/room/control.h"
#include "server/room/seats.h"
#include "server/venue/cups/heats.h"
#include "tests/support/test_cup.h"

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

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_kill_on_any_tick_after_a_result_keeps_both_it_and_the_heat_or_neither),
        scratch_test(heats_come_to_an_end_whatever_is_done_to_them),
        scratch_test(a_bracket_comes_to_an_end_whatever_is_done_to_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
