/* The project's own files: scenes, checkpoints and keep-out zones. */
#include "common/base/memory.h"
#include "common/import/scene_file.h"
#include "common/scene/scene_check.h"
#include "tests/support/check.h"
#include "tests/support/scan_text.h"

#define SCENE_WITH(members) "{'type': 'chicane_scene', 'version': 1,\n" members "}"
#define FLOOR "'floors': [{'y': 0, 'outline': [[0, 0], [4, 0], [4, 3], [0, 3]]}]"

/* As a file of version 1 may be: every later release must read it. */
static const char furnished[] =
    SCENE_WITH("'ceiling_y': 2.5, 'floors': [{'y': 0.1, 'outline': [[0, 0], [4, 0], [4, 3], [0, 3]], "
               "'holes': [[[1, 1], [2, 1], [2, 2]]]}],"
               "'walls': [{'a': [0, 0], 'b': [4, 0], 'y0': 0.1, 'y1': 2.5}],"
               "'boxes': [{'label': 'Canap\u00E9, \\'big\\': \\\\', 'center': [3, 0.5, 2], 'half': [0.3, "
               "0.4, 0.5], 'yaw': -0.7}],"
               "'keep_outs': [{'label': 'door', 'outline': [[0, 2], [1, 3], [0, 3]]}],"
               "'mesh': {'vertices': [[0, 0, 0], [0, 0.3, 1], [1, 0, 0]], 'indices': [0, 1, 2]}");

static void assert_is_furnished(const scene *room) {
    assert_near(room->ceiling_y, 2.5, 0);
    assert_near(room->floors[0].y, 0.1f, 0);
    assert_near(scene_floor_area(room), 11.5, 0);
    assert_memory_equal(room->walls, (&(scene_wall){{0, 0}, {4, 0}, 0.1f, 2.5f}), sizeof(scene_wall));
    assert_string_equal(room->boxes[0].label, "Canap\u00E9, \"big\": \\");
    assert_near(room->boxes[0].center.z, 2, 0);
    assert_near(room->boxes[0].half.x, 0.3f, 0);
    assert_near(room->boxes[0].yaw, -0.7f, 0);
    assert_string_equal(room->keep_outs[0].label, "door");
    assert_near(ring_area(&room->keep_outs[0].outline), 0.5, 0);
    assert_near(room->mesh.vertices[room->mesh.indices[1]].y, 0.3f, 0);
}

TEST(a_saved_scene_reads_back_the_same_with_its_numbers_as_typed) {
    scene room = scan_text_import(furnished);
    assert_is_furnished(&room);
    buffer saved = {0};
    scene_file_write(&room, &saved);
    assert_contains(buffer_text(&saved), "\n    {\"a\": [0, 0], \"b\": [4, 0], \"y0\": 0.1, \"y1\": 2.5}\n");
    scene again = scan_text_import(buffer_text(&saved));
    assert_is_furnished(&again);
    scene_free(&again);
    scene_free(&room);
    buffer_free(&saved);
}

