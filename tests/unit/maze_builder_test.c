/* From scenes and corners to mazes, and to refusals. */

#include "common/base/memory.h"
#include "server/games/maze/generator.h"
#include "tests/support/check.h"
#include "tests/support/maze_judge.h"
#include "tests/support/random_rooms.h"
#include "tests/support/test_maze.h"

#define TABLE_YAW 0.5f
#define TABLE_TOP 0.75f

enum { RANDOM_ROOMS = 30 };

static layout corners(vec3 first, vec3 second) {
    return (layout){.markers = {first, second}, .marker_count = 2, .seed = 1};
}

static maze_design build(const scene *scene, layout layout, maze_difficulty difficulty) {
    layout_refusal refusal;
    game_world *world = maze_build(scene, &layout, difficulty, &refusal);
    require(world, "%s", refusal.why.text);
    maze_design design = *maze_design_of(world);
    maze_game.free_world(world);
    assert_granted(maze_judge(scene, &design, &why));
    return design;
}

/* A table of 1.2 by 0.8 m at (2, 2), and a couch at (4.5, 1). */
static scene dining_room(void) {
    scene room = bare_room(6, 4);
    room_add_box(&room, "DINING_TABLE", (vec2){2, 2}, (vec3){1.2f, TABLE_TOP, 0.8f}, TABLE_YAW);
    room_add_box(&room, "COUCH", (vec2){4.5f, 1}, (vec3){1.6f, 0.8f, 0.9f}, 0);
    return room;
}

static vec3 on_table(float along, float across) {
    return (vec3){2 + along * cosf(TABLE_YAW) + across * sinf(TABLE_YAW), TABLE_TOP + 0.02f,
                  2 - along * sinf(TABLE_YAW) + across * cosf(TABLE_YAW)};
}

static bool is_open_at(const maze_design *design, vec3 point) {
    vec2 at = maze_area_offset(&design->area, point);
    vec2 cell = maze_cell_size(design);
    return design->grid.ways[(uint32_t)(at.y / cell.y) * design->grid.columns + (uint32_t)(at.x / cell.x)] !=
           0;
}

TEST(every_maze_in_a_random_room_is_a_spanning_tree_clear_of_the_furniture) {
    int furnished = 0;
    for (uint32_t seed = 0; seed < RANDOM_ROOMS; seed++) {
        scene room = random_room(seed);
        build(&room, (layout){.seed = seed}, seed % MAZE_DIFFICULTY_COUNT);
        rng rng = rng_seeded(seed);
        for (int attempt = 0; attempt < 4; attempt++) {
            layout placed = random_layout(&room, 2, &rng);
            for (int i = 0; i < 2; i++) {
                scene_floor_at(&room, vec3_on_plan(placed.markers[i]), &placed.markers[i].y);
            }
            layout_refusal refusal;
            game_world *world = maze_build(&room, &placed, (maze_difficulty)attempt, &refusal);
            if (world) {
                const maze_design *design = maze_design_of(world);
                assert_granted(maze_judge(&room, design, &why));
                furnished += maze_open_cells(design) < maze_cell_count(&design->grid);
            } else {
                assert_contains(refusal.why.text, "corner 2");
            }
            maze_game.free_world(world);
        }
        scene_free(&room);
    }
    assert_between(furnished, RANDOM_ROOMS, 4 * RANDOM_ROOMS);
}

TEST(the_judge_notices_a_loop_a_cut_and_furniture) {
    scene room = bare_room(3, 3);
    const char *const loop[] = {"0-.", "| |", ".-o"};
    maze_design design = maze_of_picture(loop, COUNT_OF(loop));
    assert_denied(maze_judge(&room, &design, &why), "loop");
    const char *const cut[] = {"0-.", "   ", ".-o"};
    design = maze_of_picture(cut, COUNT_OF(cut));
    assert_denied(maze_judge(&room, &design, &why), "cannot be reached");
    const char *const sound[] = {"0-.", "|  ", ".-o"};
    design = maze_of_picture(sound, COUNT_OF(sound));
    assert_granted(maze_judge(&room, &design, &why));
    room_add_box(&room, "LAMP", (vec2){0.15f, 0.15f}, (vec3){0.04f, 1, 0.04f}, 0);
    assert_denied(maze_judge(&room, &design, &why), "in furniture");
    scene_free(&room);
}

