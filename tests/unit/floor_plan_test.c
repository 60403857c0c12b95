/* Floor plans in OBJ, well and badly written. */
#include "common/base/buffer.h"
#include "common/base/memory.h"
#include "server/geometry/clearance/clearance.h"
#include "tests/support/check.h"
#include "tests/support/clearance_queries.h"

/* Two rooms of 3 by 3, and between them a corridor from x = 3 to 5 that is 1 wide. Its corners, 9 to 12, are
 * T-junctions on the rooms' sides. */
#define TWO_ROOMS                                                                                \
    "v 0 0 0\nv 3 0 0\nv 3 0 3\nv 0 0 3\nv 5 0 0\nv 8 0 0\nv 8 0 3\nv 5 0 3\nv 3 0 1\nv 5 0 1\n" \
    "v 5 0 2\nv 3 0 2\n"
#define AS_QUADS "f 1 2 3 4\nf 5 6 7 8\nf 9 10 11 12\n"

static bool try_map(const char *text, clearance_map *map, reason *why) {
    floor_plan plan;
    bool is_mapped =
        floor_plan_read(&plan, text, strlen(text), why) && clearance_map_of_plan(map, &plan, 0.25, why);
    floor_plan_free(&plan);
    return is_mapped;
}

static clearance_map map_of(const char *text) {
    clearance_map map;
    assert_granted(try_map(text, &map, &why));
    return map;
}

static void assert_two_rooms(const char *text) {
    clearance_map map = map_of(text);
    assert_int_equal(map.gap_count, 1);
    assert_near(map.gaps[0].width, 1, 1e-6);
    assert_near(map.gaps[0].a.x, 4, 0.001);
    assert_int_equal(map.region_count, 2);
    assert_near(map.regions[0].area, 10, 0.002);
    assert_near(map.regions[1].area, 10, 0.002);
    clearance_map_free(&map);
}

static void assert_refused(const char *text, const char *expected) {
    clearance_map map;
    assert_denied(try_map(text, &map, &why), expected);
}

TEST(a_corridor_between_quads_with_t_junctions_is_one_gap_at_its_middle) {
    assert_two_rooms(TWO_ROOMS AS_QUADS);
}

TEST(one_concave_face_gives_the_same_gap) {
    assert_two_rooms(TWO_ROOMS "f 1 2 9 10 5 6 7 8 11 12 3 4\n");
}

TEST(degenerate_repeated_reversed_and_overlapping_faces_change_nothing) {
    assert_two_rooms(TWO_ROOMS AS_QUADS "f 1 1 1\nf 1 2 2\nf 1 2 6\nf 4 3 2 1\nf 1 2 3 4\nf 3 1 9\n"
                                        "v 2 0 1.2\nv 6 0 1.2\nv 4 0 1.9\nf -3 -2 -1\nv 900 0 900\n");
}

TEST(a_crack_of_rounding_is_closed) {
    assert_two_rooms(
        TWO_ROOMS
        "f 1 2 3 4\nf 5 6 7 8\nv 3.0004 0 1\nv 4.9996 0 1\nv 4.9997 0 2\nv 3.0002 0 2\nf 13 14 15 16\n");
}

TEST(every_usual_way_of_writing_obj_is_read) {
    assert_two_rooms("\xEF\xBB\xBF# rooms\r\nmtllib a.mtl\r\no Floor\r\n\r\n" TWO_ROOMS
                     "v 1e0 0 +1 0.5 0.5 0.5\nvt 0 0\nvn 0 1 0\rs off\n\tf 1/1/1 2//1 3/1 4 # left\n"
                     "f 5 6 \\\r\n 7 8\nl 1 2\nf 9 10 11 12");
}

TEST(a_dead_end_is_no_gap) {
    clearance_map map = map_of(TWO_ROOMS "f 1 2 3 4\nf 9 10 11 12\n");
    assert_int_equal(map.gap_count, 0);
    assert_int_equal(map.region_count, 1);
    assert_true(clearance_fits(&map, (vec2d){1, 1}, (vec2d){4.5, 1.5}, 1));
    assert_false(clearance_fits(&map, (vec2d){1, 1}, (vec2d){4.5, 1.5}, 1.001));
    clearance_map_free(&map);
}

TEST(rooms_that_touch_at_a_corner_are_not_connected) {
    clearance_map map = map_of(TWO_ROOMS "v 6 0 3\nv 6 0 6\nv 3 0 6\nf 1 2 3 4\nf 3 13 14 15\n");
    assert_int_equal(map.gap_count, 0);
    assert_int_equal(map.region_count, 2);
    assert_false(clearance_fits(&map, (vec2d){1, 1}, (vec2d){4, 4}, 0));
    clearance_map_free(&map);
}

TEST(a_round_room_has_one_gap_beside_an_off_centre_pillar_and_none_round_a_central_one) {
    const int corners = 720;
    for (int is_off_center = 0; is_off_center < 2; is_off_center++) {
        buffer text = {0};
        for (int i = 0; i < corners; i++) {
            vec2d spoke = {cos(2 * M_PI * i / corners), sin(2 * M_PI * i / corners)};
            buffer_printf(&text, "v %.3f 0 %.3f\nv %.3f 0 %.3f\n", 10 * spoke.x, 10 * spoke.y,
                          2 * spoke.x + 3 * is_off_center, 2 * spoke.y);
        }
        for (int i = 0; i < corners; i++) {
            int next = (i + 1) % corners;
            buffer_printf(&text, "f %d %d %d %d\n", 2 * i + 1, 2 * next + 1, 2 * next + 2, 2 * i + 2);
        }
        clearance_map map = map_of(buffer_text(&text));
        assert_int_equal(map.gap_count, is_off_center);
        assert_near(map.regions[0].width, 8 + 3 * is_off_center, 0.003);
        clearance_map_free(&map);
        buffer_free(&text);
    }
}

