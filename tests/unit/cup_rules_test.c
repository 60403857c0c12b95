#include "server/store/cups/stored_leagues.h"
#include "server/venue/cups/rules/bracket.h"
#include "server/venue/cups/rules/schedule.h"
#include "server/venue/cups/rules/table.h"
#include "tests/support/check.h"

static stored_cup cup_of(cup_format format, uint32_t guests, uint32_t rounds, uint32_t finalists) {
    stored_cup cup = {
        .format = format, .rounds = rounds, .finalists = finalists, .entry_count = guests, .stop_count = 1};
    table_update(&cup);
    return cup;
}

static cup_means means_of(uint32_t stations) {
    return (cup_means){.stations = stations, .seats = {8, 8, 8, 8}};
}

static int by_time(const void *a, const void *b) {
    return heat_result_compare(&((const heat_slot *)a)->result, &((const heat_slot *)b)->result);
}

/* The later an entry, the quicker it is, so that no order of entry can pass for a result. */
static void finish(stored_cup *cup, cup_heat *heat) {
    for (heat_slot *slot = heat->slots; slot < heat->slots + heat->slot_count; slot++) {
        slot->result = (heat_result){.finished = true, .score = 3, .time_us = 1000 - slot->entry};
    }
    qsort(heat->slots, heat->slot_count, sizeof *heat->slots, by_time);
    heat->is_done = true;
    table_update(cup);
}

static void play_draw(stored_cup *cup, const cup_means *means) {
    cup_draw draw = schedule_draw(cup, means);
    assert_true(draw.count > 0);
    for (uint32_t i = 0; i < draw.count; i++) {
        finish(cup, schedule_add(cup, means, &draw.heats[i]));
    }
}

static uint32_t play_out(stored_cup *cup, const cup_means *means) {
    uint32_t draws = 0;
    for (; !schedule_is_over(cup); draws++) {
        play_draw(cup, means);
    }
    return draws;
}

/* The entries in the order of finishing, a second apart from `seconds`, ending with -1. */
static void record(stored_cup *cup, uint32_t round, uint64_t seconds, const int *order) {
    cup_heat heat = {.round = round, .is_done = true};
    for (; *order >= 0; order++) {
        heat.slots[heat.slot_count++] =
            (heat_slot){.entry = (uint32_t)*order, .result = {true, 3, 1000000 * seconds++}};
    }
    const cup_means means = means_of(8);
    schedule_add(cup, &means, &heat);
    table_update(cup);
}

#define RECORD(cup, round, seconds, ...) record(cup, round, seconds, (const int[]){__VA_ARGS__, -1})

static void require_places_are_whole(const stored_cup *cup) {
    uint64_t seen = 0;
    for (uint32_t i = 0; i < cup->entry_count; i++) {
        assert_between(cup->entries[i].place, 1, cup->entry_count);
        seen |= (uint64_t)1 << (cup->entries[i].place - 1);
    }
    assert_int_equal(__builtin_popcountll(seen), cup->entry_count);
}

static void require_round_is_even(const stored_cup *cup, uint32_t round, uint32_t capacity) {
    uint32_t smallest = UINT32_MAX, largest = 0, heats = 0, played[CUP_MAX_GUESTS] = {0};
    for (const cup_heat *heat = cup->heats; heat < cup->heats + cup->heat_count; heat++) {
        for (uint32_t i = 0; heat->round == round && i < heat->slot_count; i++) {
            played[heat->slots[i].entry]++;
            heats += i == 0;
            smallest = heat->slot_count < smallest ? heat->slot_count : smallest;
            largest = heat->slot_count > largest ? heat->slot_count : largest;
        }
    }
    assert_int_equal(heats, (cup->entry_count + capacity - 1) / capacity);
    assert_between(largest, smallest, smallest + 1);
    for (uint32_t i = 0; i < cup->entry_count; i++) {
        assert_int_equal(played[i], 1);
    }
}