TEST(the_grid_follows_the_proportions_and_grows_with_the_difficulty) {
    scene room = bare_room(6, 4);
    maze_design last = {0};
    for (maze_difficulty difficulty = 0; difficulty < MAZE_DIFFICULTY_COUNT; difficulty++) {
        maze_design design = build(&room, corners((vec3){4, 0, 1}, (vec3){1, 0, 2}), difficulty);
        assert_near(design.area.size.x * design.area.size.y, 3, 0.001);
        assert_near(maze_cell_size(&design).x / maze_cell_size(&design).y, 1, 0.1);
        assert_int_equal(maze_open_cells(&design), maze_cell_count(&design.grid));
        assert_true(maze_open_cells(&design) > 1.5 * maze_open_cells(&last));
        assert_true(design.coin_count > last.coin_count);
        last = design;
    }
    scene_free(&room);
}

TEST(the_smallest_and_the_thinnest_areas_hold_a_maze) {
    scene room = bare_room(9, 4);
    for (maze_difficulty difficulty = 0; difficulty < MAZE_DIFFICULTY_COUNT; difficulty++) {
        build(&room, corners((vec3){1, 0, 1}, (vec3){1.31f, 0, 1.31f}), difficulty);
        build(&room, corners((vec3){0.5f, 0, 1}, (vec3){8.4f, 0, 1.31f}), difficulty);
    }
    scene_free(&room);
}

TEST(a_seed_gives_one_maze_and_another_seed_another) {
    scene room = dining_room();
    layout chosen = {.seed = 5};
    layout_refusal refusal;
    game_world *world = maze_build(&room, &chosen, MAZE_MEDIUM, &refusal);
    assert_int_equal(chosen.marker_count, 2);
    maze_design again = build(&room, chosen, MAZE_MEDIUM);
    assert_memory_equal(maze_design_of(world), &again, sizeof again);
    chosen.seed++;
    maze_design other = build(&room, chosen, MAZE_MEDIUM);
    assert_memory_not_equal(&other.grid, &again.grid, sizeof again.grid);
    assert_int_not_equal(other.starts[0], again.starts[0]);
    maze_game.free_world(world);
    scene_free(&room);
}

TEST(with_no_corners_it_takes_the_largest_free_floor) {
    scene room = bare_room(5, 3);
    room_add_box(&room, "STORAGE", (vec2){1.75f, 1.5f}, (vec3){0.5f, 1, 2}, 0);
    maze_design design = build(&room, (layout){0}, MAZE_EASY);
    vec3 middle = maze_area_point(&design.area, vec2_scale(design.area.size, 0.5f));
    assert_near(vec3_distance(middle, (vec3){3.5f, 0, 1.5f}), 0, 0.03);
    assert_between(design.area.size.x * design.area.size.y, 7.6, 9);
    assert_int_equal(maze_open_cells(&design), maze_cell_count(&design.grid));
    scene_free(&room);
}

TEST(on_a_table_it_lies_square_to_the_table_and_goes_round_what_stands_there) {
    scene room = dining_room();
    vec3 lamp = on_table(0.1f, 0);
    scene_add_box(&room, (scene_box){"LAMP", {lamp.x, TABLE_TOP + 0.2f, lamp.z}, {0.08f, 0.2f, 0.08f}, 0});
    maze_design design = build(&room, corners(on_table(-0.64f, -0.42f), on_table(0.6f, 0.4f)), MAZE_MEDIUM);
    assert_near(design.area.corner.y, TABLE_TOP, 0.001);
    assert_near(vec2_distance(design.area.size, (vec2){1.2f, 0.8f}), 0, 0.001);
    assert_false(is_open_at(&design, lamp));
    assert_true(is_open_at(&design, on_table(-0.59f, -0.39f)) && is_open_at(&design, on_table(0.59f, 0.39f)));
    scene_free(&room);
}

