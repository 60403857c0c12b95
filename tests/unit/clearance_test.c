/* Scenes whose answers are known. */
#include "common/base/memory.h"
#include "common/import/import.h"
#include "server/geometry/clearance/clearance.h"
#include "tests/support/check.h"
#include "tests/support/clearance_queries.h"
#include "tests/support/random_rooms.h"

static const clearance_band ON_THE_FLOOR = {.low = 0.0f, .high = 0.2f, .max_step = 0.25f};

/* Frees the scene, which the map does not need. */
static clearance_map map_of(scene *room, clearance_band band) {
    clearance_map map;
    assert_granted(clearance_map_of_scene(&map, room, band, &why));
    scene_free(room);
    return map;
}

static bool is_between(const clearance_gap *gap, const char *one, const char *other) {
    bool is_first = strcmp(gap->sides[0]->name, one) == 0;
    return strcmp(gap->sides[!is_first]->name, one) == 0 && strcmp(gap->sides[is_first]->name, other) == 0;
}

static const clearance_gap *gap_between(const clearance_map *map, const char *one, const char *other) {
    uint32_t i = 0;
    while (i < map->gap_count && !is_between(&map->gaps[i], one, other)) {
        i++;
    }
    require(i < map->gap_count, "no gap between the %s and the %s", one, other);
    return &map->gaps[i];
}

static void assert_refused(const clearance_map *map, vec2d from, vec2d to, double width, const char *text) {
    clearance_path path;
    assert_denied(clearance_find_path(map, from, to, width, &path, &why), text);
}

/* Two pieces that reach from the side walls of a 4 m square towards each other, across z = 2. */
static scene barred_room(float gap) {
    scene room = bare_room(4, 4);
    room_add_box(&room, "COUCH", (vec2){1, 2}, (vec3){2, 0.8f, 1}, 0);
    room_add_box(&room, "COFFEE_TABLE", (vec2){3 + gap, 2}, (vec3){2, 0.4f, 0.6f}, 0);
    return room;
}

static void add_triangle(scene *room, vec3 a, vec3 b, vec3 c) {
    scene_mesh *mesh = &room->mesh;
    mesh->vertices = memory_resize(mesh->vertices, mesh->vertex_count + 3, sizeof a);
    mesh->indices = memory_resize(mesh->indices, mesh->vertex_count + 3, sizeof *mesh->indices);
    for (int i = 0; i < 3; i++) {
        mesh->indices[mesh->vertex_count] = mesh->vertex_count;
        mesh->vertices[mesh->vertex_count++] = i == 0 ? a : i == 1 ? b : c;
    }
    mesh->triangle_count++;
}

/* A 4 by 2 m floor with a wall round it, whose half beyond x = 2 is raised. */
static scene stepped_room(float rise, float crack) {
    scene room = bare_room(4, 2);
    room.floors[0].outline.points[1].x = room.floors[0].outline.points[2].x = 2;
    scene_add_floor(&room, rise, (vec2[]){{2 + crack, 0}, {4, 0}, {4, 2}, {2 + crack, 2}}, 4);
    return room;
}

TEST(a_refusal_names_the_gap_that_is_too_narrow) {
    scene room = barred_room(0.14f);
    clearance_map map = map_of(&room, CLEARANCE_WALKING);
    assert_int_equal(map.gap_count, 1);
    assert_int_equal(map.region_count, 2);
    const clearance_gap *gap = gap_between(&map, "couch", "coffee table");
    assert_near(gap->width, 0.14, 1e-6);
    assert_near(gap->a.y, 2, 1e-6);
    assert_int_equal(gap->sides[0]->index + gap->sides[1]->index, 1);
    assert_true(clearance_fits(&map, (vec2d){1, 0.7}, (vec2d){1, 3.3}, 0.1399));
    assert_refused(&map, (vec2d){1, 0.7}, (vec2d){1, 3.3}, 0.2,
                   "the gap between the couch and the coffee table is 14 cm; this path needs 20");
    assert_refused(&map, (vec2d){1, 1.45}, (vec2d){1, 0.7}, 0.2,
                   "the start is 5 cm from the couch; this path needs 10");
    assert_refused(&map, (vec2d){1, 0.7}, (vec2d){1, 2}, 0.2,
                   "the end is inside an obstacle or off the floor");
    assert_refused(&map, (vec2d){NAN, 1e300}, (vec2d){1, 0.7}, 0.2, "the start is inside an obstacle");
    clearance_map_free(&map);
}