TEST(any_group_on_any_headsets_races_equally_often_in_even_heats_and_the_quickest_wins) {
    for (uint32_t guests = 2; guests <= CUP_MAX_GUESTS; guests += guests < 20 ? 1 : 11) {
        for (uint32_t stations = 1; stations <= 9; stations++) {
            const cup_means means = means_of(stations);
            stored_cup cup = cup_of(CUP_HEATS, guests, 3, 0);
            cup.finalists = schedule_usual_finalists(&cup, &means);
            uint32_t foreseen = schedule_draws_left(&cup, &means);
            assert_int_equal(play_out(&cup, &means), foreseen);
            for (uint32_t round = 0; round < cup.rounds; round++) {
                require_round_is_even(&cup, round, stations < 8 ? stations : 8);
            }
            assert_int_equal(cup_final_is_drawn(&cup), stations > 1);
            require_places_are_whole(&cup);
            assert_int_equal(cup.entries[guests - 1].place, 1);
            stored_cup_free(&cup);
        }
    }
}

static uint32_t meetings(const stored_cup *cup, uint32_t a, uint32_t b) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < cup->heat_count; i++) {
        count += heat_slot_of(&cup->heats[i], a) && heat_slot_of(&cup->heats[i], b);
    }
    return count;
}

TEST(guests_meet_new_rivals_in_each_round) {
    const cup_means four = means_of(4), eight = means_of(8);
    stored_cup square = cup_of(CUP_GRAND_PRIX, 16, 3, 0), party = cup_of(CUP_GRAND_PRIX, 12, 3, 0);
    play_out(&square, &four);
    play_out(&party, &eight);
    for (uint32_t a = 0; a < 16; a++) {
        uint32_t met = 0;
        for (uint32_t b = 0; b < 16; b++) {
            assert_true(a == b || meetings(&square, a, b) <= 1);
            met += a != b && meetings(&party, a, b) > 0;
        }
        assert_true(a >= 12 || met >= 9);
    }
    stored_cup_free(&square);
    stored_cup_free(&party);
}

TEST(the_heat_that_is_announced_during_one_is_the_heat_that_follows) {
    const cup_means means = means_of(5);
    stored_cup cup = cup_of(CUP_HEATS, 13, 2, 5);
    for (int heat = 1; heat <= 6; heat++) {
        cup_draw draw = schedule_draw(&cup, &means);
        cup_heat *seated = schedule_add(&cup, &means, &draw.heats[0]);
        cup_draw announced = schedule_draw(&cup, &means);
        finish(&cup, seated);
        cup_draw next = schedule_draw(&cup, &means);
        assert_int_equal(announced.count, heat < 6); /* the last decides who is in the final */
        for (uint32_t i = 0; i < announced.heats[0].slot_count; i++) {
            assert_int_equal(announced.heats[0].slots[i].entry, next.heats[0].slots[i].entry);
        }
    }
    assert_string_equal(schedule_title(&cup, &means, &cup.heats[4]).text, "Round 2, heat 2");
    stored_cup_free(&cup);
}

TEST(a_tie_on_points_goes_to_the_best_places_then_the_latest_round_then_the_time) {
    stored_cup cup = cup_of(CUP_GRAND_PRIX, 3, 2, 0);
    RECORD(&cup, 0, 30, 0, 1, 2);
    RECORD(&cup, 1, 30, 2, 1, 0);
    assert_int_equal(cup.entries[0].points, cup.entries[1].points);
    assert_int_equal(cup.entries[2].place, 1);
    assert_int_equal(cup.entries[2].tie_break, TIE_LATEST_ROUND);
    assert_int_equal(cup.entries[0].place, 2);
    assert_int_equal(cup.entries[0].tie_break, TIE_BEST_PLACES);
    stored_cup_free(&cup);

    cup = cup_of(CUP_GRAND_PRIX, 4, 1, 0);
    RECORD(&cup, 0, 40, 0, 1);
    RECORD(&cup, 0, 30, 2, 3);
    assert_int_equal(cup.entries[2].place, 1);
    assert_int_equal(cup.entries[2].tie_break, TIE_RESULT);
    stored_cup_free(&cup);
}

TEST(racing_alone_earns_the_place_that_the_time_would_have_had) {
    stored_cup cup = cup_of(CUP_GRAND_PRIX, 5, 1, 0);
    RECORD(&cup, 0, 30, 0, 1, 2, 3);
    RECORD(&cup, 0, 32, 4);
    assert_int_equal(cup.heats[1].slots[0].place, 4);
    assert_int_equal(cup.entries[4].points, 5);
    stored_cup_free(&cup);

    const cup_means one = means_of(1);
    cup = cup_of(CUP_GRAND_PRIX, 11, 1, 0);
    play_out(&cup, &one);
    for (uint32_t i = 0; i < 11; i++) {
        assert_int_equal(cup.entries[i].place, 11 - i);
    }
    stored_cup_free(&cup);
}

