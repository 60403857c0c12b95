#include "common/base/memory.h"
#include "tests/support/check.h"
#include "tests/support/test_planner.h"

/* With a couch of 1.6 by 0.8 by 1 m in the middle, a walled closet in the corner at the origin, and a zone.
 */
static test_planner *furnished_room(void) {
    scene room = bare_room(6, 5);
    room_add_box(&room, "COUCH", (vec2){3, 2.5f}, (vec3){1.6f, 0.8f, 1}, 0);
    room_add_box(&room, "STORAGE", (vec2){5.25f, 4.7f}, (vec3){1.1f, 2.4f, 0.6f}, 0);
    scene_add_wall(&room, (scene_wall){{1.2f, 0}, {1.2f, 1.2f}, 0, 2.4f});
    scene_add_wall(&room, (scene_wall){{0, 1.2f}, {1.2f, 1.2f}, 0, 2.4f});
    room_add_square_keep_out(&room, "door", (vec2){5.4f, 0.5f}, 0.9f);
    return test_planner_create(room);
}

TEST(each_refusal_of_a_place_names_the_checkpoint_the_spot_and_the_reason) {
    const struct {
        vec3 place;
        refusal_kind kind;
        const char *text;
    } cases[] = {
        {{3, 0.55f, 2.5f}, REFUSAL_IN_FURNITURE, "is inside the couch; the nearest free spot is 3"},
        {{5.9f, 1, 4.85f}, REFUSAL_NEAR_FURNITURE, "is too near the storage"},
        {{7, 0.5f, 2}, REFUSAL_OUTSIDE_ROOM, "is outside the room"},
        {{6.3f, 0.5f, 2}, REFUSAL_OUTSIDE_ROOM, "is outside the room; the nearest free spot is 4"},
        {{3e30f, 0, -3e30f}, REFUSAL_OUTSIDE_ROOM, "is outside the room"},
        {{4, -0.3f, 4}, REFUSAL_OUTSIDE_ROOM, "is under the floor"},
        {{4, 2.7f, 4}, REFUSAL_OUTSIDE_ROOM, "is above the ceiling"},
        {{5.4f, 1, 0.5f}, REFUSAL_IN_KEEP_OUT, "is in the keep-out zone \"door\""},
        {{5.1f, 0.015f, 1.7f}, REFUSAL_TOO_CLOSE, "is only 14 cm from checkpoint 2"},
        {{0.6f, 0.5f, 0.6f}, REFUSAL_CUT_OFF, "is cut off from the others"},
    };
    test_planner *room = furnished_room();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        layout given = ring_layout();
        given.markers[2] = cases[i].place;
        layout_refusal refusal = must_refuse(room, given);
        assert_contains(refusal.why.text, "checkpoint 3 ");
        assert_contains(refusal.why.text, cases[i].text);
        assert_int_equal(refusal.kind, cases[i].kind);
        assert_int_equal(refusal.marker, 2);
        assert_memory_equal(&refusal.position, &cases[i].place, sizeof(vec3));
    }
    test_planner_free(room);
}

TEST(too_few_too_many_and_not_a_number_are_refused) {
    test_planner *room = test_planner_create(bare_room(2, 2));
    assert_int_equal(must_refuse(room, (layout){.marker_count = 2}).kind, REFUSAL_TOO_FEW);
    assert_int_equal(must_refuse(room, (layout){.marker_count = 33}).kind, REFUSAL_TOO_MANY);
    const float odd_numbers[] = {NAN, INFINITY};
    for (size_t i = 0; i < COUNT_OF(odd_numbers); i++) {
        layout_refusal refusal =
            must_refuse(room, (layout){{{1, 1, 1}, {1, odd_numbers[i], 1}}, .marker_count = 3});
        assert_int_equal(refusal.kind, REFUSAL_NOT_A_NUMBER);
        assert_int_equal(refusal.marker, 1);
        assert_true(vec3_is_finite(refusal.position));
    }
    test_planner_free(room);
}

