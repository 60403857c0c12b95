/* Running, coins, places, commands and computer players; and damaged worlds and states. */

#include "common/base/memory.h"
#include "proto/stored/world_codec.h"
#include "tests/support/check.h"
#include "tests/support/recorded_maze.h"
#include "tests/support/test_maze.h"

#define START(picture, seats, seed) start_in(picture, COUNT_OF(picture), seats, seed)

enum { FULL = MAZE_AXIS_LIMIT, SECOND = TICKS_PER_SECOND, ALL_SEATS = (1 << MAX_SEATS) - 1 };

static const char *const TURNING[] = {"0-.-.-.-.", "    |    ", "    .-.-o"};
static const char *const DUEL[] = {"o-0-.-o-.-1-o"};

static test_maze start_in(const char *const *picture, int rows, uint32_t seats, uint32_t seed) {
    maze_design design = maze_of_picture(picture, rows);
    reason why;
    game_world *world = maze_world_create(&design, &why);
    require(world, "%s", why.text);
    return test_maze_start(world, seats, seed);
}

static void push(test_maze *match, int seat, int east, int south) {
    match->frame.inputs[seat] = (game_input){.axes = {(int16_t)east, (int16_t)south}};
}

static void command(test_maze *match, game_command_kind kind, int seat) {
    match->frame.commands[match->frame.command_count++] =
        (game_command){.kind = (uint8_t)kind, .seat = (uint8_t)seat};
    test_maze_run(match, 1);
}

/* Both run for the middle coin of DUEL, and one starts a little nearer. Returns who gets it. */
static int duel(test_maze *match, int favoured, int32_t head_start) {
    for (int seat = 0; seat < 2; seat++) {
        int way = match->state.runners[seat].east < 3 * MAZE_CELL ? 1 : -1;
        match->state.runners[seat].east += seat == favoured ? way * head_start : 0;
        push(match, seat, way * FULL, 0);
    }
    while (match->state.owners[1] == MAZE_NOBODY) {
        test_maze_run(match, 1);
    }
    return match->state.owners[1];
}

TEST(a_runner_stops_at_a_wall_and_one_push_is_one_bump) {
    test_maze match = START(TURNING, 1, 1);
    const maze_runner *runner = &match.state.runners[0];
    push(&match, 0, FULL, 0);
    test_maze_run(&match, SECOND);
    assert_between(runner->east, 3.3 * MAZE_CELL, 3.52 * MAZE_CELL);
    test_maze_run(&match, 2 * SECOND);
    assert_int_equal(runner->east, 4 * MAZE_CELL);
    assert_int_equal(runner->bumps, 1);
    push(&match, 0, 0, 0);
    test_maze_run(&match, 1);
    push(&match, 0, 0, FULL);
    test_maze_run(&match, SECOND);
    assert_int_equal(runner->south, 0);
    assert_int_equal(runner->bumps, 2);
    assert_near(maze_game.pose(match.world, (game_state *)&match.state, 0).forward.z, 1, 0.001);
    free(match.world);
}

TEST(a_turning_is_taken_from_anywhere_in_its_cell_and_no_further) {
    for (int offset = -6; offset <= 6; offset++) {
        test_maze match = START(TURNING, 1, 1);
        match.state.runners[0].east = 2 * MAZE_CELL + offset * MAZE_CELL / 11;
        push(&match, 0, 0, FULL);
        test_maze_run(&match, SECOND);
        assert_int_equal(match.state.runners[0].south, abs(offset) < 6 ? MAZE_CELL : 0);
        free(match.world);
    }
}

TEST(two_keys_held_take_the_next_turning_and_run_on) {
    test_maze match = START(TURNING, 1, 1);
    push(&match, 0, 45, 45);
    test_maze_finish(&match);
    game_standing standing = test_maze_standing(&match, 0);
    assert_true(standing.finished && standing.contacts == 0);
    assert_near(standing.time_us, 1.36e6, 0.03e6);
    assert_int_equal(standing.best_us, standing.time_us);
    free(match.world);
}

TEST(no_input_is_quicker_than_a_full_stick_or_moves_before_the_signal) {
    test_maze match = START(TURNING, 1, 1);
    match.state.tick = 0;
    push(&match, 0, INT16_MAX, INT16_MIN);
    test_maze_run(&match, MAZE_COUNTDOWN_TICKS);
    assert_int_equal(match.state.runners[0].east, 0);
    test_maze_run(&match, SECOND);
    assert_between(match.state.runners[0].east, MAZE_CELL, SECOND * MAZE_DEFAULT_TUNING.top_speed);
    free(match.world);
}

