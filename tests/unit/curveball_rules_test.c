#include "proto/stored/world_codec.h"
#include "tests/support/check.h"
#include "tests/support/recorded_curveball.h"
#include "tests/support/test_court.h"

static void send_past(test_court *match, int seat) {
    test_court_send(match, seat, (ball){{0.0f, 1.35f, -3.0f}, {0, 0, 10}, {0, 0, 0}});
}

static void concede(test_court *match, int seat) {
    send_past(match, seat);
    test_court_step(match, TICKS_PER_SECOND / 2);
}

static void command(test_court *match, game_command_kind kind, int seat) {
    match->frame.commands[match->frame.command_count++] = (game_command){(uint8_t)kind, (uint8_t)seat, 0};
    test_court_step(match, 1);
}

TEST(whoever_conceded_serves_and_the_first_to_five_wins) {
    test_court match = test_court_begin(BOTH_SEATS, 1);
    static const int losers[] = {0, 1, 1, 0, 1, 1};
    for (int i = 0; i < 6; i++) {
        concede(&match, losers[i]);
        test_court_step(&match, CURVEBALL_BREAK_TICKS);
        assert_int_equal(match.state.phase, POINT_SERVE);
        assert_between(court_to_seat(&match.court, losers[i], match.state.ball.position).z, -1, 0);
    }
    concede(&match, 1);
    assert_int_equal(match.state.phase, POINT_OVER);
    game_standing winner = test_court_standing(&match, 0);
    game_standing loser = test_court_standing(&match, 1);
    assert_true(winner.place == 1 && winner.score == 5 && winner.finished);
    assert_true(loser.place == 2 && loser.score == 2 && loser.finished);
}

TEST(a_touch_serves_but_a_paddle_that_was_already_there_does_not) {
    test_court match = test_court_begin(1, 1);
    vec3 ball = court_to_seat(&match.court, 0, match.state.ball.position);
    test_court_hold(&match, 0, ball, FORWARD);
    for (int tick = 0; tick < 10; tick++) {
        test_court_step_claiming(&match, 1);
    }
    assert_int_equal(match.state.phase, POINT_SERVE);
    for (int step = -20; step < 0 && match.state.phase == POINT_SERVE; step++) {
        test_court_hold(&match, 0, vec3_add_scaled(ball, 0.01f * (float)step, FORWARD), FORWARD);
        test_court_step_claiming(&match, 1);
    }
    assert_int_equal(match.state.phase, POINT_RALLY);
    assert_near(match.state.ball.velocity.z, -match.court.first_pace, 0.01);
}

TEST(a_ball_that_nobody_serves_serves_itself) {
    test_court match = test_court_begin(BOTH_SEATS, 1);
    uint32_t server = match.state.server;
    test_court_step(&match, CURVEBALL_SERVE_TICKS + 2 * TICKS_PER_SECOND + 30);
    assert_int_equal(match.state.players[server].score, 1);
}

TEST(a_rally_speeds_up_though_nobody_swings) {
    test_court match = test_court_begin(BOTH_SEATS, 1);
    send_past(&match, 0);
    test_court_hold(&match, 0, CHEST, FORWARD);
    test_court_hold(&match, 1, CHEST, FORWARD);
    for (int tick = 0; tick < 60 * TICKS_PER_SECOND && match.state.rally < 21; tick++) {
        test_court_step_claiming(&match, BOTH_SEATS);
    }
    assert_near(vec3_length(match.state.ball.velocity), match.court.first_pace + 20 * match.court.pace_step,
                0.01);
}

TEST(at_the_time_limit_the_rally_is_played_out_and_the_leader_wins) {
    test_court match = test_court_begin(BOTH_SEATS, 1);
    concede(&match, 0);
    concede(&match, 0);
    send_past(&match, 1);
    match.state.clock_ticks = curveball_limit_ticks(&match.court, &match.state);
    test_court_step(&match, 10);
    assert_int_equal(match.state.phase, POINT_RALLY);
    test_court_step(&match, TICKS_PER_SECOND);
    assert_int_equal(match.state.phase, POINT_OVER);
    assert_int_equal(test_court_standing(&match, 1).place, 1);
}

TEST(a_tie_at_the_time_limit_goes_to_the_next_goal) {
    test_court match = test_court_begin(BOTH_SEATS, 1);
    match.state.clock_ticks = curveball_limit_ticks(&match.court, &match.state);
    test_court_step(&match, TICKS_PER_SECOND);
    assert_int_equal(match.state.phase, POINT_SERVE);
    concede(&match, 0);
    assert_int_equal(match.state.phase, POINT_OVER);
    assert_int_equal(test_court_standing(&match, 1).place, 1);
}

