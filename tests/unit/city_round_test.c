/* Vans among the traffic: driving, contact, fines and deliveries. */

#include "common/base/memory.h"
#include "common/games/city/deliveries.h"
#include "common/games/city/routes.h"
#include "tests/support/check.h"
#include "tests/support/random_rooms.h"
#include "tests/support/recorded_city.h"
#include "tests/support/test_city.h"

/* In TEST_TOWN, the lane that runs east through the all-way stop and the lights. */
#define EASTBOUND_Y (5.5f + CITY_LANE_OFFSET)
#define STOP_X 6.0f
#define LIGHTS_X 12.0f
#define EAST ((vec2){1, 0})

static test_city *after_countdown(test_city_def def) {
    test_city *city = test_city_begin(def);
    test_city_step(city, CITY_COUNTDOWN_TICKS);
    return city;
}

static city_van *put_van(test_city *city, int seat, vec2 position, vec2 heading) {
    city->state.vans[seat].place = (city_place){position, heading};
    return &city->state.vans[seat];
}

/* Eastbound, before the lights. */
static city_car *put_car(test_city *city, float x) {
    int tile = city_tile_at(&city->town->plan, (vec2){x, EASTBOUND_Y});
    city_car *car = &city->state.cars[city->state.car_count++];
    *car = (city_car){
        .lane = city->town->tile_lanes[tile][0], .distance = x - STOP_X - 1, .turn = TURN_STRAIGHT};
    city->state.wanted_cars = city->state.car_count;
    return car;
}

static void drive(test_city *city, city_controls controls, float seconds) {
    city->frame.inputs[0] = city_input_of(controls);
    test_city_step(city, city_ticks(seconds));
}

static void drive_past(test_city *city, float x) {
    for (int tick = 0; city->state.vans[0].place.position.x < x; tick++) {
        assert_true(tick < 10 * TICKS_PER_SECOND);
        drive(city, (city_controls){.throttle = 0.5f}, TICK_SECONDS);
    }
}

TEST(with_no_steering_a_van_keeps_to_its_lane_round_a_bend_and_stops_when_let_go) {
    test_city *city = after_countdown((test_city_def){.seats = 1});
    city_van *van = put_van(city, 0, (vec2){13.5f, 1.5f}, vec2_unit((vec2){1, -0.3f}));
    drive(city, (city_controls){.throttle = 1}, 2.7f);
    assert_near(van->place.position.x, 17.5f - CITY_LANE_OFFSET, 0.03);
    assert_near(van->place.heading.y, 1, 0.01);
    assert_near(van->speed, city->town->tuning.van_speed, 0.01);
    drive(city, (city_controls){0}, 0.8f);
    assert_true(van->speed == 0);
    test_city_free(city);
}

TEST(a_held_key_takes_a_corner_and_turns_a_van_round_within_the_street) {
    test_city *city = after_countdown((test_city_def){.seats = 1});
    city_van *van = put_van(city, 0, (vec2){STOP_X - 0.3f, EASTBOUND_Y}, EAST);
    drive_past(city, STOP_X);
    drive(city, (city_controls){1, 1}, 0.35f);
    drive(city, (city_controls){0, 1}, 0.8f);
    assert_near(van->place.position.x, STOP_X + 0.5f - CITY_LANE_OFFSET, 0.05);
    assert_near(van->place.heading.y, 1, 0.02);
    drive(city, (city_controls){0}, 0.8f);
    drive(city, (city_controls){-1, 1}, 0.7f);
    drive(city, (city_controls){0, 1}, 0.7f);
    assert_near(van->place.heading.y, -1, 0.05);
    test_city_free(city);
}

TEST(running_a_stop_sign_is_fined_and_halting_first_is_not) {
    for (uint32_t halts = 0; halts <= 1; halts++) {
        test_city *city = after_countdown((test_city_def){.seats = 1});
        city_van *van = put_van(city, 0, (vec2){3, EASTBOUND_Y}, EAST);
        drive_past(city, STOP_X - 0.6f);
        drive(city, (city_controls){0}, halts ? 0.5f : 0.1f);
        drive_past(city, STOP_X + 1);
        assert_int_equal(van->stops_run, 1 - halts);
        assert_int_equal(van->penalty_ticks, halts ? 0 : 5 * TICKS_PER_SECOND);
        test_city_free(city);
    }
}

