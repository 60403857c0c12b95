/* The city's picture and sounds, with no GL. */

#include "tests/client/staged_city.h"
#include "tests/support/check.h"
#include "tests/support/random_rooms.h"

typedef struct {
    uint32_t batches, triangles, shiny_things;
    uint64_t places; /* a hash of where those are */
} census;

/* Vehicles are the only plastic, apart from the hoop on an address. A shadow's caster is drawn twice. */
static census census_of(staged_city *staged) {
    draw_data data = draw_list_sort(staged->list);
    census census = {.batches = data.batch_count, .triangles = 2 * data.layer_starts[LAYER_COUNT]};
    for (const draw_batch *batch = data.batches; batch < data.batches + data.batch_count; batch++) {
        census.triangles += batch->mesh->index_count / 3 * batch->instance_count * (1U + batch->casts_shadow);
        for (uint32_t i = 0; i < batch->instance_count && batch->material == MATERIAL_PLASTIC; i++) {
            vec3 origin = data.instances[batch->first_instance + i].origin;
            assert_true(vec3_is_finite(origin));
            census.shiny_things++;
            census.places ^= hash_bytes(&origin, sizeof origin);
        }
    }
    return census;
}

static uint32_t cars_out(const city_state *state) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < state->car_count; i++) {
        count += state->cars[i].phase != CAR_PARKED;
    }
    return count;
}

TEST(the_largest_town_with_200_cars_and_8_vans_is_a_few_instanced_batches) {
    scene scene = bare_room(12, 12);
    staged_city *staged =
        staged_city_create((test_city_def){.scene = &scene, .seed = 1, .seats = 0xFF, .cars = CITY_MAX_CARS});
    staged->view_input.scene = NULL;
    staged->view_input.surroundings = SURROUNDINGS_PASSTHROUGH;
    staged->viewer.position =
        vec3_add(city_game.pose(staged->view_input.world, staged->view_input.state, 0).position, VEC3_UP);
    test_city_step(staged->city, 5 * TICKS_PER_SECOND);
    staged_city_play(staged, 10);
    census census = census_of(staged);
    assert_int_equal(staged->city->state.car_count, CITY_MAX_CARS);
    assert_int_equal(census.shiny_things, cars_out(&staged->city->state) + MAX_SEATS + 1);
    assert_between(census.batches, 10, 22);
    assert_between(census.triangles, 50000, 150000 - 32000); /* the rest is for the room's mesh */
    staged_city_free(staged);
    scene_free(&scene);
}

TEST(the_lobby_has_moving_traffic_that_follows_the_rooms_number_of_cars) {
    staged_city *staged = staged_city_create((test_city_def){.seed = 1, .cars = 30});
    staged_city_play(staged, 2);
    census before = census_of(staged);
    staged_city_play(staged, 1);
    assert_between(before.shiny_things, 27, 30);
    assert_int_not_equal(census_of(staged).places, before.places);
    assert_true(staged->sounds.motors[MAX_SEATS - 1].gain > 0);
    staged->view_input.options.values[CITY_OPTION_CARS] = 0;
    staged_city_play(staged, 60);
    assert_int_equal(census_of(staged).shiny_things, 0);
    staged_city_free(staged);
}

TEST(a_paused_town_stands_still_and_falls_silent) {
    staged_city *staged = staged_city_create((test_city_def){.seed = 1, .seats = 1, .cars = 30});
    staged_city_play(staged, 240);
    assert_true(staged->sounds.motors[0].gain > 0);
    test_city_command(staged->city, (game_command){.kind = COMMAND_PAUSE});
    staged_city_play(staged, 90);
    census before = census_of(staged);
    staged_city_play(staged, 5);
    assert_int_equal(census_of(staged).places, before.places);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        assert_true(staged->sounds.motors[seat].gain == 0);
    }
    staged_city_free(staged);
}

TEST(a_round_is_heard_from_the_countdown_to_the_finish) {
    staged_city *staged =
        staged_city_create((test_city_def){.seed = 1, .seats = 1, .goal = 2, .cars = 4, .skill = SKILL_ACE});
    staged_city_play(staged, 200);
    test_city_command(staged->city, (game_command){.kind = CITY_COMMAND_SCATTER});
    staged->city->state.vans[0].stops_run++;
    while (test_city_stage(staged->city) != STAGE_OVER) {
        test_city_step(staged->city, TICKS_PER_SECOND);
        staged_city_play(staged, 1);
    }
    const uint32_t expected[SOUND_COUNT] = {[SOUND_BEEP] = 3,    [SOUND_GO] = 1,       [SOUND_RESCUE] = 1,
                                            [SOUND_WHISTLE] = 1, [SOUND_DOORBELL] = 2, [SOUND_FINISH] = 1};
    assert_memory_equal(staged->heard, expected, sizeof expected);
    staged_city_free(staged);
}

TEST(a_fine_is_felt_by_the_driver_and_not_by_one_who_follows_the_van) {
    for (int is_playing = 0; is_playing < 2; is_playing++) {
        staged_city *staged = staged_city_create((test_city_def){.seed = 1, .seats = 1});
        staged->view_input.is_playing = is_playing;
        staged->city->state.vans[0].stops_run++;
        staged_city_play(staged, 1);
        assert_int_equal(staged->heard[SOUND_WHISTLE], 1);
        assert_int_equal(staged->sounds.pulse.strength > 0, is_playing);
        staged_city_free(staged);
    }
}

/* With one van on an empty town in a window, the words are all that can differ. */
static uint32_t triangles_in_the_briefing(bool is_playing) {
    staged_city *staged = staged_city_create((test_city_def){.seed = 1, .seats = 1});
    staged->view_input.is_playing = is_playing;
    staged->view_input.window = (vec2){1280, 720};
    test_city_step(staged->city, CITY_COUNTDOWN_TICKS + 2 * TICKS_PER_SECOND);
    staged_city_play(staged, 1);
    uint32_t triangles = census_of(staged).triangles;
    staged_city_free(staged);
    return triangles;
}

TEST(one_who_follows_a_van_is_not_told_how_to_drive_it) {
    assert_true(triangles_in_the_briefing(false) < triangles_in_the_briefing(true));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_largest_town_with_200_cars_and_8_vans_is_a_few_instanced_batches),
        cmocka_unit_test(the_lobby_has_moving_traffic_that_follows_the_rooms_number_of_cars),
        cmocka_unit_test(a_paused_town_stands_still_and_falls_silent),
        cmocka_unit_test(a_round_is_heard_from_the_countdown_to_the_finish),
        cmocka_unit_test(a_fine_is_felt_by_the_driver_and_not_by_one_who_follows_the_van),
        cmocka_unit_test(one_who_follows_a_van_is_not_told_how_to_drive_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
