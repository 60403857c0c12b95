#include "server/games/race/scene/prepared_scene.h"
#include "tests/support/check.h"
#include "tests/support/random_rooms.h"
#include "tests/support/track_judge.h"

typedef struct {
    vec3 point;
    float distance;
} probe;

static bool measure(const solid *solid, void *context) {
    probe *probe = context;
    vec3 nearest = triangle_nearest_point(&solid->triangle, probe->point);
    probe->distance = float_min(probe->distance, vec3_distance(nearest, probe->point));
    return false;
}

static void check_field(scene room) {
    prepared_scene prepared;
    assert_granted(prepared_scene_build(&prepared, &room, &why));
    rng rng = rng_seeded(1);
    bounds box = prepared.field.bounds;
    int compared = 0;
    for (int i = 0; i < 4000; i++) {
        probe at = {.distance = FIELD_RANGE};
        at.point.x = rng_between(&rng, box.low.x, box.high.x);
        at.point.y = rng_between(&rng, 0.05f, 1.5f);
        at.point.z = rng_between(&rng, box.low.z, box.high.z);
        solids_find(&prepared.solids, bounds_grown((bounds){at.point, at.point}, FIELD_RANGE), measure, &at);
        if (at.distance > 0.065f && at.distance < 0.3f) {
            assert_near(field_distance(&prepared.field, at.point), at.distance, 0.025);
            assert_true(at.distance > 0.15f ||
                        field_distance(&prepared.field, at.point) < at.distance + 0.012f);
            compared++;
        }
    }
    assert_between(compared, 500, 4000);
    prepared_scene_free(&prepared);
    scene_free(&room);
}

TEST(the_field_is_close_and_near_contact_promises_at_most_a_centimetre_too_much) {
    check_field(random_room(2));
}

TEST(the_field_has_no_seam_between_the_blocks_of_a_long_hall) {
    scene hall = bare_room(17, 2.5f);
    for (int i = 0; i < 2; i++) {
        room_add_box(&hall, "STORAGE", (vec2){7.4f + 9.0f * (float)i, 1.25f}, (vec3){0.5f, 1.6f, 1.2f}, 0);
    }
    check_field(hall);
}

TEST(the_open_middle_of_a_hall_takes_no_bricks) {
    scene hall = bare_room(10, 10);
    hall.ceiling_y = 0.5f;
    prepared_scene prepared;
    assert_granted(prepared_scene_build(&prepared, &hall, &why));
    assert_between(3 * prepared.field.brick_count, 1,
                   prepared.field.bricks[0] * prepared.field.bricks[1] * prepared.field.bricks[2]);
    assert_near(field_distance(&prepared.field, (vec3){5, 0.1f, 5}), FIELD_RANGE, 1e-6);
    assert_near(field_distance(&prepared.field, (vec3){5, 0.4f, 5}), 0.1, 1e-6);
    prepared_scene_free(&prepared);
    scene_free(&hall);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_field_is_close_and_near_contact_promises_at_most_a_centimetre_too_much),
        cmocka_unit_test(the_field_has_no_seam_between_the_blocks_of_a_long_hall),
        cmocka_unit_test(the_open_middle_of_a_hall_takes_no_bricks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