TEST(only_a_red_light_is_fined) {
    for (city_light light = LIGHT_GREEN; light <= LIGHT_RED; light++) {
        test_city *city = after_countdown((test_city_def){.seats = 1});
        city_van *van = put_van(city, 0, (vec2){LIGHTS_X - 0.1f, EASTBOUND_Y}, EAST);
        const city_world *town = city->town;
        const city_lane *lane =
            &town->lanes[town->tile_lanes[city_tile_at(&town->plan, van->place.position)][0]];
        while (city_light_at(town, lane, city->state.tick) != light ||
               city_light_at(town, lane, city->state.tick + TICKS_PER_SECOND) != light) {
            test_city_step(city, 1);
        }
        drive_past(city, LIGHTS_X + 1);
        assert_int_equal(van->lights_run, light == LIGHT_RED);
        test_city_free(city);
    }
}

TEST(traffic_brakes_for_a_van_until_it_has_idled_long_enough_to_be_a_ghost) {
    test_city *city = after_countdown((test_city_def){.seats = 1});
    city_van *van = put_van(city, 0, (vec2){10.2f, EASTBOUND_Y}, (vec2){0, 1});
    const city_car *car = put_car(city, 7.5f);
    drive(city, (city_controls){0}, 10);
    assert_true(car->speed == 0 && van->bumps.count == 0 && van->place.position.x == 10.2f);
    assert_between(city_car_place(city->town, car).position.x, 9.6, 9.92);
    drive(city, (city_controls){0}, 7);
    assert_true(!city_van_is_solid(van) && van->bumps.count == 0);
    assert_true(city_car_place(city->town, car).position.x > 10.6f);
    drive(city, (city_controls){-1, 1}, 2.5f);
    assert_true(city_van_is_solid(van));
    test_city_free(city);
}

TEST(a_van_that_drives_into_a_car_is_fined_once_and_does_not_pass_through) {
    test_city *city = after_countdown((test_city_def){.seats = 1});
    city_van *van = put_van(city, 0, (vec2){8, EASTBOUND_Y}, EAST);
    van->speed = 2;
    const city_car *car = put_car(city, 8.8f);
    for (int tick = 0; tick < TICKS_PER_SECOND; tick++) {
        drive(city, (city_controls){.throttle = 1}, TICK_SECONDS);
        assert_true(city_car_place(city->town, car).position.x - van->place.position.x >
                    CITY_CAR_LENGTH - 0.001f);
    }
    assert_true(van->collisions == 1 && van->penalty_ticks == 3 * TICKS_PER_SECOND);
    assert_int_equal(test_city_standing(city, 0).contacts, 1);
    test_city_free(city);
}

TEST(when_one_van_rams_another_both_feel_it_and_only_the_first_is_fined) {
    test_city *city = after_countdown((test_city_def){.seats = 3});
    city_van *rammer = put_van(city, 0, (vec2){8, EASTBOUND_Y}, EAST);
    city_van *victim = put_van(city, 1, (vec2){9.5f, EASTBOUND_Y}, EAST);
    drive(city, (city_controls){.throttle = 1}, 1.2f);
    assert_true(rammer->bumps.count == 1 && victim->bumps.count == 1);
    assert_true(rammer->collisions == 1 && victim->collisions == 0);
    test_city_free(city);
}

TEST(traffic_waits_for_a_van_that_came_first_to_an_all_way_stop) {
    test_city *city = after_countdown((test_city_def){.seats = 1});
    put_van(city, 0, (vec2){STOP_X - 0.3f, EASTBOUND_Y}, EAST);
    city_car *car = put_car(city, 8);
    car->lane = city->town->tile_lanes[city_tile_at(&city->town->plan, (vec2){STOP_X, 3})][1];
    drive(city, (city_controls){0}, 6);
    assert_true(car->phase == CAR_QUEUING && car->ticks > TICKS_PER_SECOND);
    drive_past(city, STOP_X + 0.9f);
    assert_int_equal(car->phase, CAR_QUEUING);
    drive_past(city, STOP_X + 1.1f);
    assert_int_equal(car->phase, CAR_CROSSING);
    test_city_free(city);
}