TEST(furniture_that_touches_leaves_no_gap) {
    scene room = barred_room(0);
    clearance_map map = map_of(&room, CLEARANCE_WALKING);
    assert_int_equal(map.gap_count, 0);
    assert_int_equal(map.region_count, 2);
    assert_refused(&map, (vec2d){1, 0.7}, (vec2d){1, 3.3}, 0, "no gap leads from the start to the end");
    clearance_map_free(&map);
}

TEST(a_walkway_is_narrow_under_90_cm_unless_nobody_would_try_it) {
    const float widths[] = {0.2f, 0.5f, 0.89f, 0.9f};
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        scene room = barred_room(widths[i]);
        clearance_map map = map_of(&room, CLEARANCE_WALKING);
        assert_int_equal(clearance_is_narrow_walkway(&map, &map.gaps[0]), i == 1 || i == 2);
        clearance_map_free(&map);
    }
}

TEST(pillars_zones_and_open_edges_have_their_own_names) {
    scene room = bare_room(6, 3);
    room.wall_count = 2; /* along z = 0 and x = 6 */
    scene_add_hole(&room.floors[0], (vec2[]){{2, 1}, {2.5f, 1}, {2.5f, 1.5f}, {2, 1.5f}}, 4);
    room_add_square_keep_out(&room, "Door", (vec2){3.5f, 1.25f}, 0.5f);
    clearance_map map = map_of(&room, CLEARANCE_WALKING);
    assert_near(gap_between(&map, "pillar", "door keep-out zone")->width, 0.75, 1e-6);
    assert_near(gap_between(&map, "pillar", "wall")->width, 1, 1e-6);
    assert_near(gap_between(&map, "pillar", "edge of the floor")->width, 1.5, 1e-6);
    clearance_map_free(&map);
}

TEST(a_zone_that_its_file_gives_no_label_is_called_a_keep_out_zone_once) {
    scene room = bare_room(3, 3);
    const char zones[] = "[{\"outline\": [[1, 1], [2, 1], [2, 2], [1, 2]]}]";
    assert_granted(import_keep_outs(zones, strlen(zones), &room, &why));
    clearance_map map = map_of(&room, CLEARANCE_WALKING);
    assert_near(gap_between(&map, "keep-out zone", "wall")->width, 1, 1e-6);
    clearance_map_free(&map);
}

TEST(only_what_reaches_into_the_band_is_an_obstacle) {
    for (int is_walking = 0; is_walking < 2; is_walking++) {
        scene room = bare_room(4, 4);
        scene_add_box(&room, (scene_box){"SHELF", .center = {1, 1.5f, 1}, .half = {0.3f, 0.1f, 0.3f}});
        room_add_box(&room, "RUG", (vec2){3, 1}, (vec3){1, 0.02f, 1}, 0);
        add_triangle(&room, (vec3){1, 0, 2}, (vec3){1, 0, 3}, (vec3){3, 1, 2.5f}); /* 20 cm high at x = 1.4 */
        clearance_map map = map_of(&room, is_walking ? CLEARANCE_WALKING : ON_THE_FLOOR);
        assert_int_equal(clearance_at(&map, (vec2d){1, 1}) == 0, is_walking);
        assert_int_equal(clearance_at(&map, (vec2d){3, 1}) == 0, !is_walking);
        assert_near(clearance_at(&map, (vec2d){2, 2.5}), is_walking ? 0 : 0.6, 0.01);
        assert_near(clearance_at(&map, (vec2d){1, 2.5}), 0.14, 0.01); /* the lowest 7 cm count as floor */
        clearance_map_free(&map);
    }
}

