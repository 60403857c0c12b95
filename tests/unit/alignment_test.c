#include "common/math/rng.h"
#include "common/math/trig.h"
#include "common/scene/alignment.h"
#include "tests/support/check.h"
#include "tests/support/sample_scene.h"

static const marks MARKS = {{{-1.0f, 0.8f, 0.0f}, {1.0f, 0.75f, 0.2f}, {0.0f, 0.0f, 1.5f}}};

static vec3 touch(alignment to_headset, vec3 mark, rng *rng) {
    vec3 slip = {rng_between(rng, -0.002f, 0.002f), rng_between(rng, -0.002f, 0.002f),
                 rng_between(rng, -0.002f, 0.002f)};
    return vec3_add(alignment_apply(to_headset, mark), slip);
}

TEST(two_touches_from_any_origin_put_a_far_point_within_a_centimetre) {
    rng rng = rng_seeded(1);
    const vec3 *points = MARKS.points;
    for (int i = 0; i < 500; i++) {
        alignment to_headset = {rng_between(&rng, -PI, PI),
                                {rng_between(&rng, -5, 5), -1.6f, rng_between(&rng, -5, 5)}};
        alignment found;
        assert_granted(alignment_solve(&MARKS, touch(to_headset, points[0], &rng),
                                       touch(to_headset, points[1], &rng), &found, &why));
        assert_granted(alignment_confirm(&MARKS, found, touch(to_headset, points[2], &rng), &why));
        vec3 far = {2.0f, 1.0f, -2.5f};
        assert_near(vec3_distance(alignment_apply(found, alignment_apply(to_headset, far)), far), 0, 0.01);
    }
}

TEST(poor_marks_and_wrong_touches_are_refused_with_the_distance) {
    reason why;
    assert_true(marks_check(&MARKS, &why));
    assert_false(marks_check(&(marks){{{0, 0, 0}, {0.4f, 1.5f, 0}, {0, 0, 2}}}, &why));
    assert_contains(why.text, "marks 1 and 2 are 40 cm apart");
    assert_false(marks_check(&(marks){{{0, 0, 0}, {2, 0, 0}, {1, 1, 0.1f}}}, &why));
    assert_contains(why.text, "mark 3 is 10 cm from the line");
    assert_false(marks_check(&(marks){{{0, 0, 0}, {2, NAN, 0}, {1, 1, 1}}}, &why));

    const marks level = {{{0, 0, 0}, {2, 0, 0}, {1, 0, 1}}};
    alignment found;
    assert_false(alignment_solve(&level, level.points[0], (vec3){1.9f, 0, 0}, &found, &why));
    assert_contains(why.text, "190 cm apart, but marks 1 and 2 are 200 cm apart");
    assert_true(alignment_solve(&level, level.points[1], level.points[0], &found, &why));
    assert_false(alignment_confirm(&level, found, level.points[2], &why));
    assert_contains(why.text, "200 cm from where mark 3 should be");
}

TEST(a_moved_scene_keeps_its_parts_together) {
    scene scene = sample_scene(1, 1);
    alignment move = {1.0f, {3.0f, 0.5f, -2.0f}};
    const scene_box *box = &scene.boxes[0];
    vec2 axis = trig_direction(box->yaw);
    vec3 end = alignment_apply(move, vec3_add(box->center, (vec3){axis.x, 0, -axis.y}));
    vec3 corner = alignment_apply(move, (vec3){-3.0f, 0.0f, -2.5f});
    vec3 vertex = alignment_apply(move, scene.mesh.vertices[0]);
    alignment_move_scene(move, &scene);
    axis = trig_direction(box->yaw);
    assert_near(vec3_distance(vec3_add(box->center, (vec3){axis.x, 0, -axis.y}), end), 0, 1e-5);
    assert_near(vec2_distance(scene.floors[0].outline.points[0], vec3_on_plan(corner)), 0, 1e-5);
    assert_near(vec2_distance(scene.walls[0].a, vec3_on_plan(corner)), 0, 1e-5);
    assert_near(vec3_distance(scene.mesh.vertices[0], vertex), 0, 1e-5);
    assert_near(scene.floors[0].y + scene.walls[0].y0 + scene.ceiling_y, 0.5 + 0.5 + 2.9, 1e-5);
    scene_free(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_touches_from_any_origin_put_a_far_point_within_a_centimetre),
        cmocka_unit_test(poor_marks_and_wrong_touches_are_refused_with_the_distance),
        cmocka_unit_test(a_moved_scene_keeps_its_parts_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