TEST(only_a_blackout_of_over_250_ms_at_the_losing_end_replays_the_point) {
    for (int i = 0; i < 4; i++) {
        test_court match = test_court_begin(BOTH_SEATS, 1);
        send_past(&match, 0);
        match.frame.late_seats = i < 2 ? 1 : 2;
        test_court_step(&match, CLAIM_MAX_AGE + i % 2);
        match.frame.late_seats = 0;
        test_court_step(&match, TICKS_PER_SECOND / 2);
        assert_int_equal(match.state.phase, POINT_BREAK);
        assert_int_equal(match.state.players[0].replays, i == 1);
        assert_int_equal(match.state.players[1].score, i != 1);
    }
}

TEST(the_match_and_its_clock_wait_for_a_dropped_player_who_forfeits_after_two_minutes) {
    test_court match = test_court_begin(BOTH_SEATS, 1);
    concede(&match, 1);
    match.frame.late_seats = 1;
    test_court_step(&match, CURVEBALL_ABSENCE_TICKS);
    assert_int_equal(match.state.phase, POINT_BREAK);
    assert_between(match.state.clock_ticks, 0, TICKS_PER_SECOND);
    test_court_step(&match, TICKS_PER_SECOND);
    assert_int_equal(match.state.phase, POINT_OVER);
    assert_int_equal(test_court_standing(&match, 1).place, 1);
    assert_false(test_court_standing(&match, 0).finished);
}

TEST(leaving_loses_whatever_the_score) {
    test_court match = test_court_begin(BOTH_SEATS, 1);
    concede(&match, 1);
    command(&match, COMMAND_LEAVE, 0);
    assert_int_equal(match.state.phase, POINT_OVER);
    assert_int_equal(test_court_standing(&match, 0).place, 2);
}

TEST(a_pause_changes_nothing_and_its_rally_is_played_again) {
    test_court match = test_court_begin(BOTH_SEATS, 1);
    send_past(&match, 0);
    command(&match, COMMAND_PAUSE, 0);
    const curveball_state paused = match.state;
    test_court_step(&match, TICKS_PER_SECOND);
    assert_memory_equal(&match.state, &paused, sizeof paused);
    command(&match, COMMAND_RESUME, 0);
    test_court_step(&match, CURVEBALL_BREAK_TICKS);
    assert_int_equal(match.state.phase, POINT_SERVE);
    assert_int_equal(match.state.players[1].score, 0);
}

TEST(the_wall_returns_every_ball_and_its_target_scores_and_moves) {
    test_court match = test_court_begin(1, 1);
    match.state.target = (vec2){0.0f, 1.35f};
    send_past(&match, 0);
    test_court_hold(&match, 0, CHEST, FORWARD);
    for (int tick = 0; tick < 3 * TICKS_PER_SECOND; tick++) {
        test_court_step_claiming(&match, 1);
    }
    assert_between(match.state.rally, 2, 3);
    assert_int_equal(match.state.players[0].score, 1);
    assert_true(match.state.target.x != 0.0f);
}

enum { SEEDS = 10 };

static int wins_of(game_skill skill, game_skill against) {
    int wins = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        test_court match = test_court_begin(BOTH_SEATS, seed);
        int seat = (int)(seed % COURT_SEATS);
        match.pilots[seat].skill = skill;
        match.pilots[other_seat(seat)].skill = against;
        while (match.state.phase != POINT_OVER) {
            test_court_pilot(&match, BOTH_SEATS);
        }
        assert_between(match.state.tick, 20 * TICKS_PER_SECOND, 180 * TICKS_PER_SECOND);
        wins += test_court_standing(&match, seat).place == 1;
    }
    return wins;
}

TEST(each_level_beats_the_one_below_and_no_match_takes_three_minutes) {
    assert_between(wins_of(SKILL_CLUB, SKILL_NOVICE), 8, SEEDS);
    assert_between(wins_of(SKILL_ACE, SKILL_CLUB), 8, SEEDS);
    assert_between(wins_of(SKILL_ACE, SKILL_ACE), 1, SEEDS - 1);
}

/* Knows nothing of spin or walls, and never swings: one flat paddle drifts at 1.5 m/s toward where the ball
 * was a quarter of a second ago. */
static void play_as_beginner(test_court *match, vec3 *paddle) {
    vec3 seen = match->state.history[moment_index(&match->state, CLAIM_MAX_AGE)].ball.position;
    vec3 gap = vec3_sub(court_to_seat(&match->court, 0, seen), *paddle);
    gap.z = 0.0f;
    *paddle = vec3_add_scaled(*paddle, float_min(vec3_length(gap), 1.5f * TICK_SECONDS), vec3_unit(gap));
    test_court_hold(match, 0, *paddle, FORWARD);
    frame_add_claim(&match->frame, &curveball_game, (game_world *)&match->court, (game_state *)&match->state,
                    0);
}