TEST(a_checkpoint_on_a_surface_or_just_inside_one_moves_to_a_spot_where_it_then_stays) {
    const struct {
        vec3 place;
        float furthest;
    } cases[] = {
        {{4.6f, 0, 3.8f}, 0.02f},     /* on the floor */
        {{4.6f, -0.1f, 3.8f}, 0.15f}, /* under it */
        {{3, 0.8f, 2.5f}, 0.1f},      /* on the couch */
        {{3, 0.73f, 2.5f}, 0.15f},    /* in its cushions */
        {{6, 0.4f, 3.2f}, 0.2f},      /* on a wall */
    };
    test_planner *room = furnished_room();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        layout given = ring_layout();
        given.markers[2] = cases[i].place;
        plan made = must_plan(room, given, NULL);
        assert_between(vec3_distance(made.layout.markers[2], cases[i].place), 0.005, cases[i].furthest);
        given.markers[2] = made.layout.markers[2];
        assert_memory_equal(&made.layout, &given, sizeof given);
        plan again = must_plan(room, given, &made);
        assert_memory_equal(&again.layout, &given, sizeof given);
        track_free(&again.track);
        track_free(&made.track);
    }
    test_planner_free(room);
}

TEST(a_checkpoint_in_a_passage_too_narrow_to_turn_in_has_no_route) {
    scene passage = bare_room(2.6f, 1.2f);
    passage.ceiling_y = 0.4f;
    room_add_box(&passage, "STORAGE", (vec2){1.9f, 0.8f}, (vec3){1.4f, 0.4f, 0.8f}, 0);
    test_planner *room = test_planner_create(passage);
    layout given = {{{0.3f, 0.015f, 0.6f}, {1.8f, 0.015f, 0.2f}, {0.8f, 0.015f, 0.9f}}, .marker_count = 3};
    plan made;
    layout_refusal refusal;
    const plan none = {0}; /* makes it a preview, which runs out of work sooner */
    assert_false(
        planner_plan(room->planner, &(plan_request){given, &none, .gauge = GAUGE_STANDARD}, &made, &refusal));
    assert_int_equal(refusal.kind, REFUSAL_NO_ROUTE);
    assert_int_equal(refusal.marker, 1);
    test_planner_free(room);
}

TEST(a_checkpoint_just_too_deep_in_a_dead_end_is_moved_out) {
    scene room = bare_room(6, 5);
    room_add_box(&room, "STORAGE", (vec2){5.5f, 2.2f}, (vec3){1, 2.4f, 0.4f}, 0);
    room_add_box(&room, "STORAGE", (vec2){5.5f, 3.1f}, (vec3){1, 2.4f, 0.4f}, 0);
    test_planner *alcove = test_planner_create(room);
    layout given = ring_layout();
    given.markers[1] = (vec3){5.08f, 0.015f, 2.65f};
    const plan none = {0};
    plan made = must_plan(alcove, given, &none);
    assert_between(given.markers[1].x - made.layout.markers[1].x, 0.01, 0.151);
    track_free(&made.track);
    test_planner_free(alcove);
}

TEST(a_scene_with_no_space_says_so) {
    scene covered = bare_room(3, 3);
    room_add_square_keep_out(&covered, "players", (vec2){1.5f, 1.5f}, 2.8f);
    const scene scenes[] = {bare_room(0.5f, 0.5f), covered};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        test_planner *room = test_planner_create(scenes[i]);
        layout_refusal refusal = must_refuse(room, (layout){0});
        assert_int_equal(refusal.kind, REFUSAL_NO_SPACE);
        assert_contains(refusal.why.text, "no space for a track");
        test_planner_free(room);
    }
}

TEST(a_scene_that_is_too_large_or_has_no_floor_gets_no_planner) {
    scene vast = bare_room(100, 100);
    assert_denied(planner_create(&vast, &why), "spans 100 by 100 m");
    scene_free(&vast);
    assert_denied(planner_create(&vast, &why), "no floor");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_refusal_of_a_place_names_the_checkpoint_the_spot_and_the_reason),
        cmocka_unit_test(too_few_too_many_and_not_a_number_are_refused),
        cmocka_unit_test(a_checkpoint_on_a_surface_or_just_inside_one_moves_to_a_spot_where_it_then_stays),
        cmocka_unit_test(a_checkpoint_in_a_passage_too_narrow_to_turn_in_has_no_route),
        cmocka_unit_test(a_checkpoint_just_too_deep_in_a_dead_end_is_moved_out),
        cmocka_unit_test(a_scene_with_no_space_says_so),
        cmocka_unit_test(a_scene_that_is_too_large_or_has_no_floor_gets_no_planner),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
