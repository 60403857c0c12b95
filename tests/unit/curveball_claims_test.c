#include "common/base/memory.h"
#include "tests/support/check.h"
#include "tests/support/test_court.h"

/* Up to the tick in which seat 0 brushes an oncoming ball. Returns its claim, and steps no further. */
static game_claim swing_at_ball(test_court *match) {
    test_court_send(match, 0, (ball){{0.0f, 1.35f, -2.5f}, {0, 0, 10}, {0, 0, 0}});
    game_claim claim;
    for (int tick = 0; tick < 40; tick++) {
        test_court_hold(match, 0, vec3_add(CHEST, (vec3){0.02f * (float)(tick - 23), 0, 0}), FORWARD);
        if (test_court_claim(match, 0, &claim)) {
            return claim;
        }
        test_court_step(match, 1);
    }
    require(false, "the swing missed");
}

static verdict submit(test_court *match, game_claim claim) {
    const curveball_player before = match->state.players[claim.seat];
    match->frame.claims[match->frame.claim_count++] = claim;
    test_court_step(match, 1);
    for (verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        if (match->state.players[claim.seat].verdicts[verdict] > before.verdicts[verdict]) {
            return verdict;
        }
    }
    return VERDICT_COUNT;
}

static void assert_refused(test_court *match, game_claim claim, verdict expected) {
    test_court without = *match;
    test_court_step(&without, 1);
    assert_int_equal(submit(match, claim), expected);
    assert_memory_equal(&match->state.ball, &without.state.ball, sizeof(ball));
    assert_int_equal(match->state.receiver, without.state.receiver);
}

/* As the server has it when seat 0's packets stop ten ticks before the hit: the paddle stands short of the
 * ball. */
static test_court heard_late(int age, game_claim *claim) {
    test_court seen = test_court_begin(BOTH_SEATS, 1);
    test_court server = seen;
    uint32_t start = seen.state.tick;
    *claim = swing_at_ball(&seen);
    claim->age = (uint8_t)age;
    int ticks = (int)(seen.state.tick - start);
    test_court_send(&server, 0, (ball){{0.0f, 1.35f, -2.5f}, {0, 0, 10}, {0, 0, 0}});
    test_court_hold(&server, 0, vec3_add(CHEST, (vec3){-0.3f, 0, 0}), FORWARD);
    test_court_step(&server, ticks - 10);
    server.frame.late_seats = 1;
    test_court_step(&server, 10 + age);
    server.frame = seen.frame;
    return server;
}

TEST(a_paddle_hits_nothing_without_a_claim) {
    test_court match = test_court_begin(BOTH_SEATS, 1);
    swing_at_ball(&match);
    test_court_step(&match, 30);
    assert_int_equal(match.state.players[1].score, 1);
}

TEST(a_late_claim_gives_the_very_ball_that_its_player_saw) {
    for (int age = 0; age <= 20; age += 4) {
        test_court seen = test_court_begin(BOTH_SEATS, 1);
        assert_int_equal(submit(&seen, swing_at_ball(&seen)), VERDICT_ACCEPTED);
        test_court_step(&seen, age);
        game_claim claim;
        test_court server = heard_late(age, &claim);
        assert_int_equal(submit(&server, claim), VERDICT_ACCEPTED);
        assert_memory_equal(&server.state.ball, &seen.state.ball, sizeof(ball));
        assert_between(server.state.ball.spin.y, 10, 60);
    }
}

TEST(a_goal_waits_for_a_save_that_may_be_on_its_way_and_then_stands) {
    game_claim claim;
    test_court server = heard_late(18, &claim);
    assert_true(ball_is_in_goal(&server.court, &server.state.ball));
    assert_int_equal(server.state.players[1].score, 0);
    test_court_step(&server, 1);
    assert_int_equal(server.state.players[1].score, 1);
    claim.age++;
    assert_refused(&server, claim, VERDICT_OUT_OF_TURN);
}

TEST(a_foreseen_frame_never_scores_or_ends_the_match) {
    test_court match = test_court_begin(BOTH_SEATS, 1);
    test_court_send(&match, 0, (ball){CHEST, {0, 0, 10}, {0, 0, 0}});
    match.state.clock_ticks =
        curveball_limit_ticks(&match.court, &match.state) + CURVEBALL_SUDDEN_DEATH_TICKS;
    match.frame.is_foreseen = true;
    test_court_step(&match, 90);
    assert_int_equal(match.state.players[1].score, 0);
    assert_int_equal(match.state.phase, POINT_RALLY);
}