static int beginner_wins_against(game_skill skill) {
    int wins = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        test_court match = test_court_begin(BOTH_SEATS, seed);
        match.pilots[1].skill = skill;
        for (vec3 paddle = {0.0f, 1.2f, -0.4f}; match.state.phase != POINT_OVER;
             test_court_pilot(&match, 2)) {
            play_as_beginner(&match, &paddle);
        }
        wins += test_court_standing(&match, 0).place == 1;
    }
    return wins;
}

TEST(a_beginner_beats_the_novice_and_not_the_ace) {
    assert_between(beginner_wins_against(SKILL_NOVICE), 6, SEEDS);
    assert_int_equal(beginner_wins_against(SKILL_ACE), 0);
}

TEST(the_computer_does_not_move_for_a_ball_until_a_person_could_have) {
    test_court match = test_court_begin(BOTH_SEATS, 1);
    match.pilots[0].skill = SKILL_ACE;
    test_court_send(&match, 0, (ball){{0.9f, 1.9f, -7.0f}, {0, 0, 6}, {0, 0, 0}});
    test_court_pilot(&match, 1);
    const packed_pose waiting = match.state.players[0].body.parts[PART_RIGHT];
    for (int tick = 0; tick < 0.19 * TICKS_PER_SECOND; tick++) {
        test_court_pilot(&match, 1);
    }
    assert_memory_equal(&match.state.players[0].body.parts[PART_RIGHT], &waiting, sizeof waiting);
    for (int tick = 0; tick < TICKS_PER_SECOND / 2; tick++) {
        test_court_pilot(&match, 1);
    }
    assert_between(pose_place(match.state.players[0].body.parts[PART_RIGHT]).y, 1.5, 2.3);
}

TEST(a_court_survives_its_codec_and_one_out_of_range_is_refused_by_name) {
    court sent = court_default(COURT_FAST);
    for (int is_broken = 0; is_broken < 2; is_broken++) {
        sent.ball_radius = is_broken ? NAN : sent.ball_radius;
        buffer bytes = {0};
        world_encode(&curveball_game, (game_world *)&sent, &bytes);
        const game *game = NULL;
        reason why;
        assert_null(world_decode(bytes.data, bytes.size - 1, &game, &why));
        game_world *world = world_decode(bytes.data, bytes.size, &game, &why);
        if (is_broken) {
            assert_null(world);
            assert_contains(why.text, "ball_radius");
        } else {
            assert_memory_equal(world, &sent, sizeof sent);
            game->free_world(world);
        }
        buffer_free(&bytes);
    }
}

TEST(a_state_with_any_word_damaged_is_refused_or_safe_to_play) {
    test_court good = test_court_begin(BOTH_SEATS, 1);
    while (good.state.rally < 2) {
        test_court_pilot(&good, BOTH_SEATS);
    }
    static const uint32_t words[] = {UINT32_MAX, 0x7F7FFFFF, 2, 0};
    int refused = 0;
    for (size_t i = 0; i < sizeof good.state; i++) {
        test_court match = good;
        memcpy((char *)&match.state + i / 4 * 4, &words[i % 4], sizeof *words);
        bool is_sound = curveball_state_is_sound(&match.state);
        refused += !is_sound;
        for (int tick = 0; is_sound && tick < 40; tick++) {
            test_court_pilot(&match, BOTH_SEATS);
        }
    }
    assert_between(refused, 600, 800);
}

TEST(the_recorded_match_still_has_its_pinned_hash) {
    assert_granted(recorded_curveball_check(&why));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whoever_conceded_serves_and_the_first_to_five_wins),
        cmocka_unit_test(a_touch_serves_but_a_paddle_that_was_already_there_does_not),
        cmocka_unit_test(a_ball_that_nobody_serves_serves_itself),
        cmocka_unit_test(a_rally_speeds_up_though_nobody_swings),
        cmocka_unit_test(at_the_time_limit_the_rally_is_played_out_and_the_leader_wins),
        cmocka_unit_test(a_tie_at_the_time_limit_goes_to_the_next_goal),
        cmocka_unit_test(only_a_blackout_of_over_250_ms_at_the_losing_end_replays_the_point),
        cmocka_unit_test(the_match_and_its_clock_wait_for_a_dropped_player_who_forfeits_after_two_minutes),
        cmocka_unit_test(leaving_loses_whatever_the_score),
        cmocka_unit_test(a_pause_changes_nothing_and_its_rally_is_played_again),
        cmocka_unit_test(the_wall_returns_every_ball_and_its_target_scores_and_moves),
        cmocka_unit_test(each_level_beats_the_one_below_and_no_match_takes_three_minutes),
        cmocka_unit_test(a_beginner_beats_the_novice_and_not_the_ace),
        cmocka_unit_test(the_computer_does_not_move_for_a_ball_until_a_person_could_have),
        cmocka_unit_test(a_court_survives_its_codec_and_one_out_of_range_is_refused_by_name),
        cmocka_unit_test(a_state_with_any_word_damaged_is_refused_or_safe_to_play),
        cmocka_unit_test(the_recorded_match_still_has_its_pinned_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
