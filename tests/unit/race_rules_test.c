/* The grid, laps, places, rescues and commands. */
#include "common/math/trig.h"
#include "tests/support/check.h"
#include "tests/support/test_race.h"

static game_tally tally_of(const test_race *race, int seat, race_event event) {
    return race_game.tally((const game_state *)&race->state, seat, (int)event);
}

static game_stage stage_of(const test_race *race) {
    return race_game.stage(race->world, (const game_state *)&race->state);
}

static float lap_length(const test_race *race) {
    return race_world_of(race->world)->road.length;
}

static void drive(test_race *race, uint32_t seats, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        test_race_pilot(race, seats);
        test_race_step(race, 1);
    }
}

TEST(the_countdown_beeps_each_second_and_holds_the_cars) {
    test_race race = test_race_begin((test_race_definition){.counts_down = true});
    float grid = test_race_progress(&race, 0);
    test_race_hold(&race, 0, 0, 1);
    assert_int_equal(tally_of(&race, 0, RACE_EVENT_BEEP).count, 0);
    for (int second = 0; second < 3; second++) {
        test_race_step(&race, TICKS_PER_SECOND - 1);
        assert_int_equal(tally_of(&race, 0, RACE_EVENT_BEEP).count, second + 1);
        assert_near(tally_of(&race, 0, RACE_EVENT_BEEP).value, 3 - second, 0);
        assert_int_equal(stage_of(&race), STAGE_COUNTDOWN);
        test_race_step(&race, 1);
    }
    assert_int_equal(stage_of(&race), STAGE_PLAY);
    assert_near(test_race_progress(&race, 0), grid, 0);
    test_race_step(&race, 2 * TICKS_PER_SECOND);
    assert_int_equal(tally_of(&race, 0, RACE_EVENT_BEEP).count, 4);
    assert_true(test_race_progress(&race, 0) > grid);
    test_race_free(&race);
}

TEST(eight_cars_stand_still_and_apart_on_the_metre_before_any_start_line) {
    for (sample_track_kind kind = 0; kind < SAMPLE_TRACK_COUNT; kind++) {
        track track = sample_track(kind);
        for (; track.start_point < track.point_count; track.start_point += 13) {
            test_race race = test_race_begin((test_race_definition){.track = &track, .seats = ALL_SEATS});
            const race_state grid = race.state;
            test_race_step(&race, 30);
            for (int seat = 0; seat < MAX_SEATS; seat++) {
                assert_between(test_race_progress(&race, seat), -0.95, -0.05);
                assert_near(race.state.cars[seat].distance, grid.cars[seat].distance, 1e-5);
                assert_near(race.state.cars[seat].offset, grid.cars[seat].offset, 1e-5);
            }
            test_race_free(&race);
        }
        track_free(&track);
    }
}

TEST(the_seed_draws_the_grid_and_empty_seats_have_no_place) {
    uint32_t on_pole = 0;
    for (uint32_t seed = 0; seed < 20; seed++) {
        test_race race = test_race_begin((test_race_definition){.seats = 0x92, .seed = seed});
        for (int seat = 0; seat < MAX_SEATS; seat++) {
            uint32_t place = test_race_standing(&race, seat).place;
            assert_int_equal(place != 0, seats_contain(0x92, seat));
            on_pole |= (uint32_t)(place == 1) << seat;
        }
        test_race_free(&race);
    }
    assert_int_equal(on_pole, 0x92);
}

TEST(every_grid_slot_finishes_at_the_line_after_the_same_laps) {
    test_race race = test_race_begin((test_race_definition){.seats = ALL_SEATS, .laps = 2});
    uint32_t finished = 0;
    while (!test_race_is_over(&race)) {
        drive(&race, ALL_SEATS, 1);
        for (int seat = 0; seat < MAX_SEATS; seat++) {
            if (tally_of(&race, seat, RACE_EVENT_FINISH).count == 1 && !seats_contain(finished, seat)) {
                finished |= 1U << seat;
                assert_between(test_race_progress(&race, seat) - 2 * lap_length(&race), 0, 0.025);
                assert_int_equal(tally_of(&race, seat, RACE_EVENT_LAP).count, 2);
                assert_false(race_car_is_solid(&race.state.cars[seat]));
            }
        }
    }
    assert_int_equal(finished, ALL_SEATS);
    for (int a = 0; a < MAX_SEATS; a++) {
        for (int b = 0; b < MAX_SEATS; b++) {
            game_standing first = test_race_standing(&race, a);
            game_standing second = test_race_standing(&race, b);
            assert_int_equal(first.place < second.place, first.time_us < second.time_us);
        }
    }
    test_race_free(&race);
}