static void bring_to_address(test_city *city, int seat, float speed) {
    city_van *van = &city->state.vans[seat];
    int tile = city_address_after(city->town, van->deliveries)->tile;
    vec2 heading = way_vector(tile_other_arm(city->town->plan.tiles[tile], 0));
    put_van(city, seat, city_tile_center(&city->town->plan, tile), heading)->speed = speed;
    test_city_step(city, 1);
}

TEST(a_delivery_needs_a_stop_and_the_least_time_with_fines_wins) {
    test_city *city = after_countdown((test_city_def){.seats = 3, .goal = 2});
    bring_to_address(city, 0, 1);
    assert_int_equal(test_city_standing(city, 0).score, 0);
    city->state.vans[0].penalty_ticks = 5 * TICKS_PER_SECOND;
    for (int seat = 0; seat < 2; seat++) {
        assert_int_equal(test_city_stage(city), STAGE_PLAY);
        bring_to_address(city, seat, 0);
        bring_to_address(city, seat, 0);
        assert_true(test_city_standing(city, seat).finished);
        test_city_step(city, TICKS_PER_SECOND);
    }
    assert_int_equal(test_city_stage(city), STAGE_OVER);
    assert_true(test_city_standing(city, 1).place == 1 && test_city_standing(city, 0).place == 2);
    assert_near(test_city_standing(city, 0).time_us, 5.025e6, 1e3);
    test_city_free(city);
}

TEST(a_pause_stops_everything_a_dropped_van_obstructs_nobody_and_an_idle_round_ends) {
    test_city *city = after_countdown((test_city_def){.seats = 3, .goal = 1, .cars = 5});
    test_city_command(city, (game_command){.kind = COMMAND_PAUSE});
    test_city_step(city, 1);
    city_state paused = city->state;
    test_city_command(city, (game_command){.kind = CITY_COMMAND_SCATTER});
    drive(city, (city_controls){1, 1}, 1);
    assert_memory_equal(&paused, &city->state, sizeof paused);
    test_city_command(city, (game_command){.kind = COMMAND_RESUME});
    test_city_command(city, (game_command){.kind = COMMAND_DROP});
    drive(city, (city_controls){0, 1}, 1);
    assert_true(!city_van_is_solid(&city->state.vans[0]) && city->state.vans[0].speed == 0);
    drive(city, (city_controls){0}, 200);
    assert_int_equal(test_city_stage(city), STAGE_OVER);
    assert_false(test_city_standing(city, 1).finished);
    test_city_free(city);
}

TEST(computer_drivers_finish_through_traffic_with_hardly_a_fine_and_better_ones_sooner) {
    scene scene = random_room(1);
    uint64_t total_us[SKILL_COUNT] = {0};
    for (game_skill skill = 0; skill < SKILL_COUNT; skill += 2) {
        test_city *city = test_city_begin(
            (test_city_def){.scene = &scene, .seed = 1, .seats = 0xF, .cars = 25, .skill = skill});
        city->piloted = 0xF;
        while (test_city_stage(city) != STAGE_OVER) {
            test_city_step(city, TICKS_PER_SECOND);
        }
        for (int seat = 0; seat < 4; seat++) {
            const city_van *van = &city->state.vans[seat];
            assert_true(test_city_standing(city, seat).finished);
            assert_true(van->stops_run + van->lights_run == 0 && van->collisions <= 1);
            total_us[skill] += test_city_standing(city, seat).time_us;
        }
        test_city_free(city);
    }
    assert_true(total_us[SKILL_ACE] < total_us[SKILL_NOVICE]);
    scene_free(&scene);
}

static void steer_at_random(test_city *city, rng *rng) {
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        city->frame.inputs[seat].axes[CITY_AXIS_STEER] =
            (int16_t)(CITY_AXIS_LIMIT * ((int)rng_below(rng, 3) - 1));
        city->frame.inputs[seat].axes[CITY_AXIS_THROTTLE] =
            rng_below(rng, 5) ? CITY_AXIS_LIMIT : -CITY_AXIS_LIMIT;
    }
}