TEST(furniture_becomes_solid_cells_and_the_maze_keeps_its_size) {
    scene room = dining_room();
    room_add_square_keep_out(&room, "door", (vec2){4, 3}, 0.6f);
    maze_design design = build(&room, corners((vec3){0.5f, 0, 0.2f}, (vec3){5.8f, 0, 3.8f}), MAZE_MEDIUM);
    assert_false(is_open_at(&design, (vec3){2, 0, 2}) || is_open_at(&design, (vec3){4.5f, 0, 1}) ||
                 is_open_at(&design, (vec3){4, 0, 3}));
    assert_between(maze_open_cells(&design), 97, 135);
    scene_free(&room);
}

TEST(something_that_only_the_mesh_shows_is_solid_and_a_rug_is_not) {
    scene room = bare_room(3, 3);
    const vec3 vertices[] = {{1.4f, 0.45f, 1.4f}, {1.9f, 0.45f, 1.4f}, {1.4f, 0.45f, 1.9f},
                             {0.6f, 0.03f, 0.6f}, {1.2f, 0.03f, 0.6f}, {0.6f, 0.03f, 1.2f}};
    const uint32_t indices[] = {0, 1, 2, 3, 4, 5};
    room.mesh =
        (scene_mesh){memory_copy(vertices, 6, sizeof(vec3)), memory_copy(indices, 6, sizeof(uint32_t)), 6, 2};
    maze_design design = build(&room, corners((vec3){0.5f, 0, 0.5f}, (vec3){2.5f, 0, 2.5f}), MAZE_HARD);
    assert_false(is_open_at(&design, (vec3){1.55f, 0, 1.55f}));
    assert_true(is_open_at(&design, (vec3){0.8f, 0, 0.8f}));
    scene_free(&room);
}

TEST(a_mesh_that_would_take_minutes_to_survey_is_refused) {
    enum { LAYERS = 100000 };
    scene room = bare_room(3, 3);
    const vec3 vertices[] = {{-50, 0.5f, 0}, {0, 0.5f, -50}, {-50, 0.5f, -50}};
    room.mesh = (scene_mesh){memory_copy(vertices, 3, sizeof(vec3)), memory_new(LAYERS, 3 * sizeof(uint32_t)),
                             3, LAYERS};
    for (uint32_t i = 0; i < 3 * LAYERS; i++) {
        room.mesh.indices[i] = i % 3;
    }
    layout_refusal refusal;
    assert_null(maze_build(&room, &(layout){0}, MAZE_EASY, &refusal));
    assert_contains(refusal.why.text, "too much surface");
    scene_free(&room);
}

TEST(two_starts_are_nearest_to_half_of_the_coins_each) {
    int worst = 0;
    for (uint32_t seed = 0; seed < 12; seed++) {
        game_world *any_world = sample_maze(MAZE_MEDIUM, seed);
        const maze_world *world = maze_world_of(any_world);
        int lead = 0;
        for (uint32_t coin = 0; coin < world->design.coin_count; coin++) {
            const uint16_t *steps = world->steps_to_coin[coin];
            lead += steps[world->design.starts[0]] <= steps[world->design.starts[1]] ? 1 : -1;
        }
        worst = int_max(worst, abs(lead));
        maze_game.free_world(any_world);
    }
    assert_between(worst, 1, 3);
}

