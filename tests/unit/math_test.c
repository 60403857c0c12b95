#include "common/math/ring.h"
#include "common/math/rng.h"
#include "common/math/trig.h"
#include "tests/support/check.h"

TEST(sine_and_cosine_match_the_c_library) {
    for (int i = -100000; i <= 100000; i += 7) {
        float angle = (float)i / 1000;
        assert_near(trig_direction(angle).x, cos((double)angle), 1e-6);
        assert_near(trig_direction(angle).y, sin((double)angle), 1e-6);
    }
}

TEST(arctangent_matches_the_c_library_in_every_octant) {
    rng rng = rng_seeded(1);
    for (int i = 0; i < 20000; i++) {
        float x = rng_between(&rng, -3, 3);
        float y = rng_between(&rng, -3, 3);
        assert_near(trig_atan2(y, x), atan2((double)y, (double)x), 1e-6);
    }
    assert_near(trig_atan2(0, 0), 0, 0);
}

TEST(random_numbers_fill_their_range_evenly) {
    rng rng = rng_seeded(2);
    int counts[6] = {0};
    for (int i = 0; i < 60000; i++) {
        counts[rng_below(&rng, 6)]++;
    }
    for (int i = 0; i < 6; i++) {
        assert_near(counts[i], 10000, 400);
    }
}

TEST(an_l_shaped_ring_excludes_its_notch) {
    vec2 points[] = {{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}};
    ring ring = {points, 6};
    assert_near(ring_area(&ring), 3, 1e-6);
    assert_true(ring_contains(&ring, (vec2){0.5f, 1.5f}));
    assert_false(ring_contains(&ring, (vec2){1.5f, 1.5f}));
    assert_near(ring_distance(&ring, (vec2){1.5f, 1.25f}), 0.25, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sine_and_cosine_match_the_c_library),
        cmocka_unit_test(arctangent_matches_the_c_library_in_every_octant),
        cmocka_unit_test(random_numbers_fill_their_range_evenly),
        cmocka_unit_test(an_l_shaped_ring_excludes_its_notch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
