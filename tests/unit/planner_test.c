#include "common/base/memory.h"
#include "server/games/race/road/start_line.h"
#include "tests/support/check.h"
#include "tests/support/test_planner.h"

/* Of AddressSanitizer, whose header for it gcc does not install. */
size_t __sanitizer_get_current_allocated_bytes(void); // NOLINT(bugprone-reserved-identifier): its own name

typedef struct {
    float top, bank, narrowest, widest, sharpest;
    float gentle_share; /* of the lap that bends less than a circle of a metre */
} profile;

static profile profile_of(plan made) {
    road road = road_build(&made.track);
    profile found = {.narrowest = INFINITY};
    for (const road_sample *at = road.samples; at < road.samples + road.count; at++) {
        found.top = float_max(found.top, at->position.y);
        found.bank = float_max(found.bank, at->turn < 0.0f ? -at->bank : at->bank);
        found.narrowest = float_min(found.narrowest, at->width);
        found.widest = float_max(found.widest, at->width);
        found.sharpest = float_max(found.sharpest, fabsf(at->turn));
        found.gentle_share += fabsf(at->turn) < 1.0f ? 1.0f / (float)road.count : 0.0f;
    }
    road_free(&road);
    track_free(&made.track);
    return found;
}

TEST(the_hundredth_plan_is_the_first_again_and_memory_has_not_grown) {
    test_planner *room = test_planner_create(bare_room(2.5f, 2.5f));
    layout given = {.markers = {{0.6f, 0.015f, 0.6f}, {1.9f, 0.015f, 0.7f}, {1.2f, 0.015f, 1.9f}},
                    .marker_count = 3};
    plan first = must_plan(room, given, NULL);
    size_t allocated = __sanitizer_get_current_allocated_bytes();
    for (int i = 1; i < 100; i++) {
        plan again;
        layout_refusal refusal;
        assert_true(planner_plan(room->planner, &(plan_request){.layout = given}, &again, &refusal));
        assert_int_equal(again.track.point_count, first.track.point_count);
        assert_memory_equal(again.track.points, first.track.points,
                            first.track.point_count * sizeof(track_point));
        track_free(&again.track);
    }
    assert_int_equal(__sanitizer_get_current_allocated_bytes(), allocated);
    track_free(&first.track);
    test_planner_free(room);
}

TEST(at_least_eight_of_ten_seeds_differ_from_all_the_others_by_30_cm) {
    test_planner *room = test_planner_create(bare_room(6, 5));
    track tracks[10];
    layout given = ring_layout();
    for (given.seed = 0; given.seed < COUNT_OF(tracks); given.seed++) {
        tracks[given.seed] = must_plan(room, given, NULL).track;
    }
    int distinct = 0;
    for (size_t i = 0; i < COUNT_OF(tracks); i++) {
        size_t unlike = 0;
        for (size_t j = 0; j < COUNT_OF(tracks); j++) {
            unlike += i != j && tracks_differ_by(&tracks[i], &tracks[j]) >= 0.3f;
        }
        distinct += unlike == COUNT_OF(tracks) - 1;
    }
    assert_between(distinct, 8, 10);
    for (size_t i = 0; i < COUNT_OF(tracks); i++) {
        track_free(&tracks[i]);
    }
    test_planner_free(room);
}

TEST(flat_hugs_the_floor_wild_flies_and_each_banks_into_corners_fast_and_slow) {
    test_planner *room = test_planner_create(bare_room(6, 5));
    layout given = ring_layout();
    for (given.seed = 1; given.seed <= 2; given.seed++) {
        profile of[STYLE_COUNT];
        for (given.style = 0; given.style < STYLE_COUNT; given.style++) {
            of[given.style] = profile_of(must_plan(room, given, NULL));
            assert_between(of[given.style].sharpest, 1.5, 5);
            assert_between(of[given.style].gentle_share, 0.2, 0.9);
        }
        assert_between(of[STYLE_FLAT].top, 0, 0.25);
        assert_between(of[STYLE_WILD].top, 0.35, 2);
        assert_between(of[STYLE_FLAT].bank, 3 * DEGREE, of[STYLE_FLOWING].bank);
        assert_between(of[STYLE_WILD].bank, 25 * DEGREE, 35 * DEGREE);
    }
    test_planner_free(room);
}

TEST(the_race_starts_at_the_first_checkpoint_after_a_level_straight) {
    test_planner *room = test_planner_create(bare_room(6, 5));
    plan made = must_plan(room, ring_layout(), NULL);
    assert_int_equal(made.track.start_point, 0);
    road road = road_build(&made.track);
    for (int centimetres = 5; centimetres <= 100; centimetres += 5) {
        road_sample at = road_at(&road, -0.01f * (float)centimetres);
        assert_near(at.turn, 0, 0.5);
        assert_near(at.forward.y, 0, 0.05);
        assert_near(at.bank, 0, 3 * DEGREE);
        assert_near(at.width, 0.3, 0.005);
    }
    road_free(&road);
    track_free(&made.track);
    test_planner_free(room);
}

TEST(a_first_checkpoint_in_a_corner_moves_the_grid_elsewhere) {
    test_planner *room = test_planner_create(bare_room(6, 5));
    layout given = ring_layout();
    given.markers[0] = (vec3){0.22f, 0.015f, 0.22f};
    plan made = must_plan(room, given, NULL);
    assert_int_not_equal(made.track.start_point, 0);
    assert_between(start_line_flaw(&made.track, made.track.start_point), 0, 1);
    track_free(&made.track);
    test_planner_free(room);
}