TEST(reckless_vans_stay_on_the_streets_and_a_computer_driver_can_take_over_from_anywhere) {
    test_city *city = after_countdown((test_city_def){.seed = 5, .seats = 0xFF, .goal = 24, .cars = 20});
    rng rng = rng_seeded(5);
    traffic_judge *judge = traffic_judge_create(city->town);
    for (int i = 0; i < 150; i++) {
        steer_at_random(city, &rng);
        test_city_show(city, judge, 0.4f);
        assert_true(city_state_is_sound(city->town, &city->state));
    }
    traffic_verdict verdict = traffic_judge_finish(judge);
    assert_int_equal(verdict.faults[TRAFFIC_OVERLAP] + verdict.faults[TRAFFIC_OFF_LANE], 0);
    city_state before = city->state;
    city->piloted = 0xFF;
    test_city_step(city, 90 * TICKS_PER_SECOND);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        assert_true(city->state.vans[seat].deliveries > before.vans[seat].deliveries);
    }
    test_city_free(city);
}

static void damage(city_state *state, rng *rng) {
    static const uint32_t awkward[] = {0,          1,          2,          0x3F800000, 0x419F0000,
                                       0x7F800000, 0x7FC00000, 0x80000000, UINT32_MAX};
    size_t words = (offsetof(city_state, cars) + state->car_count * sizeof(city_car)) / sizeof(uint32_t);
    uint8_t *target = (uint8_t *)state + rng_below(rng, (uint32_t)words) * sizeof(uint32_t);
    if (rng_below(rng, 2)) {
        memcpy(target, &awkward[rng_below(rng, COUNT_OF(awkward))], sizeof *awkward);
    } else {
        uint32_t bit = rng_below(rng, 32);
        target[bit / 8] ^= (uint8_t)(1U << bit % 8);
    }
}

TEST(a_damaged_state_is_unsound_or_else_stays_sound) {
    test_city *city = after_countdown((test_city_def){.seed = 6, .seats = 0xFF, .goal = 24, .cars = 30});
    city->piloted = 0x81;
    rng rng = rng_seeded(6);
    uint32_t refused = 0;
    for (int trial = 0; trial < 6000; trial++) {
        city_state before = city->state;
        damage(&city->state, &rng);
        if (!city_state_is_sound(city->town, &city->state)) {
            refused++;
            city->state = before;
        }
        test_city_step(city, 2);
        test_city_standing(city, 0);
        assert_true(city_state_is_sound(city->town, &city->state));
        if (city->state.paused || city->state.car_count < 20 || test_city_stage(city) != STAGE_PLAY) {
            city->state = before;
        }
    }
    assert_between(refused, 600, 5400);
    test_city_free(city);
}

TEST(the_recorded_round_has_its_pinned_hash) {
    assert_granted(recorded_city_check(&why));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_steering_a_van_keeps_to_its_lane_round_a_bend_and_stops_when_let_go),
        cmocka_unit_test(a_held_key_takes_a_corner_and_turns_a_van_round_within_the_street),
        cmocka_unit_test(running_a_stop_sign_is_fined_and_halting_first_is_not),
        cmocka_unit_test(only_a_red_light_is_fined),
        cmocka_unit_test(traffic_brakes_for_a_van_until_it_has_idled_long_enough_to_be_a_ghost),
        cmocka_unit_test(a_van_that_drives_into_a_car_is_fined_once_and_does_not_pass_through),
        cmocka_unit_test(when_one_van_rams_another_both_feel_it_and_only_the_first_is_fined),
        cmocka_unit_test(traffic_waits_for_a_van_that_came_first_to_an_all_way_stop),
        cmocka_unit_test(a_delivery_needs_a_stop_and_the_least_time_with_fines_wins),
        cmocka_unit_test(a_pause_stops_everything_a_dropped_van_obstructs_nobody_and_an_idle_round_ends),
        cmocka_unit_test(computer_drivers_finish_through_traffic_with_hardly_a_fine_and_better_ones_sooner),
        cmocka_unit_test(reckless_vans_stay_on_the_streets_and_a_computer_driver_can_take_over_from_anywhere),
        cmocka_unit_test(a_damaged_state_is_unsound_or_else_stays_sound),
        cmocka_unit_test(the_recorded_round_has_its_pinned_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
