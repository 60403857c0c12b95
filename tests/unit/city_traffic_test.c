/* The traffic, before a judge that shares no code with it; and that judge, before traffic that is at fault.
 * `make bench-city` has it watch for hours. */

#include "common/base/memory.h"
#include "common/games/city/traffic.h"
#include "tests/support/check.h"
#include "tests/support/random_rooms.h"
#include "tests/support/test_city.h"

/* In TEST_TOWN. */
#define ALL_WAY_STOP ((vec2){6.5f, 5.5f})
#define LIGHTS ((vec2){12.5f, 5.5f})

static void assert_faultless(const traffic_verdict *verdict) {
    require(!verdict->first_fault.text[0], "%s", verdict->first_fault.text);
}

TEST(a_full_town_obeys_every_rule_and_keeps_moving) {
    for (uint32_t seed = 1; seed <= 4; seed++) {
        scene scene = random_room(seed);
        test_city *city =
            test_city_begin((test_city_def){.scene = &scene, .seed = seed, .cars = CITY_MAX_CARS});
        assert_int_equal(city->state.car_count, city->town->capacity);
        traffic_verdict verdict = test_city_judge(city, 50);
        assert_faultless(&verdict);
        assert_true(verdict.stops > 20 && verdict.green_lights > 10);
        assert_between(verdict.moving_seconds / verdict.car_seconds, 0.6, 0.95);
        test_city_free(city);
        scene_free(&scene);
    }
}

TEST(cars_go_every_way_at_a_stop_turn_round_in_dead_ends_and_use_garages) {
    test_city *city = test_city_begin((test_city_def){.seed = 1, .cars = CITY_MAX_CARS});
    traffic_verdict verdict = test_city_judge(city, 400);
    assert_faultless(&verdict);
    uint32_t crossings = verdict.turns[TURN_LEFT] + verdict.turns[TURN_STRAIGHT] + verdict.turns[TURN_RIGHT];
    for (city_turn turn = 0; turn < TURN_COUNT; turn++) {
        assert_between(verdict.turns[turn], 0.22 * crossings, 0.45 * crossings);
    }
    assert_true(crossings > 100 && verdict.reversals > 10 && verdict.parkings > 10);
    test_city_free(city);
}

TEST(a_town_that_is_packed_far_beyond_its_capacity_still_does_not_lock_up) {
    test_city *city = test_city_begin((test_city_def){.seed = 2});
    city->state.wanted_cars = city->town->spawn_count / 2;
    test_city_judge(city, 150);
    assert_int_equal(city->state.car_count, city->town->spawn_count / 2);
    traffic_verdict verdict = test_city_judge(city, 30);
    assert_faultless(&verdict);
    assert_true(verdict.stops > 30);
    test_city_free(city);
}

TEST(each_car_reaches_a_speed_of_its_own) {
    const char *ring =
        "+------------X-------------+\n|............|.............|\n|............|.............|\n"
        "+------------X-------------+\n";
    test_city *city = test_city_begin((test_city_def){.drawing = ring, .seed = 1, .cars = 3});
    float fastest[3] = {0};
    for (int tick = 0; tick < 120 * TICKS_PER_SECOND; tick++) {
        test_city_step(city, 1);
        for (uint32_t i = 0; i < 3; i++) {
            fastest[i] = float_max(fastest[i], city->state.cars[i].speed);
        }
    }
    for (uint32_t i = 0; i < 3; i++) {
        assert_near(fastest[i], city_desired_speed(city->town, i), 0.03);
        assert_true(fabsf(fastest[i] - fastest[(i + 1) % 3]) > 0.01f);
    }
    test_city_free(city);
}

TEST(the_number_of_cars_changes_live_within_the_capacity_and_breaks_no_rule) {
    test_city *city = test_city_begin((test_city_def){.seed = 3, .cars = 10});
    traffic_judge *judge = traffic_judge_create(city->town);
    const int32_t capacity = (int32_t)city->town->capacity;
    const int32_t asked[] = {40, 0, INT32_MAX, 5, -1, capacity};
    for (size_t i = 0; i < COUNT_OF(asked); i++) {
        test_city_command(city, (game_command){COMMAND_OPTION, CITY_OPTION_CARS, asked[i]});
        test_city_show(city, judge, 8);
        assert_int_equal(city->state.car_count, int_clamp(asked[i], 0, capacity));
    }
    traffic_verdict verdict = traffic_judge_finish(judge);
    assert_faultless(&verdict);
    test_city_free(city);
}

TEST(scatter_moves_the_cars_to_free_spots_and_they_drive_on) {
    test_city *city = test_city_begin((test_city_def){.seed = 4, .cars = CITY_MAX_CARS});
    traffic_judge *judge = traffic_judge_create(city->town);
    for (int round = 0; round < 12; round++) {
        test_city_show(city, judge, 3);
        city_state before = city->state;
        test_city_command(city, (game_command){.kind = CITY_COMMAND_SCATTER});
        test_city_show(city, judge, JUDGE_TICKS * TICK_SECONDS);
        assert_int_equal(city->state.car_count, before.car_count);
        uint32_t moved = 0;
        for (uint32_t i = 0; i < before.car_count; i++) {
            moved += vec2_distance(city_car_place(city->town, &before.cars[i]).position,
                                   city_car_place(city->town, &city->state.cars[i]).position) > 0.5f;
        }
        assert_between(moved, before.car_count - 3, before.car_count);
    }
    traffic_verdict verdict = traffic_judge_finish(judge);
    assert_faultless(&verdict);
    test_city_free(city);
}