TEST(a_coin_goes_to_whoever_reached_it_first_within_one_tick) {
    for (uint32_t seed = 0; seed < 8; seed++) {
        test_maze match = START(DUEL, 3, seed);
        int favoured = (int)seed % 2;
        assert_int_equal(duel(&match, favoured, 1), favoured);
        assert_true(maze_runner_offset(&match.state.runners[!favoured]).distance <=
                    MAZE_DEFAULT_TUNING.reach);
        test_maze_run(&match, 10);
        assert_int_equal(test_maze_standing(&match, !favoured).score, 0);
        free(match.world);
    }
}

TEST(a_dead_heat_goes_to_whoever_is_behind_and_otherwise_favours_no_seat) {
    int wins = 0;
    for (uint32_t seed = 0; seed < 100; seed++) {
        test_maze match = START(DUEL, 3, seed);
        test_maze ahead = match;
        wins += duel(&match, 0, 0);
        ahead.state.owners[0] = (uint8_t)(seed % 2);
        ahead.state.coins_left--;
        assert_int_equal(duel(&ahead, 0, 0), 1 - seed % 2);
        free(match.world);
    }
    assert_between(wins, 35, 65);
}

TEST(the_most_coins_win_and_a_shared_time_is_no_record) {
    test_maze match = START(DUEL, 3, 1);
    duel(&match, 1, 1);
    test_maze_finish(&match);
    game_standing first = test_maze_standing(&match, 1);
    game_standing second = test_maze_standing(&match, 0);
    assert_true(first.place == 1 && first.score == 2 && second.place == 2 && second.score == 1);
    assert_true(first.finished && second.finished && first.time_us > 0);
    assert_true(first.best_us == 0 && second.best_us == 0);
    assert_int_equal(test_maze_standing(&match, 2).place, 0);
    free(match.world);
}

TEST(a_pause_stops_the_runners_and_the_clock) {
    test_maze match = START(TURNING, 1, 1);
    push(&match, 0, FULL, 0);
    command(&match, COMMAND_PAUSE, 0);
    maze_state paused = match.state;
    test_maze_run(&match, SECOND);
    assert_memory_equal(&match.state, &paused, sizeof paused);
    command(&match, COMMAND_RESUME, 0);
    assert_true(match.state.runners[0].east > 0 && match.state.tick == paused.tick + 1);
    free(match.world);
}

TEST(a_dropped_runner_waits_with_its_coins_and_one_who_leaves_comes_last) {
    test_maze match = START(DUEL, 3, 1);
    duel(&match, 0, 1);
    command(&match, COMMAND_DROP, 0);
    int32_t east = match.state.runners[0].east;
    push(&match, 1, 0, 0);
    test_maze_run(&match, SECOND);
    assert_int_equal(match.state.runners[0].east, east);
    assert_int_equal(test_maze_standing(&match, 0).place, 1);
    command(&match, COMMAND_JOIN, 0);
    assert_int_not_equal(match.state.runners[0].east, east);
    command(&match, COMMAND_LEAVE, 0);
    command(&match, COMMAND_JOIN, 0);
    assert_int_equal(test_maze_standing(&match, 0).place, 2);
    command(&match, COMMAND_LEAVE, 1);
    assert_int_equal(maze_game.stage(match.world, (game_state *)&match.state), STAGE_OVER);
    assert_false(test_maze_standing(&match, 1).finished);
    free(match.world);
}

TEST(a_match_that_nobody_finishes_ends_at_the_time_limit) {
    test_maze match = START(TURNING, 1, 1);
    test_maze_finish(&match);
    assert_near(maze_seconds(&match.state), MAZE_DEFAULT_TUNING.seconds, 0.01);
    game_standing standing = test_maze_standing(&match, 0);
    assert_true(!standing.finished && standing.time_us == 0 && standing.best_us == 0);
    free(match.world);
}

TEST(every_skill_collects_every_coin_and_each_is_quicker_than_the_last) {
    for (uint32_t seed = 0; seed < 2 * MAZE_DIFFICULTY_COUNT; seed++) {
        game_world *world = sample_maze(seed % MAZE_DIFFICULTY_COUNT, seed);
        uint64_t slower_us = UINT64_MAX;
        for (game_skill skill = 0; skill < SKILL_COUNT; skill++) {
            test_maze match = test_maze_start(world, 1, seed);
            match.piloted = 1;
            match.pilots[0].skill = skill;
            test_maze_finish(&match);
            game_standing standing = test_maze_standing(&match, 0);
            assert_int_equal(standing.score, maze_design_of(world)->coin_count);
            assert_between(standing.time_us, 1, slower_us);
            slower_us = standing.time_us;
        }
        free(world);
    }
}

TEST(a_full_field_shares_every_coin_and_has_every_place_once) {
    test_maze match = test_maze_start(sample_maze(MAZE_HARD, 1), ALL_SEATS, 1);
    match.piloted = ALL_SEATS;
    test_maze_finish(&match);
    uint32_t coins = 0;
    uint32_t places = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        coins += test_maze_standing(&match, seat).score;
        places |= 1U << (test_maze_standing(&match, seat).place - 1);
    }
    assert_int_equal(coins, maze_design_of(match.world)->coin_count);
    assert_int_equal(places, ALL_SEATS);
    free(match.world);
}