TEST(rocking_across_the_line_earns_one_lap_at_most) {
    for (int laps = 0; laps < 2; laps++) {
        test_race race = test_race_begin((test_race_definition){0});
        race_car *car = test_race_put(&race, 0, (float)laps * lap_length(&race) - 0.05f, 0, 0, 0);
        int crossings = 0;
        for (int tick = 0; tick < 6 * TICKS_PER_SECOND; tick++) {
            int32_t lap = car->lap;
            test_race_hold(&race, 0, 0, lap < laps ? 0.5f : -0.5f);
            test_race_step(&race, 1);
            crossings += car->lap > lap;
        }
        assert_true(crossings >= 3);
        assert_int_equal(test_race_standing(&race, 0).score, laps);
        test_race_free(&race);
    }
}

TEST(a_lap_driven_backward_earns_nothing_and_must_be_made_up) {
    race_handling patient = race_default_handling();
    patient.stuck_seconds = 600;
    test_race race = test_race_begin((test_race_definition){.seats = 3, .handling = &patient});
    race_car *car = test_race_put(&race, 0, -1.0f, 0, PI, 0);
    test_race_command(&race, COMMAND_DROP, 1);
    while (!test_race_is_over(&race) && test_race_progress(&race, 0) > -lap_length(&race) - 1.0f) {
        test_race_hold(&race, 0, float_clamp(4 * car->heading.y + 8 * car->offset, -1, 1), 0.5f);
        test_race_step(&race, 1);
    }
    assert_true(race_car_is_going_wrong_way(car));
    assert_int_equal(test_race_standing(&race, 0).place, 2);
    while (!test_race_is_over(&race) && test_race_progress(&race, 0) < lap_length(&race) - 0.1f) {
        assert_int_equal(car->laps_done, 0);
        drive(&race, 1, 1);
    }
    assert_false(race_car_is_going_wrong_way(car));
    drive(&race, 1, 30);
    assert_int_equal(car->laps_done, 1);
    test_race_free(&race);
}

TEST(lap_times_are_finer_than_a_tick_and_a_dead_heat_still_has_places) {
    for (int behind_mm = 0; behind_mm <= 4; behind_mm += 2) {
        test_race race = test_race_begin((test_race_definition){.seats = 3, .laps = 1});
        for (int seat = 0; seat < 2; seat++) {
            float short_by = 0.105f + (seat == 0 ? (float)behind_mm / 1000 : 0);
            test_race_put(&race, seat, lap_length(&race) - short_by, seat ? 0.06f : -0.06f, 0, 2.5f)
                ->throttle = 1;
            test_race_hold(&race, seat, 0, 1);
        }
        test_race_finish(&race, 0);
        assert_near(test_race_standing(&race, 1).time_us, 42000, 10);
        assert_near(test_race_standing(&race, 0).time_us, 42000 + 400 * behind_mm, 10);
        assert_int_equal(test_race_standing(&race, 0).place, behind_mm ? 2 : 1);
        assert_int_equal(test_race_standing(&race, 1).place, behind_mm ? 1 : 2);
        test_race_free(&race);
    }
}

/* Two cars wedged across the road, and a third that drives at them. */
TEST(a_blocked_car_is_rescued_without_gain_and_then_gets_through) {
    test_race race = test_race_begin((test_race_definition){.seats = 7});
    float line = lap_length(&race);
    race_car *car = test_race_put(&race, 0, line - 0.11f, 0, 0, 0);
    test_race_hold(&race, 0, 0, 0.6f);
    test_race_hold(&race, 1, 0, 0.1f);
    test_race_hold(&race, 2, 0, 0.1f);
    float before = 0.0f;
    for (int tick = 0; tick < 5 * TICKS_PER_SECOND && car->rescues == 0; tick++) {
        test_race_put(&race, 1, line - 0.03f, -0.05f, PI / 2, 0);
        test_race_put(&race, 2, line - 0.03f, 0.05f, PI / 2, 0);
        before = test_race_progress(&race, 0);
        test_race_step(&race, 1);
    }
    assert_int_equal(tally_of(&race, 0, RACE_EVENT_RESCUE).count, 1);
    assert_near(test_race_progress(&race, 0), before, 0.001);
    assert_int_equal(car->laps_done, 0);
    assert_near(vec2_length(car->velocity), 0, 0);
    test_race_step(&race, TICKS_PER_SECOND);
    assert_int_equal(car->laps_done, 1);
    test_race_free(&race);
}