TEST(a_checkpoint_deep_in_a_corner_is_passed_within_its_reach_and_not_moved) {
    scene nook = bare_room(6, 5);
    scene_add_wall(&nook, (scene_wall){{0, 0.125f}, {2, 0.125f}, 0, 2.4f});
    scene_add_wall(&nook, (scene_wall){{0.125f, 0}, {0.125f, 2}, 0, 2.4f});
    test_planner *room = test_planner_create(nook);
    layout given = ring_layout();
    given.markers[0] = (vec3){0.305f, 0.015f, 0.305f};
    plan made = must_plan(room, given, NULL);
    assert_memory_equal(&made.layout, &given, sizeof given);
    track_free(&made.track);
    test_planner_free(room);
}

TEST(a_flat_tour_of_a_small_room_in_a_large_scan_stays_on_the_floor) {
    scene cell = bare_room(9, 2.2f);
    room_add_box(&cell, "STORAGE", (vec2){5.6f, 1.1f}, (vec3){6.8f, 2.4f, 2.2f}, 0);
    room_add_box(&cell, "BED", (vec2){1.8f, 1.1f}, (vec3){0.8f, 0.6f, 2.2f}, 0);
    test_planner *room = test_planner_create(cell);
    for (uint32_t seed = 0; seed < 3; seed++) {
        plan made = must_plan(room, (layout){.seed = seed, .style = STYLE_FLAT}, NULL);
        for (uint32_t i = 0; i < made.layout.marker_count; i++) {
            assert_near(made.layout.markers[i].y, 0, 0.02);
        }
        track_free(&made.track);
    }
    test_planner_free(room);
}

TEST(a_tour_keeps_to_one_side_of_a_squeeze) {
    scene flat = bare_room(6, 3);
    scene_add_wall(&flat, (scene_wall){{3.8f, 0}, {3.8f, 1.41f}, 0, 2.4f});
    scene_add_wall(&flat, (scene_wall){{3.8f, 1.59f}, {3.8f, 3}, 0, 2.4f});
    test_planner *room = test_planner_create(flat);
    plan made = must_plan(room, (layout){0}, NULL);
    for (uint32_t i = 0; i < made.layout.marker_count; i++) {
        assert_between(made.layout.markers[i].x, 0, 3.8);
    }
    track_free(&made.track);
    test_planner_free(room);
}

TEST(the_road_narrows_through_a_slot_and_opens_out_again) {
    scene slotted = bare_room(6, 5);
    scene_add_wall(&slotted, (scene_wall){{3.8f, 0}, {3.8f, 2.35f}, 0, 2.4f});
    scene_add_wall(&slotted, (scene_wall){{3.8f, 2.65f}, {3.8f, 5}, 0, 2.4f});
    test_planner *room = test_planner_create(slotted);
    profile found = profile_of(must_plan(room, ring_layout(), NULL));
    assert_between(found.narrowest, 0.16, 0.26);
    assert_near(found.widest, 0.3, 0.002);
    test_planner_free(room);
}

TEST(a_checkpoint_straight_above_another_is_reached_by_a_longer_climb) {
    test_planner *room = test_planner_create(bare_room(1.6f, 1.6f));
    layout given = {.markers = {{0.4f, 0.015f, 0.8f}, {0.4f, 1.5f, 0.8f}, {1.2f, 0.7f, 0.8f}},
                    .marker_count = 3};
    assert_between(profile_of(must_plan(room, given, NULL)).top, 1.47, 2.4);
    test_planner_free(room);
}

TEST(a_keep_out_zone_is_avoided_at_every_height) {
    test_planner *open = test_planner_create(bare_room(6, 5));
    layout given = ring_layout();
    given.style = STYLE_WILD;
    plan unaware = must_plan(open, given, NULL);
    scene zoned = bare_room(6, 5);
    track_point passed = unaware.track.points[(unaware.track.gates[2] + unaware.track.gates[3]) / 2];
    room_add_square_keep_out(&zoned, "door", vec3_on_plan(passed.position), 0.8f);
    test_planner *room = test_planner_create(zoned);
    assert_non_null(judge_track(&room->scene, &given, &unaware.track));
    plan aware = must_plan(room, given, NULL);
    track_free(&aware.track);
    track_free(&unaware.track);
    test_planner_free(room);
    test_planner_free(open);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hundredth_plan_is_the_first_again_and_memory_has_not_grown),
        cmocka_unit_test(at_least_eight_of_ten_seeds_differ_from_all_the_others_by_30_cm),
        cmocka_unit_test(flat_hugs_the_floor_wild_flies_and_each_banks_into_corners_fast_and_slow),
        cmocka_unit_test(the_race_starts_at_the_first_checkpoint_after_a_level_straight),
        cmocka_unit_test(a_first_checkpoint_in_a_corner_moves_the_grid_elsewhere),
        cmocka_unit_test(a_checkpoint_deep_in_a_corner_is_passed_within_its_reach_and_not_moved),
        cmocka_unit_test(a_flat_tour_of_a_small_room_in_a_large_scan_stays_on_the_floor),
        cmocka_unit_test(a_tour_keeps_to_one_side_of_a_squeeze),
        cmocka_unit_test(the_road_narrows_through_a_slot_and_opens_out_again),
        cmocka_unit_test(a_checkpoint_straight_above_another_is_reached_by_a_longer_climb),
        cmocka_unit_test(a_keep_out_zone_is_avoided_at_every_height),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