TEST(mistakes_in_an_edited_scene_are_named) {
    assert_scan_refused(SCENE_WITH(FLOOR ", 'boxes': [{'centre': [0, 0, 0]}]"),
                        "line 2: \"boxes[0].centre\" is not a known key; did you mean \"center\"?");
    assert_scan_refused(SCENE_WITH(FLOOR ", 'boxes': [{'center': [0, 0, 0], 'half': [1, 1, 1], 'yaw': 90}]"),
                        "is 90; expected radians");
    assert_scan_refused(SCENE_WITH(FLOOR ", 'boxes': [{'center': [0, 0, 0], 'half': [1, -1, 1]}]"),
                        "box 1 has a negative size");
    assert_scan_refused(SCENE_WITH(FLOOR ", 'boxes': [{'label': 'a\\nb'}]"), "control character");
    assert_scan_refused(SCENE_WITH(FLOOR ", 'walls': [{'a': [0, 0], 'b': [1, 0], 'y0': 2, 'y1': 0}]"),
                        "wall 1 has its top");
    assert_scan_refused(SCENE_WITH(FLOOR ", 'walls': [{'a': [0, 0], 'b': [1e9, 0], 'y0': 0, 'y1': 2}]"),
                        "wall 1 has a number");
    assert_scan_refused(SCENE_WITH(FLOOR ", 'ceiling_y': -1"), "above the floor");
    assert_scan_refused(SCENE_WITH("'floors': [{'y': 0, 'outline': [[0, 0], [4, 0]]}]"),
                        "at least 3 corners");
    assert_scan_refused(SCENE_WITH("'floors': [{'y': 0, 'outline': [[0, 0], [400, 0], [0, 300]]}]"),
                        "in metres?");
    assert_scan_refused(SCENE_WITH("'floors': [{'y': 0, 'outline': [[0, 0], [4, 0], [0, 3], [4, 3]]}]"),
                        "corners in order");
    assert_scan_refused("{'type': 'chicane_scene', 'version': 2, 'lights': []}", "newer Chicane");
}

TEST(a_scene_may_reach_a_limit_but_not_pass_it) {
    scene room = scan_text_import(SCENE_WITH(FLOOR));
    for (int i = 0; i < SCENE_MAX_BOXES; i++) {
        scene_add_box(&room, (scene_box){0});
    }
    assert_granted(scene_check(&room, &why));
    scene_add_box(&room, (scene_box){0});
    assert_denied(scene_check(&room, &why), "4097 boxes; the limit is 4096");
    scene_free(&room);
}

TEST(the_check_finds_a_stray_index_and_a_vertex_that_is_no_number) {
    scene room = scene_with_bumpy_mesh(2);
    room.mesh.indices[4] = 9;
    assert_denied(scene_check(&room, &why), "triangle 2 has the index 9");
    room.mesh.vertices[0].z = NAN;
    assert_denied(scene_check(&room, &why), "mesh vertex 1");
    scene_free(&room);
}

TEST(an_oversize_scan_and_a_room_that_is_not_there_are_refused) {
    scene room;
    import_report report;
    buffer text = scan_text(furnished);
    assert_denied(import_scan(text.data, text.size, 2, &room, &report, &why), "has no room 2");
    assert_denied(import_scan(text.data, IMPORT_MAX_SIZE + 1, 1, &room, &report, &why), "limit of 64 MiB");
    buffer_free(&text);
}

static bool import_checkpoint_text(const char *text, layout *layout, reason *why) {
    buffer bytes = scan_text(text);
    bool imported = import_checkpoints(bytes.data, bytes.size, layout, why);
    buffer_free(&bytes);
    return imported;
}

TEST(checkpoints_set_the_markers_and_nothing_else) {
    const char *const forms[] = {"{'checkpoints': [[1, 2, 3], [4, 5, 6.5]], 'samples': []}",
                                 "[{'x': 1, 'y': 2, 'z': 3}, {'Z': 6.5, 'Y': 5, 'X': 4}]"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        layout layout = {.seed = 7, .style = STYLE_WILD};
        assert_granted(import_checkpoint_text(forms[i], &layout, &why));
        assert_int_equal(layout.marker_count, 2);
        assert_memory_equal(layout.markers, ((const vec3[]){{1, 2, 3}, {4, 5, 6.5f}}), 2 * sizeof(vec3));
        assert_int_equal(layout.seed, 7);
        assert_int_equal(layout.style, STYLE_WILD);
    }
}

static void assert_checkpoints_refused(const char *text, const char *expected) {
    layout layout = {.markers = {{9, 9, 9}}, .marker_count = 1};
    reason why;
    require(!import_checkpoint_text(text, &layout, &why), "accepted: %s", text);
    assert_contains(why.text, expected);
    assert_int_equal(layout.marker_count, 1);
    assert_near(layout.markers[0].x, 9, 0);
}

