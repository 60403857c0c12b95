#include "tests/support/check.h"
#include "tests/support/test_court.h"

/* No drag, no decay, and no wall in the way. */
static court open_court(void) {
    court court = court_default(COURT_NORMAL);
    court.drag = court.spin_decay = 0.0f;
    court.half_width = court.top = court.spot_distance = 8.0f;
    court.bottom = -8.0f;
    court.slowest_advance = 0.5f;
    return court;
}

/* The velocity turns about the spin at magnus * |spin|, and its part along the spin does not change. */
static vec3 on_arc(const court *court, const ball *start, double seconds) {
    vec3 axis = vec3_unit(start->spin);
    double rate = (double)court->magnus * vec3_length(start->spin);
    vec3 along = vec3_scale(axis, vec3_dot(start->velocity, axis));
    vec3 across = vec3_sub(start->velocity, along);
    vec3 position = vec3_add_scaled(start->position, (float)seconds, along);
    position = vec3_add_scaled(position, (float)(sin(rate * seconds) / rate), across);
    return vec3_add_scaled(position, (float)((1 - cos(rate * seconds)) / rate), vec3_cross(axis, across));
}

TEST(constant_spin_and_no_drag_give_the_closed_form_arc) {
    static const vec3 spins[] = {{0, 60, 0}, {0, -20, 0}, {45, 0, 0}, {25, 30, 35}};
    court court = open_court();
    for (int i = 0; i < 8; i++) {
        const ball start = {{0, 0, 8}, {0, 0, i < 4 ? -5.0f : -14.0f}, spins[i % 4]};
        ball ball = start;
        for (int tick = 1; tick <= TICKS_PER_SECOND; tick++) {
            assert_true(ball_fly(&court, &ball) == 0.0f);
            assert_between(vec3_distance(ball.position, on_arc(&court, &start, tick / 120.0)), 0, 0.0002);
        }
        assert_between(vec2_length((vec2){ball.position.x, ball.position.y}), 0.7, 7);
    }
}

TEST(spin_and_speed_decay_at_their_rates) {
    court court = open_court();
    court.drag = 0.1f;
    court.spin_decay = 0.5f;
    ball ball = {{0, 0, 8}, {0, 0, -10}, {0, 0, 40}};
    for (int tick = 0; tick < TICKS_PER_SECOND; tick++) {
        ball_fly(&court, &ball);
    }
    assert_near(ball.spin.z, 40 * exp(-0.5), 0.05);
    assert_near(ball.velocity.z, -10 * exp(-0.1), 0.01);
}

static ball after_floor(float topspin) {
    court court = court_default(COURT_NORMAL);
    ball ball = {{0, court.bottom + court.ball_radius + 0.001f, 0}, {0, -3, -8}, {-topspin, 0, 0}};
    assert_between(ball_fly(&court, &ball), 2.9, 3.1);
    assert_between(ball.velocity.y, 2.5, 2.9);
    return ball;
}

TEST(topspin_kicks_on_from_a_bounce_and_backspin_checks) {
    float plain = -after_floor(0).velocity.z;
    assert_between(-after_floor(50).velocity.z, plain + 0.15, plain + 1);
    assert_between(-after_floor(-50).velocity.z, plain - 1, plain - 0.15);
    assert_between(after_floor(0).spin.x, -60, -5);
}

TEST(no_ball_leaves_the_court_turns_back_or_dawdles) {
    court court = court_default(COURT_NORMAL);
    rng rng = rng_seeded(1);
    for (int shot = 0; shot < 500; shot++) {
        ball ball = {.position = {0, 1.3f, 4}, .velocity.z = -rng_between(&rng, 0.1f, 18)};
        ball.velocity.x = rng_between(&rng, -12, 12);
        ball.velocity.y = rng_between(&rng, -12, 12);
        ball.spin = vec3_scale(vec3_unit((vec3){rng_between(&rng, -1, 1), 0.5f, 0.2f}), court.top_spin);
        for (int tick = 0; !ball_is_in_goal(&court, &ball); tick++) {
            ball_fly(&court, &ball);
            assert_between(tick, 0, 3.1 * TICKS_PER_SECOND);
            assert_between(fabsf(ball.position.x), 0, court.half_width - court.ball_radius + 1e-5);
            assert_between(ball.position.y, court.bottom, court.top);
        }
        assert_true(ball.position.z < 0);
    }
}

/* Moves the paddle at a steady velocity through `place`, where the ball arrives after a tenth of a second and
 * a share of a tick. Returns whether it hit, and the ball in the seat's frame. */
typedef struct {
    int seat;
    vec3 ball_velocity, paddle_velocity, facing, offset;
    float share;
} meeting;

static bool meet(meeting meeting, ball *result) {
    test_court match = test_court_begin(BOTH_SEATS, 1);
    match.court.drag = 0.0f;
    float seconds = (12.0f + meeting.share) * TICK_SECONDS;
    vec3 start = vec3_add_scaled(vec3_add(CHEST, meeting.offset), -seconds, meeting.ball_velocity);
    test_court_send(&match, meeting.seat, (ball){start, meeting.ball_velocity, {0, 0, 0}});
    for (int tick = 1; tick <= 16 && match.state.rally == 0; tick++) {
        vec3 place = vec3_add_scaled(CHEST, (float)tick * TICK_SECONDS - seconds, meeting.paddle_velocity);
        test_court_hold(&match, meeting.seat, place, meeting.facing);
        test_court_step_claiming(&match, BOTH_SEATS);
    }
    result->velocity = court_turn(meeting.seat, match.state.ball.velocity);
    result->spin = court_turn(meeting.seat, match.state.ball.spin);
    return match.state.players[meeting.seat].verdicts[VERDICT_ACCEPTED] == 1;
}

