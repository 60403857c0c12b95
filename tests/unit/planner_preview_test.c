#include "server/geometry/shapes.h"
#include "tests/support/check.h"
#include "tests/support/test_planner.h"

static uint32_t leg_length(const track *track, uint32_t gate) {
    return (gate + 1 < track->gate_count ? track->gates[gate + 1] : track->point_count) - track->gates[gate];
}

/* But for the few points at each end, which may give a little to a neighbour. */
static void assert_leg_is_kept(const plan *before, uint32_t old_gate, const plan *after, uint32_t new_gate) {
    const uint32_t loose = 4;
    uint32_t count = leg_length(&before->track, old_gate);
    assert_int_equal(leg_length(&after->track, new_gate), count);
    assert_memory_equal(&after->track.points[after->track.gates[new_gate] + loose],
                        &before->track.points[before->track.gates[old_gate] + loose],
                        (count - 2 * loose) * sizeof(track_point));
}

static void finish(test_planner *room, plan *before, plan *after) {
    track_free(&before->track);
    track_free(&after->track);
    test_planner_free(room);
}

TEST(the_road_follows_a_dragged_checkpoint_without_jumps_and_the_far_side_stays) {
    test_planner *room = test_planner_create(bare_room(6, 5));
    layout given = ring_layout();
    plan first = must_plan(room, given, NULL);
    plan last = must_plan(room, given, &first);
    for (int step = 0; step < 20; step++) {
        given.markers[2] = vec3_add(given.markers[2], (vec3){-0.02f, 0.015f, -0.03f});
        plan next = must_plan(room, given, &last);
        assert_between(tracks_differ_by(&last.track, &next.track), 0.01, 0.15);
        assert_leg_is_kept(&first, 0, &next, 0);
        assert_leg_is_kept(&first, 3, &next, 3);
        assert_leg_is_kept(&first, 4, &next, 4);
        track_free(&last.track);
        last = next;
    }
    finish(room, &first, &last);
}

TEST(a_checkpoint_that_jumps_changes_only_its_own_two_legs) {
    test_planner *room = test_planner_create(bare_room(6, 5));
    layout given = ring_layout();
    plan before = must_plan(room, given, NULL);
    given.markers[0] = (vec3){3, 0.6f, 2.2f};
    plan after = must_plan(room, given, &before);
    for (uint32_t leg = 1; leg < 4; leg++) {
        assert_leg_is_kept(&before, leg, &after, leg);
    }
    finish(room, &before, &after);
}

TEST(adding_a_checkpoint_changes_only_the_leg_that_it_is_in) {
    test_planner *room = test_planner_create(bare_room(6, 5));
    layout given = ring_layout();
    plan before = must_plan(room, given, NULL);
    memmove(&given.markers[4], &given.markers[3], 2 * sizeof(vec3));
    given.markers[3] = (vec3){3, 0.3f, 2.8f};
    given.marker_count++;
    plan after = must_plan(room, given, &before);
    assert_leg_is_kept(&before, 0, &after, 0);
    assert_leg_is_kept(&before, 1, &after, 1);
    assert_leg_is_kept(&before, 3, &after, 4);
    assert_leg_is_kept(&before, 4, &after, 5);
    finish(room, &before, &after);
}

TEST(removing_the_first_checkpoint_keeps_the_legs_between_the_others) {
    test_planner *room = test_planner_create(bare_room(6, 5));
    layout given = ring_layout();
    plan before = must_plan(room, given, NULL);
    memmove(&given.markers[0], &given.markers[1], --given.marker_count * sizeof(vec3));
    plan after = must_plan(room, given, &before);
    for (uint32_t leg = 0; leg < 3; leg++) {
        assert_leg_is_kept(&before, leg + 1, &after, leg);
    }
    finish(room, &before, &after);
}

TEST(the_same_layout_gives_the_previous_track_and_another_seed_does_not) {
    test_planner *room = test_planner_create(bare_room(6, 5));
    layout given = ring_layout();
    plan before = must_plan(room, given, NULL);
    plan same = must_plan(room, given, &before);
    assert_near(tracks_differ_by(&before.track, &same.track), 0, 0);
    track_free(&same.track);
    given.seed++;
    plan after = must_plan(room, given, &before);
    assert_between(tracks_differ_by(&before.track, &after.track), 0.3, 6);
    finish(room, &before, &after);
}

TEST(a_previous_track_is_mended_where_the_scene_has_changed) {
    test_planner *room = test_planner_create(bare_room(6, 5));
    plan before = must_plan(room, ring_layout(), NULL);
    test_planner_free(room);
    scene changed = bare_room(6, 5);
    track_point passed = before.track.points[before.track.gates[2] + leg_length(&before.track, 2) / 2];
    room_add_box(&changed, "PLANT", vec3_on_plan(passed.position), (vec3){0.3f, 2, 0.3f}, 0);
    room = test_planner_create(changed);
    plan after = must_plan(room, ring_layout(), &before);
    assert_leg_is_kept(&before, 0, &after, 0);
    finish(room, &before, &after);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_road_follows_a_dragged_checkpoint_without_jumps_and_the_far_side_stays),
        cmocka_unit_test(a_checkpoint_that_jumps_changes_only_its_own_two_legs),
        cmocka_unit_test(adding_a_checkpoint_changes_only_the_leg_that_it_is_in),
        cmocka_unit_test(removing_the_first_checkpoint_keeps_the_legs_between_the_others),
        cmocka_unit_test(the_same_layout_gives_the_previous_track_and_another_seed_does_not),
        cmocka_unit_test(a_previous_track_is_mended_where_the_scene_has_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