TEST(a_car_going_the_wrong_way_is_warned_and_then_turned_round_but_a_parked_one_is_left) {
    test_race race = test_race_begin((test_race_definition){.seats = 3});
    race_car *car = test_race_put(&race, 0, 1.4f, 0, PI, 0);
    race_car *parked = test_race_put(&race, 1, 5.0f, 0, 0, 0);
    test_race_hold(&race, 0, 0, 0.25f);
    test_race_step(&race, TICKS_PER_SECOND);
    assert_true(race_car_is_going_wrong_way(car));
    test_race_step(&race, 3 * TICKS_PER_SECOND);
    assert_int_equal(car->rescues, 1);
    assert_near(car->heading.x, 1, 0.01);
    assert_int_equal(parked->rescues, 0);
    test_race_free(&race);
}

TEST(a_dropped_car_coasts_stops_obstructing_and_returns_with_its_laps_once_it_is_clear) {
    race_handling handling = race_default_handling();
    handling.parked_seconds = 600;
    test_race race = test_race_begin((test_race_definition){.seats = 3, .handling = &handling});
    race_car *car = test_race_put(&race, 0, lap_length(&race) - 0.1f, 0, 0, 2.0f);
    test_race_put(&race, 1, 5.0f, 0, 0, 0);
    test_race_hold(&race, 0, 1, 1);
    test_race_command(&race, COMMAND_DROP, 0);
    test_race_step(&race, 30);
    assert_true(race_car_is_solid(car));
    assert_between(race_car_speed(car), 1.0, 1.5);
    test_race_step(&race, TICKS_PER_SECOND);
    assert_false(race_car_is_solid(car));

    test_race_put(&race, 1, car->distance, car->offset, 0, 0);
    test_race_hold(&race, 0, 0, 0);
    test_race_command(&race, COMMAND_JOIN, 0);
    test_race_step(&race, 3 * TICKS_PER_SECOND);
    assert_false(race_car_is_solid(car));
    test_race_hold(&race, 0, 0, 1);
    test_race_step(&race, 60);
    assert_true(race_car_is_solid(car));
    assert_int_equal(car->contacts.tally.count, 0);
    assert_int_equal(test_race_standing(&race, 0).score, 1);
    test_race_free(&race);
}

TEST(a_parked_car_stops_obstructing_until_it_is_driven_again) {
    test_race race = test_race_begin((test_race_definition){0});
    test_race_step(&race, 2 * TICKS_PER_SECOND - 1);
    assert_true(race_car_is_solid(&race.state.cars[0]));
    test_race_step(&race, 1);
    assert_false(race_car_is_solid(&race.state.cars[0]));
    drive(&race, 1, 2 * TICKS_PER_SECOND);
    assert_true(race_car_is_solid(&race.state.cars[0]));
    test_race_free(&race);
}

TEST(a_race_waits_two_minutes_for_a_dropped_player_and_ends_at_its_time_limit) {
    test_race race = test_race_begin((test_race_definition){.laps = 1});
    test_race_command(&race, COMMAND_DROP, 0);
    test_race_finish(&race, 0);
    assert_near(race_seconds(&race.state), 180 + lap_length(&race) / 0.3f, 0.02);
    assert_false(test_race_standing(&race, 0).finished);
    assert_int_equal(test_race_standing(&race, 0).place, 1);
    test_race_free(&race);
}