/* Calls all that a client would, under the sanitizers. */
static void exercise(test_maze *match) {
    match->piloted = ALL_SEATS;
    test_maze_run(match, 20);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        assert_true(vec3_is_finite(maze_game.pose(match->world, (game_state *)&match->state, seat).position));
        assert_between(test_maze_standing(match, seat).place, 0, MAX_SEATS);
    }
}

TEST(a_state_with_any_bit_changed_is_refused_or_safe) {
    test_maze match = test_maze_start(sample_maze(MAZE_EASY, 1), 0x3F, 1);
    match.piloted = 0x3F;
    test_maze_run(&match, 2 * SECOND);
    int refused = 0;
    for (size_t bit = 0; bit < 8 * sizeof match.state; bit++) {
        test_maze damaged = match;
        ((uint8_t *)&damaged.state)[bit / 8] ^= (uint8_t)(1U << bit % 8);
        if (maze_game.state_is_sound(match.world, (game_state *)&damaged.state)) {
            exercise(&damaged);
        } else {
            refused++;
        }
    }
    assert_between(refused, 4 * sizeof match.state, 7 * sizeof match.state);
    free(match.world);
}

TEST(a_world_survives_its_bytes_and_any_damage_is_refused_or_safe) {
    game_world *world = sample_maze(MAZE_EASY, 1);
    buffer bytes = {0};
    world_encode(&maze_game, world, &bytes);
    const game *game = NULL;
    reason why;
    game_world *copy = world_decode(bytes.data, bytes.size, &game, &why);
    assert_memory_equal(copy, world, sizeof(maze_world));
    free(copy);
    for (size_t bit = 0; bit < 8 * bytes.size; bit++) {
        assert_null(world_decode(bytes.data, bit / 8, &game, &why));
        bytes.data[bit / 8] ^= (uint8_t)(1U << bit % 8);
        copy = world_decode(bytes.data, bytes.size, &game, &why);
        bytes.data[bit / 8] ^= (uint8_t)(1U << bit % 8);
        if (copy) {
            test_maze match = test_maze_start(copy, ALL_SEATS, 1);
            exercise(&match);
            free(copy);
        }
    }
    buffer_free(&bytes);
    free(world);
}

TEST(a_world_with_a_loop_or_a_coin_out_of_reach_is_refused) {
    const char *const loop[] = {"0-.  ", "| |  ", ".-o  "};
    const char *const island[] = {"0-. .", "| | |", ".-. o"};
    const char *const walled_in[] = {"0-. o"};
    maze_design design = maze_of_picture(loop, COUNT_OF(loop));
    assert_denied(maze_world_create(&design, &why), "exactly one route");
    design = maze_of_picture(island, COUNT_OF(island));
    assert_denied(maze_world_create(&design, &why), "exactly one route");
    design = maze_of_picture(walled_in, COUNT_OF(walled_in));
    assert_denied(maze_world_create(&design, &why), "not on open cells");
}

TEST(the_recorded_maze_has_its_pinned_hash) {
    assert_granted(recorded_maze_check(&why));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_runner_stops_at_a_wall_and_one_push_is_one_bump),
        cmocka_unit_test(a_turning_is_taken_from_anywhere_in_its_cell_and_no_further),
        cmocka_unit_test(two_keys_held_take_the_next_turning_and_run_on),
        cmocka_unit_test(no_input_is_quicker_than_a_full_stick_or_moves_before_the_signal),
        cmocka_unit_test(a_coin_goes_to_whoever_reached_it_first_within_one_tick),
        cmocka_unit_test(a_dead_heat_goes_to_whoever_is_behind_and_otherwise_favours_no_seat),
        cmocka_unit_test(the_most_coins_win_and_a_shared_time_is_no_record),
        cmocka_unit_test(a_pause_stops_the_runners_and_the_clock),
        cmocka_unit_test(a_dropped_runner_waits_with_its_coins_and_one_who_leaves_comes_last),
        cmocka_unit_test(a_match_that_nobody_finishes_ends_at_the_time_limit),
        cmocka_unit_test(every_skill_collects_every_coin_and_each_is_quicker_than_the_last),
        cmocka_unit_test(a_full_field_shares_every_coin_and_has_every_place_once),
        cmocka_unit_test(a_state_with_any_bit_changed_is_refused_or_safe),
        cmocka_unit_test(a_world_survives_its_bytes_and_any_damage_is_refused_or_safe),
        cmocka_unit_test(a_world_with_a_loop_or_a_coin_out_of_reach_is_refused),
        cmocka_unit_test(the_recorded_maze_has_its_pinned_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
