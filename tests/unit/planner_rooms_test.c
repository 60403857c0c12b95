#include "tests/support/check.h"
#include "tests/support/test_planner.h"
#include "tests/support/test_race.h"

enum { ROOMS = 8, LAYOUTS_IN_A_ROOM = 2 };

TEST(any_checkpoints_in_the_open_get_a_valid_track_and_stay_put) {
    for (uint32_t seed = 0; seed < ROOMS; seed++) {
        test_planner *room = test_planner_create(random_room(seed));
        rng rng = rng_seeded(seed);
        for (int i = 0; i < LAYOUTS_IN_A_ROOM; i++) {
            layout given = random_layout(&room->scene, 3 + rng_below(&rng, 4), &rng);
            plan made = must_plan(room, given, NULL);
            assert_memory_equal(&made.layout, &given, sizeof given);
            track_free(&made.track);
        }
        test_planner_free(room);
    }
}

TEST(eight_bots_finish_three_laps_of_an_automatic_track_without_a_rescue) {
    for (layout_style style = 0; style < STYLE_COUNT; style++) {
        test_planner *room = test_planner_create(random_room(ROOMS + style));
        plan made = must_plan(room, (layout){.seed = style, .style = style}, NULL);
        test_race race = test_race_begin(
            (test_race_definition){.track = &made.track, .seats = ALL_SEATS, .skill = SKILL_CLUB});
        test_race_finish(&race, ALL_SEATS);
        for (int seat = 0; seat < MAX_SEATS; seat++) {
            assert_true(test_race_standing(&race, seat).finished);
            assert_int_equal(race.state.cars[seat].rescues, 0);
        }
        test_race_free(&race);
        track_free(&made.track);
        test_planner_free(room);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_checkpoints_in_the_open_get_a_valid_track_and_stay_put),
        cmocka_unit_test(eight_bots_finish_three_laps_of_an_automatic_track_without_a_rescue),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