TEST(a_claim_may_be_250_ms_old_and_no_more) {
    for (int age = CLAIM_MAX_AGE; age <= CLAIM_MAX_AGE + 1; age++) {
        test_court match = test_court_begin(BOTH_SEATS, 1);
        game_claim claim = swing_at_ball(&match);
        match.court.goal_depth = 3.0f; /* so that the point is still on */
        test_court_step(&match, age);
        claim.age = (uint8_t)age;
        assert_int_equal(submit(&match, claim), age == CLAIM_MAX_AGE ? VERDICT_ACCEPTED : VERDICT_TOO_OLD);
    }
}

TEST(a_repeated_claim_is_refused_and_so_is_one_from_the_wrong_end) {
    test_court match = test_court_begin(BOTH_SEATS, 1);
    game_claim claim = swing_at_ball(&match);
    test_court copy = match;
    assert_int_equal(submit(&match, claim), VERDICT_ACCEPTED);
    claim.age = 1;
    assert_refused(&match, claim, VERDICT_OUT_OF_TURN);
    claim.seat = 1;
    claim.age = 2;
    assert_refused(&match, claim, VERDICT_OUT_OF_TURN); /* from before the ball was theirs */
    claim.age = 0;
    assert_refused(&match, claim, VERDICT_OUT_OF_REACH);
    assert_refused(&copy, claim, VERDICT_OUT_OF_TURN);
}

TEST(a_claim_is_refused_if_the_paddle_that_the_server_saw_was_elsewhere) {
    test_court match = test_court_begin(BOTH_SEATS, 1);
    game_claim claim = swing_at_ball(&match);
    test_court_hold(&match, 0, vec3_add(CHEST, (vec3){0, 0.6f, 0}), FORWARD);
    assert_refused(&match, claim, VERDICT_OUT_OF_REACH);
}

TEST(a_claim_is_refused_if_no_hand_could_have_got_there_in_the_silence) {
    test_court match = test_court_begin(BOTH_SEATS, 1);
    test_court server = match;
    uint32_t start = match.state.tick;
    game_claim claim = swing_at_ball(&match);
    test_court_send(&server, 0, (ball){{0.0f, 1.35f, -2.5f}, {0, 0, 10}, {0, 0, 0}});
    test_court_hold(&server, 0, vec3_add(CHEST, (vec3){1.0f, 0, 0}), FORWARD);
    test_court_step(&server, (int)(match.state.tick - start) - 2);
    server.frame.late_seats = 1;
    test_court_step(&server, 2);
    assert_refused(&server, claim, VERDICT_OUT_OF_REACH);
}

TEST(a_claim_for_a_ball_in_mid_court_is_refused_however_long_the_silence) {
    test_court match = test_court_begin(BOTH_SEATS, 1);
    test_court_send(&match, 0, (ball){{0.0f, 1.35f, -4.0f}, {0, 0, 5}, {0, 0, 0}});
    match.frame.late_seats = 1;
    test_court_step(&match, 25);
    packed_pose at_ball = pose_pack(court_to_seat(&match.court, 0, match.state.ball.position), FORWARD);
    game_claim claim = {0};
    claim_set_hit(
        &claim, &(hit_claim){.stroke = {{at_ball.place, at_ball.place, at_ball.place}, at_ball.facing},
                             .ball.position = vec3_pack(match.state.ball.position, PLACE_STEPS, INT16_MAX)});
    assert_refused(&match, claim, VERDICT_OUT_OF_REACH);
}

