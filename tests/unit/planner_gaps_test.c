/* What the planner makes of gaps that a road just fits, and of those that it does not. */
#include "common/base/memory.h"
#include "tests/support/check.h"
#include "tests/support/test_planner.h"

#define SIDE 2.0f /* of each piece of furniture, which reaches into a wall */

/* Across a room of 5 by 2.6 m, at x: a couch and a table, 60 cm thick, with a gap between them. */
static void add_barrier(scene *room, float x, float middle, float gap, float height) {
    room_add_box(room, "COUCH", (vec2){x, middle - (gap + SIDE) / 2}, (vec3){0.6f, height, SIDE}, 0);
    room_add_box(room, "TABLE", (vec2){x, middle + (gap + SIDE) / 2}, (vec3){0.6f, height, SIDE}, 0);
}

static test_planner *divided_room(float middle, float gap, float height) {
    scene room = bare_room(5, 2.6f);
    room.ceiling_y = 1.4f;
    add_barrier(&room, 2.5f, middle, gap, height);
    return test_planner_create(room);
}

static layout across_the_barrier(void) {
    return (layout){{{0.8f, 0.015f, 0.7f}, {4.4f, 0.015f, 1}, {0.9f, 0.015f, 1.9f}},
                    .marker_count = 3,
                    .style = STYLE_FLAT};
}

/* The lowest of the road's crossings. */
static track_point crossing_of(plan made) {
    track_point lowest = {.position.y = INFINITY};
    for (const track_point *at = made.track.points; at < made.track.points + made.track.point_count; at++) {
        lowest = fabsf(at->position.x - 2.5f) < 0.1f && at->position.y < lowest.position.y ? *at : lowest;
    }
    track_free(&made.track);
    return lowest;
}

static void assert_names_gap(layout_refusal refusal, const char *figures) {
    assert_contains(refusal.why.text, "the gap between the ");
    assert_contains(refusal.why.text, "couch");
    assert_contains(refusal.why.text, "table");
    assert_contains(refusal.why.text, figures);
}

TEST(a_gap_of_just_the_width_that_a_refusal_asks_for_is_threaded_wherever_it_lies_on_the_grid) {
    const struct {
        road_gauge gauge;
        int needed_cm;
    } cases[] = {{GAUGE_STANDARD, 22}, {GAUGE_STANDARD, 22}, {GAUGE_NARROW, 16}, {GAUGE_BROAD, 31}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        float middle = 1.3f + 0.045f * (float)i;
        float needed = 0.01f * (float)cases[i].needed_cm;
        test_planner *room = divided_room(middle, needed - 0.01f, 2);
        room->gauge = cases[i].gauge;
        layout_refusal refusal = must_refuse(room, across_the_barrier());
        reason figures;
        reason_set(&figures, "is %d cm; this track needs %d", cases[i].needed_cm - 1, cases[i].needed_cm);
        assert_names_gap(refusal, figures.text);
        assert_int_equal(refusal.kind, REFUSAL_CUT_OFF);
        assert_int_equal(refusal.marker, 1);
        test_planner_free(room);

        room = divided_room(middle, needed, 2);
        room->gauge = cases[i].gauge;
        track_point crossing = crossing_of(must_plan(room, across_the_barrier(), NULL));
        assert_near(crossing.position.z, middle, 0.005);
        assert_near(crossing.width / gauge_scale(room->gauge), 0.17, 0.01);
        test_planner_free(room);
    }
}

TEST(the_road_flies_over_a_gap_that_only_karts_drive_through) {
    test_planner *room = divided_room(1.3f, 0.18f, 0.5f);
    assert_between(crossing_of(must_plan(room, across_the_barrier(), NULL)).position.y, 0.5, 0.8);
    room->gauge = GAUGE_NARROW;
    assert_between(crossing_of(must_plan(room, across_the_barrier(), NULL)).position.y, 0, 0.2);
    test_planner_free(room);
}

TEST(a_refusal_names_the_narrowest_gap_on_the_way_that_cannot_be_flown_over) {
    scene halls = bare_room(7, 2.6f);
    halls.ceiling_y = 1.4f;
    add_barrier(&halls, 2, 1.3f, 0.19f, 2);
    add_barrier(&halls, 3.5f, 1, 0.14f, 2);
    add_barrier(&halls, 5, 1.5f, 0.08f, 0.4f);
    test_planner *room = test_planner_create(halls);
    layout given = across_the_barrier();
    given.markers[1].x = 6.3f;
    assert_names_gap(must_refuse(room, given), "is 14 cm; this track needs 22");
    test_planner_free(room);
}

TEST(a_checkpoint_down_in_a_gap_is_refused_by_the_name_of_the_gap) {
    test_planner *room = divided_room(1.3f, 0.14f, 0.7f);
    layout given = across_the_barrier();
    given.markers[1] = (vec3){2.55f, 0.015f, 1.3f};
    layout_refusal refusal = must_refuse(room, given);
    assert_contains(refusal.why.text, "checkpoint 2 is in too narrow a place");
    assert_names_gap(refusal, "is 14 cm; this track needs 22");
    test_planner_free(room);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_gap_of_just_the_width_that_a_refusal_asks_for_is_threaded_wherever_it_lies_on_the_grid),
        cmocka_unit_test(the_road_flies_over_a_gap_that_only_karts_drive_through),
        cmocka_unit_test(a_refusal_names_the_narrowest_gap_on_the_way_that_cannot_be_flown_over),
        cmocka_unit_test(a_checkpoint_down_in_a_gap_is_refused_by_the_name_of_the_gap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