/* A maze's 60 coins, shared among the entries from `first` on, of whom the earlier get more. */
static void hunt(stored_cup *cup, uint32_t round, uint32_t first, uint32_t count, uint64_t seconds) {
    cup_heat heat = {.round = round, .is_done = true, .is_contested = true, .slot_count = count};
    for (uint32_t i = 0; i < count; i++) {
        heat.slots[i] = (heat_slot){.entry = first + i, .result = {true, 60 / count - i, 1000000 * seconds}};
    }
    const cup_means means = means_of(8);
    schedule_add(cup, &means, &heat);
    table_update(cup);
}

TEST(taking_every_coin_alone_earns_the_average_of_those_who_had_to_share) {
    const uint32_t averages[] = {[2] = 9, 8, 7, 7, 6, 5, 5};
    for (uint32_t size = 2; size <= MAX_SEATS; size++) {
        stored_cup cup = cup_of(CUP_GRAND_PRIX, size + 1, 1, 0);
        hunt(&cup, 0, size, 1, 90);
        hunt(&cup, 0, 0, size, 30);
        assert_int_equal(cup.entries[size].points, averages[size]);
        assert_int_equal(cup.entries[0].place, 1);

        cup.heats[0].slots[0].result = (heat_result){0};
        table_update(&cup);
        assert_int_equal(cup.heats[0].slots[0].place, size);
        assert_int_equal(cup.entries[size].points, cup.entries[size - 1].points);
        stored_cup_free(&cup);
    }
}

TEST(those_who_hunted_alone_are_ranked_by_time_among_themselves) {
    stored_cup cup = cup_of(CUP_GRAND_PRIX, 6, 1, 0);
    hunt(&cup, 0, 4, 1, 90);
    hunt(&cup, 0, 5, 1, 80);
    assert_true(cup.entries[5].points == 10 && cup.entries[4].points == 8);
    hunt(&cup, 0, 0, 4, 30);
    assert_true(cup.entries[5].points == 9 && cup.entries[4].points == 6);
    stored_cup_free(&cup);
}

TEST(a_smaller_hunt_has_more_coins_each_which_wins_no_tie_and_no_final) {
    stored_cup cup = cup_of(CUP_HEATS, 5, 1, 5);
    hunt(&cup, 0, 0, 2, 30);
    hunt(&cup, 0, 2, 3, 30);
    assert_int_equal(cup.entries[2].place, 1);
    assert_int_equal(cup.entries[2].tie_break, TIE_LARGER_HEAT);
    hunt(&cup, 1, 0, 1, 90);
    hunt(&cup, 1, 1, 4, 30);
    assert_true(cup.entries[1].place == 1 && cup.entries[0].place == 5);
    stored_cup_free(&cup);
}

TEST(the_final_outranks_the_points_and_a_finalist_who_missed_it_is_owed_a_run) {
    const cup_means means = means_of(8);
    stored_cup cup = cup_of(CUP_HEATS, 5, 1, 3);
    RECORD(&cup, 0, 30, 0, 1, 2, 3, 4);
    cup_withdraw(&cup, 1);
    RECORD(&cup, 1, 30, 3, 0);
    cup_draw owed = schedule_draw(&cup, &means);
    assert_int_equal(owed.heats[0].slot_count, 1);
    assert_int_equal(owed.heats[0].slots[0].entry, 2);
    RECORD(&cup, 1, 30, 2);
    assert_true(schedule_is_over(&cup));
    const uint32_t places[] = {3, 4, 2, 1, 5}, worth[] = {15, 12, 18, 25, 10};
    for (uint32_t i = 0; i < 5; i++) {
        assert_int_equal(cup.entries[i].place, places[i]);
        assert_int_equal(league_points(&cup, i), worth[i]);
    }
    stored_cup_free(&cup);
}

TEST(rounds_fit_the_time_and_there_is_always_one) {
    const cup_means means = means_of(8);
    const stored_cup cup = cup_of(CUP_HEATS, 12, 0, 8);
    assert_int_equal(schedule_fit_rounds(&cup, &means, 0, 5), 1);
    assert_int_equal(schedule_fit_rounds(&cup, &means, 6, 5), 2);
    assert_int_equal(schedule_fit_rounds(&cup, &means, 7, 5), 3);
    assert_int_equal(schedule_fit_rounds(&cup, &means, 99, 5), 5);
}