/* A car for the judge to watch: it goes straight at a junction, from so far before its middle. */
typedef struct {
    vec2 junction;
    int way;
    float from;
    float arrives, leaves; /* it moves until the first, and again from the second */
    float aside;
} actor;

static sighting sighting_of(const actor *actor, float seconds) {
    const float speed = 0.04f; /* so slow that starting and stopping at once are within the limits */
    float moving = float_min(seconds, actor->arrives) + float_max(seconds - actor->leaves, 0);
    vec2 heading = way_vector(actor->way);
    vec2 lane = vec2_add_scaled(actor->junction, CITY_LANE_OFFSET + actor->aside, right_of(heading));
    return (sighting){.position = vec2_add_scaled(lane, speed * moving - actor->from, heading),
                      .heading = heading};
}

/* Returns a bit for each kind of fault that was found. */
static unsigned faults_of(const actor *actors, uint32_t count, float seconds, float jolt) {
    test_city *city = test_city_begin((test_city_def){0});
    traffic_judge *judge = traffic_judge_create(city->town);
    for (uint32_t tick = JUDGE_TICKS; tick < city_ticks(seconds); tick += JUDGE_TICKS) {
        sighting cars[2];
        for (uint32_t i = 0; i < count; i++) {
            cars[i] =
                sighting_of(&actors[i], (float)tick * TICK_SECONDS + (tick > TICKS_PER_SECOND ? jolt : 0));
        }
        traffic_judge_see(judge, tick, cars, count);
    }
    traffic_verdict verdict = traffic_judge_finish(judge);
    test_city_free(city);
    unsigned found = 0;
    for (int fault = 0; fault < TRAFFIC_FAULT_COUNT; fault++) {
        found |= (unsigned)(verdict.faults[fault] > 0) << fault;
    }
    return found;
}

TEST(the_judge_finds_each_fault_and_only_that) {
    const actor proper = {ALL_WAY_STOP, .from = 0.79f, .arrives = 1, .leaves = 5};
    assert_int_equal(faults_of(&proper, 1, 30, 0), 0);
    assert_int_equal(faults_of(&(actor){ALL_WAY_STOP, .from = 0.8f}, 1, 10, 0), 1U << TRAFFIC_ROLLED_STOP);
    assert_int_equal(faults_of(&(actor){ALL_WAY_STOP, .from = 2, .aside = 0.02f}, 1, 1, 0),
                     1U << TRAFFIC_OFF_LANE);
    assert_int_equal(faults_of(&(actor){ALL_WAY_STOP, .from = 2, .aside = -0.34f}, 1, 1, 0),
                     1U << TRAFFIC_OFF_LANE);
    assert_int_equal(faults_of(&(actor){ALL_WAY_STOP, .from = 2}, 1, 2, 0.2f), 1U << TRAFFIC_ACCELERATION);
    assert_int_equal(faults_of(&(actor){ALL_WAY_STOP, .from = 2, .leaves = 121}, 1, 122, 0),
                     1U << TRAFFIC_LONG_WAIT);
    assert_int_equal(faults_of((actor[]){{ALL_WAY_STOP, .from = 2}, {ALL_WAY_STOP, .from = 2.35f}}, 2, 1, 0),
                     1U << TRAFFIC_OVERLAP);
    actor opposite = {ALL_WAY_STOP, .way = 2, .from = 0.83f, .arrives = 2, .leaves = 6};
    assert_int_equal(faults_of((actor[]){proper, opposite}, 2, 10, 0), 1U << TRAFFIC_SHARED_STOP);
    opposite.leaves = 3;
    assert_int_equal(faults_of((actor[]){proper, opposite}, 2, 4, 0), 1U << TRAFFIC_OUT_OF_TURN);
    /* Two that cross from different streets at one moment cannot both have had a green. */
    assert_int_equal(faults_of((actor[]){{LIGHTS, .from = 0.7f}, {LIGHTS, .way = 1, .from = 0.7f}}, 2, 1, 0),
                     1U << TRAFFIC_RED_LIGHT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_town_obeys_every_rule_and_keeps_moving),
        cmocka_unit_test(cars_go_every_way_at_a_stop_turn_round_in_dead_ends_and_use_garages),
        cmocka_unit_test(a_town_that_is_packed_far_beyond_its_capacity_still_does_not_lock_up),
        cmocka_unit_test(each_car_reaches_a_speed_of_its_own),
        cmocka_unit_test(the_number_of_cars_changes_live_within_the_capacity_and_breaks_no_rule),
        cmocka_unit_test(scatter_moves_the_cars_to_free_spots_and_they_drive_on),
        cmocka_unit_test(the_judge_finds_each_fault_and_only_that),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