TEST(a_race_ends_at_the_time_out_after_its_winner_and_then_never_changes) {
    test_race race = test_race_begin((test_race_definition){.seats = 3, .laps = 1});
    test_race_command(&race, COMMAND_DROP, 0);
    test_race_finish(&race, 2);
    assert_near(race_seconds(&race.state), 30 + 1.5f * tally_of(&race, 1, RACE_EVENT_FINISH).value, 0.03);
    assert_near(vec2_length(race.state.cars[1].velocity), 0, 0);
    const race_state over = race.state;
    test_race_command(&race, COMMAND_LEAVE, 0);
    test_race_step(&race, 5);
    assert_memory_equal(&race.state, &over, sizeof over);
    test_race_free(&race);
}

TEST(a_leaver_is_placed_last_unless_finished_and_is_not_waited_for) {
    test_race race = test_race_begin((test_race_definition){.seats = 7, .laps = 1});
    test_race_put(&race, 0, lap_length(&race) - 0.01f, 0, 0, 2.0f);
    test_race_put(&race, 1, 5.0f, 0, 0, 0);
    test_race_step(&race, 2);
    test_race_command(&race, COMMAND_LEAVE, 0);
    test_race_command(&race, COMMAND_LEAVE, 1);
    test_race_command(&race, COMMAND_JOIN, 1);
    test_race_command(&race, COMMAND_JOIN, 5);
    test_race_step(&race, 1);
    const uint32_t places[MAX_SEATS] = {1, 3, 2};
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        assert_int_equal(test_race_standing(&race, seat).place, places[seat]);
    }
    assert_int_equal(stage_of(&race), STAGE_PLAY);
    test_race_command(&race, COMMAND_LEAVE, 2);
    test_race_step(&race, 1);
    assert_int_equal(stage_of(&race), STAGE_OVER);
    test_race_free(&race);
}

TEST(a_pause_leaves_no_trace) {
    test_race race = test_race_begin((test_race_definition){.seats = ALL_SEATS});
    drive(&race, ALL_SEATS, 100);
    test_race unpaused = race;
    test_race_command(&race, COMMAND_PAUSE, 0);
    test_race_step(&race, 500);
    test_race_command(&race, COMMAND_RESUME, 0);
    test_race_step(&race, 50);
    test_race_step(&unpaused, 50);
    assert_memory_equal(&race.state, &unpaused.state, sizeof race.state);
    test_race_free(&race);
}

TEST(a_held_input_fades_to_hands_off_in_a_quarter_of_a_second) {
    game_input input = {{-RACE_AXIS_LIMIT, RACE_AXIS_LIMIT}};
    int ticks = 0;
    for (; ticks < 100 && (input.axes[0] || input.axes[1]); ticks++) {
        input = race_game.fade_input(input);
    }
    assert_near(ticks, 30, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_countdown_beeps_each_second_and_holds_the_cars),
        cmocka_unit_test(eight_cars_stand_still_and_apart_on_the_metre_before_any_start_line),
        cmocka_unit_test(the_seed_draws_the_grid_and_empty_seats_have_no_place),
        cmocka_unit_test(every_grid_slot_finishes_at_the_line_after_the_same_laps),
        cmocka_unit_test(rocking_across_the_line_earns_one_lap_at_most),
        cmocka_unit_test(a_lap_driven_backward_earns_nothing_and_must_be_made_up),
        cmocka_unit_test(lap_times_are_finer_than_a_tick_and_a_dead_heat_still_has_places),
        cmocka_unit_test(a_blocked_car_is_rescued_without_gain_and_then_gets_through),
        cmocka_unit_test(a_car_going_the_wrong_way_is_warned_and_then_turned_round_but_a_parked_one_is_left),
        cmocka_unit_test(a_dropped_car_coasts_stops_obstructing_and_returns_with_its_laps_once_it_is_clear),
        cmocka_unit_test(a_parked_car_stops_obstructing_until_it_is_driven_again),
        cmocka_unit_test(a_race_waits_two_minutes_for_a_dropped_player_and_ends_at_its_time_limit),
        cmocka_unit_test(a_race_ends_at_the_time_out_after_its_winner_and_then_never_changes),
        cmocka_unit_test(a_leaver_is_placed_last_unless_finished_and_is_not_waited_for),
        cmocka_unit_test(a_pause_leaves_no_trace),
        cmocka_unit_test(a_held_input_fades_to_hands_off_in_a_quarter_of_a_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