static void require_byes_go_to_the_first_seeds(const stored_cup *cup) {
    bracket bracket = bracket_of(cup);
    int byes = (int)(bracket.tie_count + 1 - cup->entry_count), seen = 0;
    for (const bracket_tie *tie = bracket.ties; tie < bracket.ties + bracket.tie_count; tie++) {
        seen += tie->sides[1] == BRACKET_BYE;
        assert_true(tie->sides[1] != BRACKET_BYE || (tie->round == 0 && tie->sides[0] < byes));
    }
    assert_int_equal(seen, byes);
}

TEST(a_bracket_of_any_size_takes_one_match_less_than_its_guests_on_any_courts) {
    for (uint32_t guests = 2; guests <= CUP_MAX_GUESTS; guests++) {
        const cup_means means = means_of(2 + guests % 7);
        stored_cup cup = cup_of(CUP_BRACKET, guests, 0, 0);
        cup.stop_count = 1 + guests % 4;
        require_byes_go_to_the_first_seeds(&cup);
        play_out(&cup, &means);
        assert_int_equal(cup.heat_count, guests - 1);
        assert_true(bracket_is_consistent(&cup));
        require_places_are_whole(&cup);
        const cup_heat *final = &cup.heats[cup.heat_count - 1];
        assert_string_equal(schedule_title(&cup, &means, final).text, "Final");
        assert_int_equal(final->slots[0].entry, guests - 1);
        assert_int_equal(cup.entries[final->slots[0].entry].place, 1);
        assert_int_equal(cup.entries[final->slots[1].entry].place, 2);
        stored_cup_free(&cup);
    }
}

TEST(eight_on_two_courts_are_seated_four_times) {
    const cup_means means = means_of(8);
    stored_cup cup = cup_of(CUP_BRACKET, 8, 0, 0);
    cup.stop_count = 2;
    assert_int_equal(schedule_draws_left(&cup, &means), 4);
    assert_int_equal(play_out(&cup, &means), 4);
    assert_non_null(heat_slot_of(&cup.heats[0], 0));
    assert_non_null(heat_slot_of(&cup.heats[0], 7));
    stored_cup_free(&cup);
}

TEST(a_walkover_stands_when_its_winner_leaves_too) {
    stored_cup cup = cup_of(CUP_BRACKET, 4, 0, 0);
    cup_withdraw(&cup, 0);
    RECORD(&cup, 0, 30, 1, 2);
    RECORD(&cup, 1, 30, 1, 3);
    cup_withdraw(&cup, 3);
    table_update(&cup);
    assert_true(bracket_is_consistent(&cup) && schedule_is_over(&cup));
    assert_int_equal(cup.entries[3].place, 2);
    assert_int_equal(cup.entries[0].place, 4);
    assert_int_equal(league_points(&cup, 0), 0);
    stored_cup_free(&cup);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_group_on_any_headsets_races_equally_often_in_even_heats_and_the_quickest_wins),
        cmocka_unit_test(guests_meet_new_rivals_in_each_round),
        cmocka_unit_test(the_heat_that_is_announced_during_one_is_the_heat_that_follows),
        cmocka_unit_test(a_tie_on_points_goes_to_the_best_places_then_the_latest_round_then_the_time),
        cmocka_unit_test(racing_alone_earns_the_place_that_the_time_would_have_had),
        cmocka_unit_test(taking_every_coin_alone_earns_the_average_of_those_who_had_to_share),
        cmocka_unit_test(those_who_hunted_alone_are_ranked_by_time_among_themselves),
        cmocka_unit_test(a_smaller_hunt_has_more_coins_each_which_wins_no_tie_and_no_final),
        cmocka_unit_test(the_final_outranks_the_points_and_a_finalist_who_missed_it_is_owed_a_run),
        cmocka_unit_test(rounds_fit_the_time_and_there_is_always_one),
        cmocka_unit_test(a_bracket_of_any_size_takes_one_match_less_than_its_guests_on_any_courts),
        cmocka_unit_test(eight_on_two_courts_are_seated_four_times),
        cmocka_unit_test(a_walkover_stands_when_its_winner_leaves_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