TEST(a_bad_checkpoint_is_named_with_its_line_and_changes_nothing) {
    assert_checkpoints_refused("{'checkpoints': [\n[1, 2, 3],\n[1, 2]]}", "checkpoint 2, line 3: ");
    assert_checkpoints_refused("{'checkpoints': [[1, NaN, 3]]}", "checkpoint 1, line 1: ");
    assert_checkpoints_refused("{'checkpoints': [[1, 2, 3], [1, '2', 3]]}", "is \"2\"; expected a number");
    assert_checkpoints_refused("{'checkpoints': [null]}", "is null; expected a list of 3 numbers");
    assert_checkpoints_refused("{'points': []}", "needs \"checkpoints\"");
}

TEST(an_empty_or_overlong_list_of_checkpoints_is_refused) {
    assert_checkpoints_refused("{'checkpoints': []}", "is empty");
    buffer text = {0};
    for (int i = 0; i <= LAYOUT_MAX_MARKERS; i++) {
        buffer_printf(&text, "%c[0, 0, %d]", i ? ',' : '[', i);
    }
    buffer_printf(&text, "]");
    assert_checkpoints_refused(buffer_text(&text), "33 items; the limit is 32");
    buffer_free(&text);
}

TEST(keep_out_zones_are_added_all_or_none) {
    scene room = scan_text_import(furnished);
    buffer good = scan_text("{'keep_outs': [{'label': 'queue', 'outline': [[0, 0], [1, 0], [1, 1]]}]}");
    buffer bad =
        scan_text("{'keep_outs': [{'outline': [[0, 0], [1, 0], [1, 1]]},\n{'outline': [[0, 0, 0]]}]}");
    assert_denied(import_keep_outs(bad.data, bad.size, &room, &why), "line 2: \"keep_outs[1].outline\"");
    assert_int_equal(room.keep_out_count, 1);
    assert_granted(import_keep_outs(good.data, good.size, &room, &why));
    assert_int_equal(room.keep_out_count, 2);
    assert_string_equal(room.keep_outs[1].label, "queue");
    buffer_free(&good);
    buffer_free(&bad);
    scene_free(&room);
}

TEST(a_checkpoint_may_ask_for_a_stunt_by_its_name) {
    layout layout = {.wishes = {STUNT_LOOP}};
    assert_granted(
        import_checkpoint_text("[[1, 2, 3], {'x': 4, 'y': 5, 'z': 6, 'Stunt': 'Wall_Ride'}]", &layout, &why));
    assert_int_equal(layout.wishes[0], STUNT_NONE);
    assert_int_equal(layout.wishes[1], STUNT_WALL_RIDE);
    assert_checkpoints_refused("[{'x': 4, 'y': 5, 'z': 6, 'stunt': 'flip'}]", "checkpoint 1, line 1: ");
    assert_checkpoints_refused("[{'x': 4, 'y': 5, 'z': 6, 'stunts': 'loop'}]", "did you mean \"stunt\"");
    assert_granted(
        import_checkpoint_text("[{'x': 4, 'y': 5, 'z': 6, 'start': 'here', 'name': 'jump'}]", &layout, &why));
    assert_int_equal(layout.wishes[0], STUNT_NONE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_saved_scene_reads_back_the_same_with_its_numbers_as_typed),
        cmocka_unit_test(mistakes_in_an_edited_scene_are_named),
        cmocka_unit_test(a_scene_may_reach_a_limit_but_not_pass_it),
        cmocka_unit_test(the_check_finds_a_stray_index_and_a_vertex_that_is_no_number),
        cmocka_unit_test(an_oversize_scan_and_a_room_that_is_not_there_are_refused),
        cmocka_unit_test(checkpoints_set_the_markers_and_nothing_else),
        cmocka_unit_test(a_bad_checkpoint_is_named_with_its_line_and_changes_nothing),
        cmocka_unit_test(an_empty_or_overlong_list_of_checkpoints_is_refused),
        cmocka_unit_test(keep_out_zones_are_added_all_or_none),
        cmocka_unit_test(a_checkpoint_may_ask_for_a_stunt_by_its_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