TEST(a_rough_scanned_wall_has_one_gap_and_takes_the_name_of_what_it_covers) {
    scene room = barred_room(0.5f);
    rng rng = rng_seeded(1);
    for (int i = 0; i < 2000; i++) {
        vec3 corners[3];
        float z = rng_between(&rng, 1.5f, 2.45f);
        for (int j = 0; j < 3; j++) {
            corners[j] = (vec3){.x = rng_between(&rng, 2.02f, 2.05f), .y = 0.3f, .z = z + 0.025f * (float)j};
        }
        add_triangle(&room, corners[0], corners[1], corners[2]);
    }
    add_triangle(&room, (vec3){1, 0, 0.6f}, (vec3){1, 1, 0.6f}, (vec3){1.001f, 1, 0.6f}); /* a thin pole */
    clearance_map map = map_of(&room, CLEARANCE_WALKING);
    assert_int_equal(map.gap_count, 3);
    assert_near(gap_between(&map, "couch", "coffee table")->width, 0.45, 0.007);
    assert_near(gap_between(&map, "scanned object", "wall")->width, 0.6, 0.007);
    clearance_map_free(&map);
}

TEST(turning_a_scanned_room_turns_its_gaps) {
    for (uint32_t seed = 0; seed < 4; seed++) {
        scene rooms[] = {random_room(seed), random_room(seed)};
        turn_room(&rooms[1], 0.73f);
        clearance_map maps[] = {map_of(&rooms[0], ON_THE_FLOOR), map_of(&rooms[1], ON_THE_FLOOR)};
        assert_true(maps[0].gap_count > 0);
        assert_int_equal(maps[0].gap_count, maps[1].gap_count);
        for (uint32_t i = 0; i < maps[0].gap_count; i++) {
            assert_near(maps[0].gaps[i].width, maps[1].gaps[i].width, 0.001);
        }
        clearance_map_free(&maps[0]);
        clearance_map_free(&maps[1]);
    }
}

TEST(a_low_step_connects_two_layers_in_spite_of_its_crack_and_its_scanned_riser) {
    scene room = stepped_room(0.15f, 0.003f);
    add_triangle(&room, (vec3){1.95f, 0, 0}, (vec3){1.95f, 0, 2}, (vec3){1.97f, 0.16f, 1});
    room_add_box(&room, "TABLE", (vec2){1.5f, 0.4f}, (vec3){0.6f, 0.5f, 0.8f}, 0);
    room_add_box(&room, "PLANT", (vec2){2.4f, 1.6f}, (vec3){0.6f, 0.5f, 0.8f}, 0);
    clearance_map map = map_of(&room, CLEARANCE_WALKING);
    assert_int_equal(map.layer_count, 2);
    assert_int_equal(map.step_count, 1);
    assert_true(map.steps[0].is_passable);
    assert_near(map.steps[0].rise, 0.15, 1e-6);
    clearance_route route = clearance_widest_route(&map, (vec2d){0.6, 1.3}, (vec2d){3.4, 0.7});
    assert_near(route.width, 0.5, 1e-6); /* 30 cm by 40, across the step */
    assert_true(route.has_bottleneck && is_between(&route.bottleneck, "table", "plant"));
    assert_int_equal(map.regions[clearance_region_at(&map, (vec2d){0.6, 1.3})].layer, 0);
    assert_int_equal(map.regions[clearance_region_at(&map, (vec2d){3.4, 0.7})].layer, 1);
    clearance_map_free(&map);
}

TEST(a_high_step_is_an_obstacle) {
    scene room = stepped_room(0.5f, 0);
    room_add_box(&room, "TABLE", (vec2){1.5f, 1}, (vec3){0.4f, 0.4f, 0.4f}, 0);
    clearance_map map = map_of(&room, CLEARANCE_WALKING);
    assert_false(map.steps[0].is_passable);
    assert_near(gap_between(&map, "table", "step")->width, 0.3, 1e-6);
    assert_false(clearance_fits(&map, (vec2d){0.6, 1}, (vec2d){3, 1}, 0.01));
    clearance_map_free(&map);
}

