/* The steering assist and the handicap. */
#include "tests/support/check.h"

#include "tests/support/test_beginner.h"

static const game_aids ASSIST = {.has_assist = true};

static double rival_seconds(test_race_definition race, game_skill skill) {
    race.skill = skill;
    return test_drive_as_rival(race).seconds;
}

TEST(the_assist_keeps_a_beginner_off_the_rails_at_about_a_novices_pace) {
    for (sample_track_kind kind = 0; kind < SAMPLE_TRACK_COUNT; kind++) {
        test_race_definition alone = {.kind = kind}, assisted = {.kind = kind, .aids = ASSIST};
        test_drive drive = test_drive_as_beginner(assisted);
        assert_between(test_drive_as_beginner(alone).rail_hits, 1, INFINITY);
        assert_int_equal(drive.rail_hits, 0);
        assert_between(drive.seconds / rival_seconds(alone, SKILL_NOVICE), 0.85, 1.15);
        assert_between(drive.seconds / rival_seconds(alone, SKILL_CLUB), 1.1, INFINITY);
    }
}

TEST(the_assist_never_beats_skill_and_steering_well_still_pays) {
    for (sample_track_kind kind = 0; kind < SAMPLE_TRACK_COUNT; kind++) {
        test_race_definition alone = {.kind = kind}, assisted = {.kind = kind, .aids = ASSIST};
        double best_assisted = rival_seconds(assisted, SKILL_ACE);
        assert_between(best_assisted / rival_seconds(alone, SKILL_ACE), 1.1, INFINITY);
        assert_between(test_drive_without_steering(assisted).seconds / best_assisted, 1.05, 1.5);
    }
}

TEST(an_assisted_driver_chooses_their_side_and_cannot_steer_into_it) {
    for (int side = -1; side <= 1; side += 2) {
        test_race race = test_race_begin((test_race_definition){.aids = ASSIST});
        const race_car *car = test_race_put(&race, 0, 0, 0, 0, 0);
        test_race_hold(&race, 0, (float)side, 0.4f);
        test_race_step(&race, TICKS_PER_SECOND);
        assert_between((float)side * car->offset, 0.06, 0.11);
        test_race_hold(&race, 0, (float)side, 1);
        test_race_finish(&race, 0);
        assert_true(test_race_standing(&race, 0).finished);
        assert_int_equal(car->rail_hits.tally.count, 0);
        test_race_free(&race);
    }
}

TEST(the_assist_turns_a_spun_car_round_and_neither_sets_off_nor_stops_reversing) {
    test_race race = test_race_begin((test_race_definition){.aids = ASSIST});
    const race_car *car = test_race_put(&race, 0, 0.5f, 0, 0, 0);
    test_race_step(&race, TICKS_PER_SECOND);
    assert_near(car->distance, 0.5, 0);
    test_race_hold(&race, 0, 0, -1);
    test_race_step(&race, TICKS_PER_SECOND / 2);
    assert_between(race_car_speed(car), -1, -0.5);

    test_race_put(&race, 0, 0.5f, 0, 3, 0);
    test_race_hold(&race, 0, 0, 1);
    test_race_step(&race, 2 * TICKS_PER_SECOND);
    assert_between(car->heading.x, 0.9, 1.01);
    assert_int_equal(car->rescues, 0);
    test_race_free(&race);
}

TEST(each_step_of_handicap_makes_a_beginner_quicker_and_no_less_safe) {
    for (sample_track_kind kind = 0; kind < SAMPLE_TRACK_COUNT; kind++) {
        double before = test_drive_as_beginner((test_race_definition){.kind = kind, .aids = ASSIST}).seconds;
        for (uint32_t handicap = 1; handicap <= MAX_HANDICAP; handicap++) {
            test_drive drive =
                test_drive_as_beginner((test_race_definition){.kind = kind, .aids = {true, handicap}});
            assert_between(drive.seconds / before, 0.8, 0.99);
            assert_int_equal(drive.rail_hits, 0);
            before = drive.seconds;
        }
    }
}

TEST(a_state_with_an_impossible_aid_is_unsound) {
    test_race race = test_race_begin((test_race_definition){.aids = {true, MAX_HANDICAP}});
    assert_true(race_state_is_sound(race_world_of(race.world), &race.state));
    race.state.aids[MAX_SEATS - 1].handicap = MAX_HANDICAP + 1;
    assert_false(race_state_is_sound(race_world_of(race.world), &race.state));
    test_race_free(&race);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_assist_keeps_a_beginner_off_the_rails_at_about_a_novices_pace),
        cmocka_unit_test(the_assist_never_beats_skill_and_steering_well_still_pays),
        cmocka_unit_test(an_assisted_driver_chooses_their_side_and_cannot_steer_into_it),
        cmocka_unit_test(the_assist_turns_a_spun_car_round_and_neither_sets_off_nor_stops_reversing),
        cmocka_unit_test(each_step_of_handicap_makes_a_beginner_quicker_and_no_less_safe),
        cmocka_unit_test(a_state_with_an_impossible_aid_is_unsound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