TEST(a_claim_whose_ball_is_a_little_off_is_corrected_and_one_far_off_is_refused) {
    static const struct {
        int faster, higher, more_spin, hand;
        verdict verdict;
    } forgeries[] = {
        {500, 0, 0, 0, VERDICT_CORRECTED},   {0, 40, 0, 0, VERDICT_CORRECTED},
        {0, 0, 20000, 0, VERDICT_CORRECTED}, {5000, 0, 0, 0, VERDICT_TOO_FAST},
        {22000, 0, 0, 0, VERDICT_TOO_FAST},  {0, 700, 0, 0, VERDICT_OUT_OF_REACH},
        {0, 0, 0, -1, VERDICT_OUT_OF_REACH}, {0, 0, 0, 1, VERDICT_OUT_OF_REACH},
    };
    for (size_t i = 0; i < COUNT_OF(forgeries); i++) {
        test_court match = test_court_begin(BOTH_SEATS, 1);
        game_claim claim = swing_at_ball(&match);
        test_court honest = match;
        submit(&honest, claim);
        hit_claim hit = hit_of_claim(&claim);
        hit.ball.velocity.z = (int16_t)(hit.ball.velocity.z - forgeries[i].faster);
        hit.ball.position.y = (int16_t)(hit.ball.position.y + forgeries[i].higher);
        hit.ball.spin.x = (int16_t)(hit.ball.spin.x + forgeries[i].more_spin);
        hit.hand = (int16_t)(hit.hand + forgeries[i].hand);
        claim_set_hit(&claim, &hit);
        if (forgeries[i].verdict == VERDICT_CORRECTED) {
            assert_int_equal(submit(&match, claim), VERDICT_CORRECTED);
            assert_memory_equal(&match.state.ball, &honest.state.ball, sizeof(ball));
        } else {
            assert_refused(&match, claim, forgeries[i].verdict);
        }
    }
}

TEST(a_player_who_leaves_the_spot_has_no_paddles) {
    test_court match = test_court_begin(BOTH_SEATS, 1);
    game_claim claim = swing_at_ball(&match);
    body body = body_of_input(&match.frame.inputs[0]);
    body.parts[PART_HEAD] = pose_pack((vec3){0, 1.6f, -match.court.spot_radius - 0.01f}, FORWARD);
    match.frame.inputs[0] = input_of_body(&body);
    game_claim none;
    assert_false(test_court_claim(&match, 0, &none));
    assert_refused(&match, claim, VERDICT_OUT_OF_REACH);
}

TEST(random_inputs_and_claims_leave_the_state_sound) {
    rng rng = rng_seeded(3);
    test_court match = test_court_begin(BOTH_SEATS, 1);
    match.state.goal = CURVEBALL_MAX_POINTS;
    for (int tick = 0; tick < 6000; tick++) {
        game_claim *claim = &match.frame.claims[match.frame.claim_count++];
        *claim = (game_claim){.seat = (uint8_t)rng_below(&rng, 3), .age = (uint8_t)rng_below(&rng, 40)};
        int shift = (int)rng_below(&rng, 16);
        for (int i = 1; i < CLAIM_MAX_VALUES; i++) {
            claim->values[i] = (int16_t)((int16_t)rng_next(&rng) / (1 << shift));
        }
        match.frame.late_seats = rng_below(&rng, 4);
        test_court_pilot(&match, BOTH_SEATS);
        assert_true(curveball_state_is_sound(&match.state));
    }
    assert_between(match.state.players[0].verdicts[VERDICT_OUT_OF_REACH], 100, 6000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_paddle_hits_nothing_without_a_claim),
        cmocka_unit_test(a_late_claim_gives_the_very_ball_that_its_player_saw),
        cmocka_unit_test(a_goal_waits_for_a_save_that_may_be_on_its_way_and_then_stands),
        cmocka_unit_test(a_foreseen_frame_never_scores_or_ends_the_match),
        cmocka_unit_test(a_claim_may_be_250_ms_old_and_no_more),
        cmocka_unit_test(a_repeated_claim_is_refused_and_so_is_one_from_the_wrong_end),
        cmocka_unit_test(a_claim_is_refused_if_the_paddle_that_the_server_saw_was_elsewhere),
        cmocka_unit_test(a_claim_is_refused_if_no_hand_could_have_got_there_in_the_silence),
        cmocka_unit_test(a_claim_for_a_ball_in_mid_court_is_refused_however_long_the_silence),
        cmocka_unit_test(a_claim_whose_ball_is_a_little_off_is_corrected_and_one_far_off_is_refused),
        cmocka_unit_test(a_player_who_leaves_the_spot_has_no_paddles),
        cmocka_unit_test(random_inputs_and_claims_leave_the_state_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