TEST(a_refusal_names_the_corner_and_the_cause) {
    const vec3 good = {0.5f, 0.02f, 0.5f};
    const struct {
        vec3 first, second;
        refusal_kind kind;
        int marker;
        const char *words;
    } cases[] = {
        {good,
         {0.7f, 0.02f, 3},
         REFUSAL_TOO_CLOSE,
         1,
         "corner 2 is too close to corner 1: they mark out 20 by 250"},
        {good, on_table(0, 0), REFUSAL_UNEVEN, 1,
         "corner 2 is on the dining table, 75 cm above corner 1 on the floor"},
        {{3, 1.02f, 3.5f}, good, REFUSAL_UNEVEN, 0, "different heights: corner 1 is 100 cm above corner 2"},
        {{-1, 0, 1}, good, REFUSAL_OUTSIDE_ROOM, 0, "corner 1 is outside the room"},
        {good, {3, -0.5f, 3}, REFUSAL_OUTSIDE_ROOM, 1, "corner 2 is outside the room, under the floor"},
        {good, {3, 9, 3}, REFUSAL_OUTSIDE_ROOM, 1, "above the ceiling"},
        {good, {1e30f, 0, 3}, REFUSAL_OUTSIDE_ROOM, 1, "corner 2 is outside the room"},
        {good, {NAN, 0, 3}, REFUSAL_NOT_A_NUMBER, 1, "corner 2 is not a number"},
        {{4.5f, 0.82f, 1}, good, REFUSAL_IN_FURNITURE, 0, "corner 1 is on the couch"},
        {{4, 0, 0.7f}, {5, 0, 1.3f}, REFUSAL_NO_SPACE, 1, "fill nearly all of the area"},
    };
    scene room = dining_room();
    layout_refusal refusal;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        layout placed = corners(cases[i].first, cases[i].second);
        assert_null(maze_build(&room, &placed, MAZE_EASY, &refusal));
        assert_contains(refusal.why.text, cases[i].words);
        assert_int_equal(refusal.kind, cases[i].kind);
        assert_int_equal(refusal.marker, cases[i].marker);
        assert_memory_equal(&refusal.position, &placed.markers[cases[i].marker], sizeof(vec3));
    }
    assert_null(maze_build(&room, &(layout){.markers = {good}, .marker_count = 1}, MAZE_EASY, &refusal));
    assert_int_equal(refusal.kind, REFUSAL_TOO_FEW);
    assert_null(maze_build(&room, &(layout){.marker_count = 3}, MAZE_EASY, &refusal));
    assert_contains(refusal.why.text, "takes 2 corners");
    scene_free(&room);
}

TEST(a_refusal_calls_a_box_furniture_only_if_its_label_says_nothing) {
    const char *const cases[][2] = {{"", "on the furniture"},
                                    {"OTHER", "on the furniture"},
                                    {"unrecognized", "on the furniture"},
                                    {"Otter", "on the otter"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scene room = bare_room(3, 3);
        room_add_box(&room, cases[i][0], (vec2){2, 2}, (vec3){1, TABLE_TOP, 1}, 0);
        layout placed = corners((vec3){0.5f, 0, 0.5f}, (vec3){2, TABLE_TOP, 2});
        layout_refusal refusal;
        assert_null(maze_build(&room, &placed, MAZE_EASY, &refusal));
        assert_contains(refusal.why.text, cases[i][1]);
        scene_free(&room);
    }
}

TEST(a_hall_and_a_cupboard_are_refused_for_their_size) {
    layout_refusal refusal;
    scene hall = bare_room(20, 12);
    layout across = corners((vec3){1, 0, 1}, (vec3){15, 0, 5});
    assert_null(maze_build(&hall, &across, MAZE_EASY, &refusal));
    assert_contains(refusal.why.text, "corner 2 is too far from corner 1");
    assert_near(build(&hall, (layout){0}, MAZE_EASY).area.size.x, 4, 0.01);
    scene cupboard = bare_room(2, 0.4f);
    assert_null(maze_build(&cupboard, &(layout){0}, MAZE_EASY, &refusal));
    assert_contains(refusal.why.text, "no free floor");
    scene_free(&hall);
    scene_free(&cupboard);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_maze_in_a_random_room_is_a_spanning_tree_clear_of_the_furniture),
        cmocka_unit_test(the_judge_notices_a_loop_a_cut_and_furniture),
        cmocka_unit_test(the_grid_follows_the_proportions_and_grows_with_the_difficulty),
        cmocka_unit_test(the_smallest_and_the_thinnest_areas_hold_a_maze),
        cmocka_unit_test(a_seed_gives_one_maze_and_another_seed_another),
        cmocka_unit_test(with_no_corners_it_takes_the_largest_free_floor),
        cmocka_unit_test(on_a_table_it_lies_square_to_the_table_and_goes_round_what_stands_there),
        cmocka_unit_test(furniture_becomes_solid_cells_and_the_maze_keeps_its_size),
        cmocka_unit_test(something_that_only_the_mesh_shows_is_solid_and_a_rug_is_not),
        cmocka_unit_test(two_starts_are_nearest_to_half_of_the_coins_each),
        cmocka_unit_test(a_refusal_names_the_corner_and_the_cause),
        cmocka_unit_test(a_refusal_calls_a_box_furniture_only_if_its_label_says_nothing),
        cmocka_unit_test(a_hall_and_a_cupboard_are_refused_for_their_size),
        cmocka_unit_test(a_mesh_that_would_take_minutes_to_survey_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
