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

TEST(marks_from_a_scan_that_is_two_percent_out_still_put_every_headset_in_one_place) {
    const marks picked = {{{-2.5f, 0, -2}, {2.5f, 0, 2}, {2.5f, 0.75f, -2}}};
    const vec3 slips[] = {{0.02f, 0, 0}, {0, 0.02f, -0.01f}, {-0.02f, 0, 0.02f}};
    rng rng = rng_seeded(2);
    vec3 first_seen = {0};
    for (int headset = 0; headset < 100; headset++) {
        alignment to_headset = {rng_between(&rng, -PI, PI), {rng_between(&rng, -5, 5), -1.6f, 1}};
        vec3 touches[MARK_COUNT];
        for (int i = 0; i < MARK_COUNT; i++) {
            touches[i] = touch(to_headset, vec3_add_scaled(slips[i], 1.02f, picked.points[i]), &rng);
        }
        alignment found;
        assert_denied(alignment_solve(&picked, touches[0], touches[1], &found, &why), "cm apart");
        assert_granted(alignment_fit(&picked, touches, 2, &found, &why));
        assert_granted(alignment_fit(&picked, touches, MARK_COUNT, &found, &why));
        vec3 table = {1, 0.7f, 1};
        vec3 seen = alignment_apply(found, alignment_apply(to_headset, table));
        first_seen = headset == 0 ? seen : first_seen;
        assert_near(vec3_distance(seen, table), 0, 0.03);
        assert_near(vec3_distance(seen, first_seen), 0, 0.005);
        const vec3 swapped[] = {touches[1], touches[0], touches[2]};
        assert_denied(alignment_fit(&picked, swapped, MARK_COUNT, &found, &why), "in order");
    }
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
        cmocka_unit_test(marks_from_a_scan_that_is_two_percent_out_still_put_every_headset_in_one_place),
        cmocka_unit_test(a_moved_scene_keeps_its_parts_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