TEST(a_path_round_the_end_of_a_wall_is_smooth_and_within_half_a_percent_of_the_shortest) {
    scene room = bare_room(8, 8);
    scene_add_wall(&room, (scene_wall){{4, 0}, {4, 5}, 0, 2});
    clearance_map map = map_of(&room, CLEARANCE_WALKING);
    clearance_path path;
    assert_true(clearance_find_path(&map, (vec2d){3.5, 1}, (vec2d){4.5, 1}, 1, &path, &(reason){0}));
    assert_between(path.length, 8 + M_PI / 2 - 1e-5, 1.005 * (8 + M_PI / 2));
    for (uint32_t i = 2; i < path.count; i++) {
        vec2d in = vec2d_sub(path.points[i - 1], path.points[i - 2]);
        vec2d out = vec2d_sub(path.points[i], path.points[i - 1]);
        assert_near(atan2(vec2d_cross(in, out), vec2d_dot(in, out)), 0, 20 * DEGREE);
    }
    free(path.points);
    assert_true(clearance_find_path(&map, (vec2d){1, 1}, (vec2d){3, 7}, 1, &path, &(reason){0}));
    assert_int_equal(path.count, 2);
    free(path.points);
    assert_true(clearance_find_path(&map, (vec2d){1, 1}, (vec2d){1, 1}, 1, &path, &(reason){0}));
    assert_near(path.length, 0, 0);
    free(path.points);
    clearance_map_free(&map);
}

TEST(a_narrow_thing_takes_the_short_cut_and_a_wide_one_goes_round) {
    scene room = bare_room(8, 4);
    scene_add_wall(&room, (scene_wall){{0.3f, 2}, {6.5f, 2}, 0, 2});
    clearance_map map = map_of(&room, CLEARANCE_WALKING);
    clearance_path paths[2];
    assert_true(clearance_find_path(&map, (vec2d){1, 1}, (vec2d){1, 3}, 0.25, &paths[0], &(reason){0}));
    assert_true(clearance_find_path(&map, (vec2d){1, 1}, (vec2d){1, 3}, 0.35, &paths[1], &(reason){0}));
    assert_between(paths[0].length, 2, 3);
    assert_between(paths[1].length, 11, 12);
    assert_near(clearance_widest_route(&map, (vec2d){1, 1}, (vec2d){1, 3}).width, 1.5, 1e-6);
    free(paths[0].points);
    free(paths[1].points);
    clearance_map_free(&map);
}

TEST(a_room_with_no_free_floor_has_an_empty_map) {
    scene rooms[] = {bare_room(2, 2), {0}};
    room_add_square_keep_out(&rooms[0], "", (vec2){1, 1}, 3);
    for (size_t i = 0; i < COUNT_OF(rooms); i++) {
        clearance_map map = map_of(&rooms[i], CLEARANCE_WALKING);
        assert_int_equal(map.region_count + map.gap_count, 0);
        assert_int_equal(clearance_region_at(&map, (vec2d){1, 1}), CLEARANCE_NO_REGION);
        clearance_map_free(&map);
    }
}

TEST(a_mesh_with_too_much_surface_is_refused) {
    scene room = bare_room(40, 40);
    for (int i = 0; i < 500; i++) {
        add_triangle(&room, (vec3){-50, 1, 0}, (vec3){90, 1, 0}, (vec3){20, 1, 200});
    }
    clearance_map map;
    assert_denied(clearance_map_of_scene(&map, &room, CLEARANCE_WALKING, &why),
                  "the mesh has too much surface");
    scene_free(&room);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_refusal_names_the_gap_that_is_too_narrow),
        cmocka_unit_test(furniture_that_touches_leaves_no_gap),
        cmocka_unit_test(a_walkway_is_narrow_under_90_cm_unless_nobody_would_try_it),
        cmocka_unit_test(pillars_zones_and_open_edges_have_their_own_names),
        cmocka_unit_test(a_zone_that_its_file_gives_no_label_is_called_a_keep_out_zone_once),
        cmocka_unit_test(only_what_reaches_into_the_band_is_an_obstacle),
        cmocka_unit_test(a_rough_scanned_wall_has_one_gap_and_takes_the_name_of_what_it_covers),
        cmocka_unit_test(turning_a_scanned_room_turns_its_gaps),
        cmocka_unit_test(a_low_step_connects_two_layers_in_spite_of_its_crack_and_its_scanned_riser),
        cmocka_unit_test(a_high_step_is_an_obstacle),
        cmocka_unit_test(a_path_round_the_end_of_a_wall_is_smooth_and_within_half_a_percent_of_the_shortest),
        cmocka_unit_test(a_narrow_thing_takes_the_short_cut_and_a_wide_one_goes_round),
        cmocka_unit_test(a_room_with_no_free_floor_has_an_empty_map),
        cmocka_unit_test(a_mesh_with_too_much_surface_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
