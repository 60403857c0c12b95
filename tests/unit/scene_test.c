#include "common/scene/scene.h"
#include "tests/support/check.h"

#define RECTANGLE(x0, z0, x1, z1) (vec2[]){{x0, z0}, {x1, z0}, {x1, z1}, {x0, z1}}, 4

/* A hall with a pillar, a stage over its far end, and a sunken porch that is outlined the other way round. */
static scene hall(void) {
    scene scene = {0};
    scene_add_floor(&scene, 0, RECTANGLE(0, 0, 6, 4));
    scene_add_hole(&scene.floors[0], RECTANGLE(1, 1, 2, 2));
    scene_add_floor(&scene, 0.5f, RECTANGLE(5, 0, 6, 4));
    scene_add_floor(&scene, -0.25f, RECTANGLE(0, -1, -2, 1));
    return scene;
}

static void assert_floor_at(const scene *scene, vec2 point, float expected) {
    float y = 99;
    assert_true(scene_floor_at(scene, point, &y));
    assert_near(y, expected, 0);
}

TEST(the_floor_at_a_point_is_the_highest_and_a_hole_has_none) {
    scene scene = hall();
    assert_floor_at(&scene, (vec2){3, 3}, 0);
    assert_floor_at(&scene, (vec2){5.5f, 3}, 0.5f);
    assert_floor_at(&scene, (vec2){-1, 0}, -0.25f);
    assert_false(scene_floor_at(&scene, (vec2){1.5f, 1.5f}, &(float){0}));
    assert_false(scene_floor_at(&scene, (vec2){-1, 3}, &(float){0}));
    scene_free(&scene);
}

TEST(area_bounds_and_lowest_height_cover_every_floor) {
    scene scene = hall();
    assert_near(scene_floor_area(&scene), 24 - 1 + 4 + 4, 1e-5);
    assert_near(scene_lowest_floor_y(&scene), -0.25, 0);
    vec2 bounds[2];
    scene_plan_bounds(&scene, &bounds[0], &bounds[1]);
    assert_memory_equal(bounds, ((vec2[]){{-2, -1}, {6, 4}}), sizeof bounds);
    scene_free(&scene);
}

TEST(lists_grow_to_their_limits_and_keep_what_they_hold) {
    scene scene = {0};
    for (int i = 0; i < SCENE_MAX_BOXES; i++) {
        scene_add_wall(&scene, (scene_wall){.y1 = (float)i});
        scene_add_box(&scene, (scene_box){.yaw = (float)i});
    }
    assert_int_equal(scene.wall_count, SCENE_MAX_BOXES);
    assert_int_equal(scene.box_count, SCENE_MAX_BOXES);
    for (uint32_t i = 0; i < scene.box_count; i++) {
        assert_near(scene.walls[i].y1, i, 0);
        assert_near(scene.boxes[i].yaw, i, 0);
    }
    scene_free(&scene);
}

TEST(a_keep_out_zone_owns_its_outline_and_a_label_that_fits) {
    scene scene = {0};
    vec2 outline[] = {{0, 0}, {1, 0}, {0, 1}};
    scene_add_keep_out(&scene, "where the players stand, by café 2", outline, 3);
    outline[1].x = 9;
    assert_near(scene.keep_outs[0].outline.points[1].x, 1, 0);
    assert_string_equal(scene.keep_outs[0].label, "where the players stand, by caf");
    scene_free(&scene);
}

TEST(a_freed_scene_is_empty_and_can_be_freed_again) {
    scene scene = hall();
    scene_free(&scene);
    assert_false(scene_floor_at(&scene, (vec2){3, 3}, &(float){0}));
    assert_near(scene_floor_area(&scene), 0, 0);
    scene_free(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_floor_at_a_point_is_the_highest_and_a_hole_has_none),
        cmocka_unit_test(area_bounds_and_lowest_height_cover_every_floor),
        cmocka_unit_test(lists_grow_to_their_limits_and_keep_what_they_hold),
        cmocka_unit_test(a_keep_out_zone_owns_its_outline_and_a_label_that_fits),
        cmocka_unit_test(a_freed_scene_is_empty_and_can_be_freed_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