TEST(a_plan_far_from_the_origin_keeps_its_digits) {
    clearance_map map = map_of(
        "v 5000000 0 0\nv 5000003 0 0\nv 5000003 0 3\nv 5000001.5 0 0.123\nv 5000000 0 3\nf 1 2 3 4 5\n");
    assert_int_equal(map.gap_count, 1);
    assert_near(map.gaps[0].width, 0.123, 1e-6);
    assert_near(map.gaps[0].a.x, 5000001.5, 1e-6);
    clearance_map_free(&map);
}

TEST(a_ramp_connects_layers_and_the_cliff_beside_it_does_not) {
    clearance_map map =
        map_of("v 0 0 0\nv 3 0 0\nv 3 0 4\nv 0 0 4\nf 1 2 3 4\n" /* low */
               "v 3 0 3\nv 5 1 3\nv 5 1 4\nf 5 6 7 3\n"          /* ramp */
               "v 5 1 0\nv 8 1 0\nv 8 1 4\nf 8 9 10 7\n"         /* high */
               "v 3 1 0\nv 3 1 2\nv 5 1 2\nf 11 8 13 12\n");     /* ledge, over the low room's edge */
    assert_int_equal(map.layer_count, 2);
    assert_int_equal(map.step_count, 1);
    assert_false(map.steps[0].is_passable);
    assert_near(clearance_widest_route(&map, (vec2d){1.5, 2}, (vec2d){6.5, 2}).width, 1, 1e-6);
    assert_int_equal(map.regions[clearance_region_at(&map, (vec2d){6.5, 2})].layer, 1);
    clearance_map_free(&map);
}

TEST(a_second_storey_is_refused_by_its_place) {
    assert_refused(TWO_ROOMS AS_QUADS "v 0 3 0\nv 9 3 0\nv 0 3 9\nf 13 14 15\n",
                   "at x 2.00, z 1.00 one face is 3.0 m above another");
}

TEST(a_bad_line_is_reported_by_its_number) {
    const char *const cases[][2] = {
        {"v 1 2", "a vertex needs x, y and z, but this has 2"},
        {"v 1 x 3", "\"x\" is not a number"},
        {"v 1,5 0 3", "\"1,5\" is not a number"},
        {"v nan 0 3", "\"nan\" is not a number"},
        {"v 1e999 0 3", "\"1e999\" is not a number"},
        {"f 1 2", "a face needs three vertices or more, but this has 2"},
        {"f 1 2 13", "there is no vertex 13: they count from 1, and 12 come before this line"},
        {"f 0 1 2", "there is no vertex 0"},
        {"f -13 1 2", "there is no vertex -13"},
        {"f 1 2 -99999999999999999999", "there is no vertex"},
        {"f 1 2 3.5", "\"3.5\" is not the number of a vertex"},
        {"f 1 2 3/x", "\"3/x\" is not the number of a vertex"},
        {"vertex 1 2 3", "\"vertex\" is not a statement"},
        {"\x01\xFF", "this is not text"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        buffer text = {0};
        buffer_printf(&text, TWO_ROOMS "\r\n%s\n" AS_QUADS, cases[i][0]);
        assert_refused(buffer_text(&text), "line 14: ");
        assert_refused(buffer_text(&text), cases[i][1]);
        buffer_free(&text);
    }
}

TEST(a_plan_with_no_floor_says_what_it_lacks) {
    assert_refused("", "the plan has no faces");
    assert_refused("v 0 0 0\nf 1 1 1\n", "the plan has no area");
    assert_refused("v 0 0 0\nv 0 1 0\nv 0 2 0\nf 1 2 3\n", "the plan has no area");
    assert_refused("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "its faces must lie along x and z");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_corridor_between_quads_with_t_junctions_is_one_gap_at_its_middle),
        cmocka_unit_test(one_concave_face_gives_the_same_gap),
        cmocka_unit_test(degenerate_repeated_reversed_and_overlapping_faces_change_nothing),
        cmocka_unit_test(a_crack_of_rounding_is_closed),
        cmocka_unit_test(every_usual_way_of_writing_obj_is_read),
        cmocka_unit_test(a_dead_end_is_no_gap),
        cmocka_unit_test(rooms_that_touch_at_a_corner_are_not_connected),
        cmocka_unit_test(a_round_room_has_one_gap_beside_an_off_centre_pillar_and_none_round_a_central_one),
        cmocka_unit_test(a_plan_far_from_the_origin_keeps_its_digits),
        cmocka_unit_test(a_ramp_connects_layers_and_the_cliff_beside_it_does_not),
        cmocka_unit_test(a_second_storey_is_refused_by_its_place),
        cmocka_unit_test(a_bad_line_is_reported_by_its_number),
        cmocka_unit_test(a_plan_with_no_floor_says_what_it_lacks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