static ball returned(meeting meeting) {
    ball ball;
    meeting.ball_velocity = (vec3){0, 0, 5};
    assert_true(meet(meeting, &ball));
    return ball;
}

TEST(a_ball_at_25_metres_a_second_never_passes_through_a_moving_paddle) {
    rng rng = rng_seeded(2);
    for (int i = 0; i < 400; i++) {
        meeting meeting = {.seat = i % 2, .ball_velocity = {0, 0, 25}, .share = rng_between(&rng, 0, 1)};
        meeting.paddle_velocity.x = rng_between(&rng, -8, 8);
        meeting.paddle_velocity.y = rng_between(&rng, -8, 8);
        meeting.paddle_velocity.z = rng_between(&rng, -12, 4);
        meeting.facing = (vec3){rng_between(&rng, -1, 1), 0.3f, i % 4 < 2 ? -1.0f : 1.0f};
        meeting.offset.x = rng_between(&rng, -0.05f, 0.05f);
        ball ball;
        require(meet(meeting, &ball), "meeting %d passed through", i);
        assert_true(ball.velocity.z < 0);
        assert_between(vec3_length(ball.velocity), 4.4, 25.01);
    }
}

TEST(a_ball_just_inside_the_rim_is_hit_and_one_just_outside_is_not) {
    court court = court_default(COURT_NORMAL);
    float rim = court.paddle_radius + court.ball_radius;
    ball ball;
    assert_true(
        meet((meeting){.ball_velocity = {0, 0, 25}, .facing = FORWARD, .offset.y = rim - 0.003f}, &ball));
    assert_false(
        meet((meeting){.ball_velocity = {0, 0, 25}, .facing = FORWARD, .offset.y = rim + 0.003f}, &ball));
}

TEST(the_paddle_aims_by_its_angle_and_adds_speed_by_its_swing) {
    for (int seat = 0; seat < COURT_SEATS; seat++) {
        ball still = returned((meeting){seat, .facing = FORWARD});
        assert_near(still.velocity.z, -4.5, 0.01);
        assert_near(vec3_length(still.spin), 0, 0.01);
        assert_between(returned((meeting){seat, .facing = {0.2f, 0, -1}}).velocity.x, 1, 2);
        assert_between(returned((meeting){seat, .facing = {0, -0.2f, -1}}).velocity.y, -2, -1);
        ball swung = returned((meeting){seat, .paddle_velocity = {0, 0, -2}, .facing = FORWARD});
        assert_near(swung.velocity.z, -(2 + 0.75 * 7), 0.15);
    }
}

TEST(a_brush_sets_the_axis_and_rate_of_spin_and_the_ball_curves_back_across_it) {
    court court = court_default(COURT_NORMAL);
    for (int seat = 0; seat < COURT_SEATS; seat++) {
        ball right = returned((meeting){seat, .paddle_velocity = {3, 0, 0}, .facing = FORWARD});
        assert_near(right.spin.y, 5.0 / 7 * 3 / court.ball_radius, 1); /* a sphere that ends up rolling */
        assert_near(right.spin.x, 0, 0.1);
        assert_true(right.velocity.x > 0 && vec3_cross(right.spin, right.velocity).x < 0);
        ball up = returned((meeting){seat, .paddle_velocity = {0, 1.5f, 0}, .facing = FORWARD});
        assert_near(up.spin.x, -right.spin.y / 2, 1);
    }
}

TEST(a_leap_in_the_tracking_is_no_stroke) {
    test_court match = test_court_begin(BOTH_SEATS, 1);
    test_court_hold(&match, 0, vec3_add(CHEST, (vec3){-0.8f, 0, 0}), FORWARD);
    test_court_step(&match, 3);
    test_court_send(&match, 0, (ball){CHEST, {0, 0, 5}, {0, 0, 0}});
    test_court_hold(&match, 0, vec3_add(CHEST, (vec3){0.8f, 0, 0}), FORWARD);
    game_claim claim;
    assert_false(test_court_claim(&match, 0, &claim));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(constant_spin_and_no_drag_give_the_closed_form_arc),
        cmocka_unit_test(spin_and_speed_decay_at_their_rates),
        cmocka_unit_test(topspin_kicks_on_from_a_bounce_and_backspin_checks),
        cmocka_unit_test(no_ball_leaves_the_court_turns_back_or_dawdles),
        cmocka_unit_test(a_ball_at_25_metres_a_second_never_passes_through_a_moving_paddle),
        cmocka_unit_test(a_ball_just_inside_the_rim_is_hit_and_one_just_outside_is_not),
        cmocka_unit_test(the_paddle_aims_by_its_angle_and_adds_speed_by_its_swing),
        cmocka_unit_test(a_brush_sets_the_axis_and_rate_of_spin_and_the_ball_curves_back_across_it),
        cmocka_unit_test(a_leap_in_the_tracking_is_no_stroke),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
