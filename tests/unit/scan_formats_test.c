/* Other people's formats. The expected figures are worked out from each format's rules, not from the code. */
#include <string.h>

#include "common/base/memory.h"
#include "tests/support/check.h"
#include "tests/support/scan_text.h"

#define MM 0.001

static void assert_at(vec3 point, double x, double y, double z) {
    assert_near(point.x, x, MM);
    assert_near(point.y, y, MM);
    assert_near(point.z, z, MM);
}

/* NaN where there is none. */
static float floor_at(const scene *room, float x, float z) {
    float y = NAN;
    scene_floor_at(room, (vec2){x, z}, &y);
    return y;
}

/* Meta's entities: a quarter turn about x makes local +Z point up, and local +Y along -Z. */
#define FACING_UP "'orientation': {'x': -0.70710678, 'w': 0.70710678}"

static void append_mruk_floor(buffer *text, const char *uuid, float side) {
    buffer_printf(text,
                  "{'uuid': '%s', 'locatableMETA': {" FACING_UP "}, 'boundary2DMETA': {'vertices': ", uuid);
    scan_text_append_base64(text, (const vec2[]){{0, 0}, {side, 0}, {side, side}, {0, side}},
                            4 * sizeof(vec2));
    buffer_printf(text, "}}");
}

static scene import_and_free(buffer *text) {
    scene room = scan_text_import(buffer_text(text));
    buffer_free(text);
    return room;
}

TEST(a_couch_whose_origin_is_its_seat_is_one_box_of_full_height) {
    buffer text = {0};
    buffer_printf(
        &text,
        "{'type': 'scene_META', 'spatialEntities': [{'roomLayoutMETA': {'floorUuid': 'F'}},"
        "{'semanticLabelMETA': 'COUCH', 'locatableMETA': {'position': {'x': 1, 'y': 0.4}," FACING_UP "},"
        " 'bounded2DMETA': {'extent': {'width': 2, 'height': 1}},"
        " 'bounded3DMETA': {'offset': {'z': -0.4}, 'extent': {'width': 2, 'height': 1, 'depth': 0.9}}},");
    append_mruk_floor(&text, "f", 4);
    buffer_printf(&text, "]}");
    scene room = import_and_free(&text);
    assert_int_equal(room.box_count, 1);
    assert_string_equal(room.boxes[0].label, "COUCH");
    assert_at(room.boxes[0].center, 2, 0.45, -0.5);
    assert_at(room.boxes[0].half, 1, 0.45, 0.5);
    assert_near(floor_at(&room, 3, -3), 0, MM);
    scene_free(&room);
}

TEST(the_largest_room_is_taken_past_an_empty_one_unless_another_is_asked_for) {
    buffer text = {0};
    buffer_printf(
        &text,
        "{'type': 'scene_META', 'spatialEntities': [{'spaceContainerMETA': {}},"
        "{'spaceContainerMETA': {'uuids': ['small', 'lamp']}, 'roomLayoutMETA': {'floorUuid': 'small'}},"
        "{'spaceContainerMETA': {'uuids': ['large']}, 'roomLayoutMETA': {'floorUuid': 'large'}},"
        "{'uuid': 'lamp', 'bounded3DMETA': {'extent': {'width': 1, 'height': 1, 'depth': 1}}},");
    append_mruk_floor(&text, "small", 2);
    buffer_printf(&text, ",");
    append_mruk_floor(&text, "large", 3);
    buffer_printf(&text, "]}");
    import_report report;
    scene room = scan_text_import_room(buffer_text(&text), IMPORT_LARGEST_ROOM, &report);
    assert_int_equal(report.room_count, 3);
    assert_int_equal(report.room, 3);
    assert_near(report.rooms[0].floor_area, 0, 0);
    assert_near(report.rooms[1].floor_area, 4, MM);
    assert_near(scene_floor_area(&room), 9, MM);
    assert_int_equal(room.box_count, 0);
    scene_free(&room);

    room = scan_text_import_room(buffer_text(&text), 2, &report);
    assert_near(scene_floor_area(&room), 4, MM);
    assert_int_equal(room.box_count, 1);
    scene_free(&room);
    buffer_free(&text);
}

static void append_face(buffer *text, const char *label, const uint32_t *indices, size_t count) {
    buffer_printf(text, "{'semanticLabel': '%s', 'indices': ", label);
    scan_text_append_base64(text, indices, count * sizeof *indices);
    buffer_printf(text, "},");
}

#define APPEND_FACE(text, label, ...) \
    append_face(text, label, (const uint32_t[]){__VA_ARGS__}, COUNT_OF(((const uint32_t[]){__VA_ARGS__})))

TEST(a_room_mesh_gives_floors_with_a_pillar_and_a_step_but_no_riser) {
    static const vec3 vertices[] = {
        {0, 0, 0},    {4, 0, 0},    {4, 0, 4},    {0, 0, 4},    /* the lower floor */
        {1, 0, 1},    {2, 0, 1},    {2, 0, 2},    {1, 0, 2},    /* its pillar */
        {4, 0.2f, 0}, {6, 0.2f, 0}, {6, 0.2f, 4}, {4, 0.2f, 4}, /* the step */
        {0, 2, 0},    {4, 3, 0},    {0, 2, 4},    {0, 0, 0},    /* a sloping ceiling, and a repeated vertex */
    };
    buffer text = {0};
    buffer_printf(&text, "{'type': 'scene_META', 'spatialEntities': [{'spaceContainerMETA': {},"
                         "'locatableMETA': {'position': {'y': -1}}, 'roomMeshMETA': {'vertices': ");
    scan_text_append_base64(&text, vertices, sizeof vertices);
    buffer_printf(&text, ", 'faces': [");
    APPEND_FACE(&text, "FLOOR", 0, 4, 1, 1, 4, 5, 1, 5, 2, 2, 5, 6);
    APPEND_FACE(&text, "FLOOR", 2, 6, 3, 3, 6, 7, 3, 7, 15, 15, 7, 4);
    APPEND_FACE(&text, "FLOOR", 8, 11, 9, 9, 11, 10);
    APPEND_FACE(&text, "FLOOR", 1, 2, 8, 8, 2, 11);
    APPEND_FACE(&text, "CEILING", 12, 13, 14);
    APPEND_FACE(&text, "INVISIBLE_WALL_FACE", 0, 1, 13, 13, 12, 0);
    APPEND_FACE(&text, "DOOR_FRAME", 0, 1, 13);
    buffer_printf(&text, "{}]}}]}");
    scene room = import_and_free(&text);
    assert_int_equal(room.floor_count, 2);
    assert_near(scene_floor_area(&room), 16 - 1 + 8, MM);
    assert_near(floor_at(&room, 3, 3), -1, MM);
    assert_near(floor_at(&room, 5, 3), -0.8, MM);
    assert_true(isnan(floor_at(&room, 1.5f, 1.5f)));
    assert_near(room.ceiling_y, 2, MM);
    assert_int_equal(room.wall_count, 1);
    assert_near(vec2_distance(room.walls[0].a, room.walls[0].b), 4, MM);
    assert_near(room.walls[0].y1 - room.walls[0].y0, 3, MM);
    scene_free(&room);
}

/* An L of 12 square metres around a pillar of a quarter, shuffled, some walls reversed, one corner 11 mm
 * open. */
static const vec2 l_shaped_walls[][2] = {
    {{2, 2}, {2, 4}},    {{0, 0}, {4, 0}},          {{1, 1}, {1.5f, 1}},       {{0, 4}, {2, 4}},
    {{1, 1.5f}, {1, 1}}, {{4, 2}, {4, 0.011f}},     {{1.5f, 1}, {1.5f, 1.5f}}, {{0, 4}, {0, 0}},
    {{4, 2}, {2, 2}},    {{1.5f, 1.5f}, {1, 1.5f}},
};

/* A plane's (u, v) is local (u, 0, v). The quaternion is a quarter turn about x, which stands it up, and then
 * the wall's yaw; it is left at twice its length. */
static void append_iwer_wall(buffer *text, vec2 a, vec2 b) {
    double half_yaw = atan2f(a.y - b.y, b.x - a.x) / 2;
    double c = sqrt(2) * cos(half_yaw);
    double s = sqrt(2) * sin(half_yaw);
    buffer_printf(
        text,
        ",{'semanticLabel_META': 'WALL_FACE', 'locatable_META': {'position': {'x': %f, 'y': 0.1, 'z': %f},"
        "'orientation': {'x': %f, 'y': %f, 'z': %f, 'w': %f}},"
        "'bounded2D_META': {'extent': {'width': %f, 'height': 2.5}}}",
        a.x, a.y, -c, s, s, c, vec2_distance(a, b));
}

static scene import_l_shaped_room(uint32_t missing_walls, bool has_floor) {
    buffer text = {0};
    buffer_printf(&text,
                  "{'type': 'scene', 'spatialEntities': [{'semanticLabel_META': '%s',"
                  "'bounded2D_META': {'extent': {'width': 4, 'height': 4}}}",
                  has_floor ? "FLOOR" : "TABLE");
    for (size_t i = 0; i < COUNT_OF(l_shaped_walls); i++) {
        if (!(missing_walls >> i & 1)) {
            append_iwer_wall(&text, l_shaped_walls[i][0], l_shaped_walls[i][1]);
        }
    }
    buffer_printf(&text, "]}");
    return import_and_free(&text);
}

TEST(walls_in_any_order_give_the_outline_even_with_any_one_missing) {
    const uint32_t missing[] = {0, 1 << 0, 1 << 1, 1 << 3, 1 << 5, 1 << 7, 1 << 8};
    for (size_t i = 0; i < COUNT_OF(missing); i++) {
        scene room = import_l_shaped_room(missing[i], true);
        assert_near(scene_floor_area(&room), 11.75, 0.03);
        assert_near(floor_at(&room, 3, 1), 0, MM);
        assert_true(isnan(floor_at(&room, 3, 3)));
        assert_true(isnan(floor_at(&room, 1.2f, 1.2f)));
        assert_near(room.walls[0].y1, 2.6, MM);
        scene_free(&room);
    }
}

TEST(a_missing_floor_lies_at_the_feet_of_the_walls) {
    scene room = import_l_shaped_room(0, false);
    assert_near(floor_at(&room, 3, 1), 0.1, MM);
    scene_free(&room);
}

TEST(a_floor_keeps_its_rectangle_when_only_a_pillar_has_walls) {
    scene room = import_l_shaped_room(~(1U << 2 | 1U << 4 | 1U << 6 | 1U << 9), true);
    assert_near(scene_floor_area(&room), 16, MM);
    scene_free(&room);
}

static const char unity_room[] =
    "{'CoordinateSystem': 'Unity', 'Rooms': [{'Anchors': []}, {'RoomLabel': 'Bay 2', 'Anchors': ["
    "{'SemanticClassifications': ['FLOOR'], 'Transform': {'Translation': [1, 0.1, 2], 'Rotation': [270, 0, "
    "0]},"
    " 'PlaneBounds': {'Min': [0, 0], 'Max': [4, 3]}, 'PlaneBoundary2D': [[0, 0], [4, 0], [0, 3]]},"
    "{'SemanticClassifications': ['INVISIBLE_WALL_FACE', 'WALL_FACE'],"
    " 'Transform': {'Translation': [1, 1, 2], 'Rotation': [0, 90, 0]}, 'PlaneBounds': {'Min': [0, -1], "
    "'Max': [3, 1]},"
    " 'PlaneBoundary2D': [[0.1, -1], [3.04, -1], [3.04, 1], [0.1, 1]]},"
    "{'SemanticClassifications': ['TABLE'], 'VolumeBounds': {'Min': [0, 0, -0.7], 'Max': [0.5, 0.4, 0]},"
    " 'Transform': {'Translation': [2, 0.8, 1], 'Rotation': [270, 60, 30], 'Scale': [2, 1, 1]}},"
    "{'SemanticClassifications': ['GLOBAL_MESH'], 'Transform': {'Translation': [0, 0, 0], 'Rotation': [0, 0, "
    "0]}},"
    "{'SemanticClassifications': ['GLOBAL_MESH'], 'Transform': {'Translation': [0, 1, 1], 'Rotation': [0, 0, "
    "0]},"
    " 'GlobalMesh': {'Positions': [[0, 0, 0], [0, 0, 1], [1, 0, 0]], 'Indices': [0, 1, 2]}}]}]}";

static const char unreal_room[] =
    "{'CoordinateSystem': 'Unreal', 'Rooms': [{'Anchors': []}, {'RoomLabel': 'Bay 2', 'Anchors': ["
    "{'SemanticClassifications': ['FLOOR'], 'Transform': {'Translation': [200, 100, 10], 'Rotation': [270, "
    "180, 0]},"
    " 'PlaneBounds': {'Min': [-400, 0], 'Max': [0, 300]}, 'PlaneBoundary2D': [[0, 0], [-400, 0], [0, 300]]},"
    "{'SemanticClassifications': ['WALL_FACE', 'INVISIBLE_WALL_FACE'], 'PlaneBounds': {'Min': [-304, -100], "
    "'Max': [0, 100]},"
    " 'Transform': {'Translation': [200, 100, 100], 'Rotation': [0, 630, 0]}},"
    "{'SemanticClassifications': ['TABLE'], 'VolumeBounds': {'Min': [0, 0, 0], 'Max': [70, 50, 40]},"
    " 'Transform': {'Translation': [100, 200, 80], 'Rotation': [270, 240, 30], 'Scale': [1, 2, 1]}},"
    "{'SemanticClassifications': ['GLOBAL_MESH'], 'Transform': {'Translation': [100, 0, 100], 'Rotation': "
    "[0, 180, 0]},"
    " 'GlobalMesh': {'Positions': [[0, 0, 0], [-1, 0, 0], [0, -1, 0]], 'Indices': [0, 1, 2]}}]}]}";

static void assert_is_the_older_room(const char *text) {
    import_report report;
    scene room = scan_text_import_room(text, IMPORT_LARGEST_ROOM, &report);
    assert_int_equal(report.room, 2);
    assert_string_equal(report.rooms[1].name, "Bay 2");
    assert_near(scene_floor_area(&room), 6, MM);
    assert_near(floor_at(&room, 4, -1.5f), 0.1, MM);
    assert_true(isnan(floor_at(&room, 4, 0.5f)));
    assert_int_equal(room.wall_count, 1);
    assert_near(float_min(room.walls[0].a.y, room.walls[0].b.y), -2, MM);
    assert_near(float_max(room.walls[0].a.y, room.walls[0].b.y), 1.04, MM);
    assert_at(room.boxes[0].center, 1.8, 0.45, -0.5);
    assert_at(room.boxes[0].half, 0.5, 0.35, 0.2);
    assert_near(cosf(room.boxes[0].yaw), 0, MM);

    assert_int_equal(room.mesh.triangle_count, 1);
    const vec3 *vertices = room.mesh.vertices;
    const uint32_t *corners = room.mesh.indices;
    assert_at(vertices[1], 0, 1, -2);
    vec3 normal = vec3_cross(vec3_sub(vertices[corners[1]], vertices[corners[0]]),
                             vec3_sub(vertices[corners[2]], vertices[corners[0]]));
    assert_at(normal, 0, 1, 0);
    scene_free(&room);
}

TEST(unity_and_unreal_files_of_one_room_give_the_same_scene) {
    assert_is_the_older_room(unity_room);
    assert_is_the_older_room(unreal_room);
}

#define ROOMPLAN_FLOOR                                                                          \
    "'floors': [{'dimensions': [4, 4, 0], 'transform': [1,0,0,0, 0,0,-1,0, 0,1,0,0, 0,-1,0,1]," \
    "'polygonCorners': [[-2, -2, 0], [2, -2, 0], [2, 2, 0]]}]"

TEST(roomplan_items_are_sized_around_their_centres) {
    scene room =
        scan_text_import("{" ROOMPLAN_FLOOR ", 'walls': [{'dimensions': [2, 3, 0], 'polygonCorners': [],"
                         "'transform': [0,0,1,0, 0,1,0,0, -1,0,0,0, 2,0.5,0,1]}],"
                         "'objects': [{'category': {'sofa': {}}, 'dimensions': [2, 0.8, 1],"
                         "'transform': [0.8,0,-0.6,0, 0,1,0,0, 0.6,0,0.8,0, 1,-0.6,1,1]}]}");
    assert_near(scene_floor_area(&room), 8, MM);
    assert_near(floor_at(&room, 1, 1), -1, MM);
    assert_near(room.ceiling_y, 2, MM);
    assert_near(room.walls[0].y0, -1, MM);
    assert_near(fabsf(room.walls[0].a.y - room.walls[0].b.y), 2, MM);
    assert_string_equal(room.boxes[0].label, "sofa");
    assert_at(room.boxes[0].half, 1, 0.4, 0.5);
    assert_near(room.boxes[0].yaw, atan2(0.6, 0.8), MM);
    scene_free(&room);
}

TEST(a_leaning_box_becomes_the_upright_one_around_it) {
    scene room = scan_text_import("{" ROOMPLAN_FLOOR ", 'walls': [], 'objects': [{'dimensions': [2, 2, 0.2],"
                                  "'transform': [1,0,0,0, 0,0.8,0.6,0, 0,-0.6,0.8,0, 0,0,0,1]}]}");
    assert_at(room.boxes[0].half, 1, 0.86, 0.68);
    scene_free(&room);
}

#define ANCHOR(label, at, turn, rest)                                                                   \
    "{'SemanticClassifications': ['" label "'], 'Transform': {'Translation': " at ", 'Rotation': " turn \
    "}, " rest "}"
#define LEVEL "[270, 0, 0]"
#define UNITY_ROOM(anchors)                                         \
    "{'CoordinateSystem': 'Unity', 'Rooms': [{'Anchors': [" ANCHOR( \
        "FLOOR", "[0, 0, 0]", LEVEL, "'PlaneBounds': {'Min': [-2, -2], 'Max': [2, 2]}") "," anchors "]}]}"
#define TOP "'PlaneBounds': {'Min': [-1, -0.6], 'Max': [1, 0.6]}"
#define VOLUME(low, high) "'VolumeBounds': {'Min': " low ", 'Max': " high "}"

TEST(furniture_that_is_only_a_plane_is_a_box_unless_its_volume_is_there_too) {
    scene room = scan_text_import(
        UNITY_ROOM(ANCHOR("TABLE", "[0, 0.75, 0]", LEVEL, TOP) ","                                        //
                   ANCHOR("LAMP", "[0, 1, 0]", LEVEL, VOLUME("[-0.1, -0.1, -0.25]", "[0.1, 0.1, 0]")) "," //
                   ANCHOR("SCREEN", "[0, 1.5, 1]", "[0, 0, 0]", TOP) ","                                  //
                   ANCHOR("WALL_ART", "[0, 1.5, 2]", "[0, 0, 0]", TOP) ","                                //
                   ANCHOR("DOOR_FRAME", "[0, 0.6, -2]", "[0, 0, 0]", TOP)));
    assert_int_equal(room.box_count, 3);
    assert_at(room.boxes[1].center, 0, 0.375, 0);
    assert_at(room.boxes[1].half, 1, 0.375, 0.6);
    assert_at(room.boxes[2].center, 0, 1.5, -1);
    assert_at(room.boxes[2].half, 1, 0.6, 0.005);
    assert_int_equal(room.door_count, 1);
    scene_free(&room);

    room = scan_text_import(
        UNITY_ROOM(ANCHOR("TABLE", "[0, 0.75, 0]", LEVEL, TOP) "," //
                   ANCHOR("TABLE", "[0, 0.75, 0]", LEVEL, VOLUME("[-1, -0.6, -0.7]", "[1, 0.6, 0]"))));
    assert_int_equal(room.box_count, 1);
    scene_free(&room);
}

#define UNITY_MESH(positions)                                  \
    UNITY_ROOM(ANCHOR("GLOBAL_MESH", "[0, 0, 0]", "[0, 0, 0]", \
                      "'GlobalMesh': {'Positions': " positions ", 'Indices': [0, 1, 2, 0, 2, 3]}"))

TEST(a_mesh_that_does_not_fit_its_room_is_never_used_in_silence) {
    assert_scan_refused(UNITY_MESH("[[0, 0, 0], [0.04, 0, 0], [0.04, 0, 0.04], [0, 0, 0.04]]"),
                        "unit may be wrong");
    assert_scan_refused(UNITY_MESH("[[0, 0, 0], [400, 0, 0], [400, 0, 400], [0, 0, 400]]"),
                        "unit may be wrong");
    assert_scan_refused(UNITY_MESH("[[9, 0, 0], [13, 0, 0], [13, 0, 4], [9, 0, 4]]"), "outside the room");
    import_report report;
    scene room =
        scan_text_import_room(UNITY_MESH("[[-3, 1, -3], [3, 1, -3], [3, 1, 3], [-3, 1, 3]]"), 1, &report);
    assert_non_null(strstr(report.warning.text, "no floor at the height of the room's"));
    scene_free(&room);
}

/* Along x, from -2 to 2. */
#define UPRIGHT(size, y, z) \
    "'dimensions': " size ", 'transform': [1,0,0,0, 0,1,0,0, 0,0,1,0, 0," y "," z ",1]"
#define NAMED_WALLS                                                              \
    "'objects': [], " ROOMPLAN_FLOOR ", 'walls': [{'identifier': 'A', " UPRIGHT( \
        "[4, 3, 0]", "0.5", "0") "},"                                            \
                                 "{'identifier': 'B', " UPRIGHT("[4, 2.4, 0]", "0.2", "1") "}]"
#define DOOR(state, parent)                                                      \
    "[{'category': {'door': {'isOpen': " state "}}, 'parentIdentifier': " parent \
    ", " UPRIGHT("[1, 2, 0]", "0", "0") "}]"

TEST(an_opening_or_an_open_door_is_a_hole_under_a_lintel_and_a_shut_door_is_not) {
    const char *const open[] = {"{" NAMED_WALLS ", 'doors': " DOOR("true", "'a'") "}",
                                "{" NAMED_WALLS ", 'doors': " DOOR("true", "null") "}",
                                "{'rooms': [{" NAMED_WALLS ", 'openings': " DOOR("false", "'A'") "}]}"};
    for (size_t i = 0; i < COUNT_OF(open); i++) {
        scene room = scan_text_import(open[i]);
        assert_int_equal(room.wall_count, 4);
        assert_near(vec2_distance(room.walls[0].a, room.walls[0].b), 1.5, MM);
        assert_near(vec2_distance(room.walls[1].a, room.walls[1].b), 1, MM);
        assert_near(room.walls[1].y0, 1, MM);
        scene_free(&room);
    }
    scene room = scan_text_import("{" NAMED_WALLS ", 'doors': " DOOR("false", "'A'") "}");
    assert_int_equal(room.wall_count, 2);
    assert_int_equal(room.door_count, 1);
    assert_near(room.walls[1].y1, room.ceiling_y, 0);
    scene_free(&room);
}

TEST(each_storey_is_a_room_with_its_own_furniture) {
    import_report report;
    scene room = scan_text_import_room(
        "{'walls': [], 'objects': [{'story': 1, " UPRIGHT(
            "[1, 1, 1]", "3.3", "0") "}], 'floors': ["
                                     "{'story': 1, 'dimensions': [4, 4, 0], 'transform': [1,0,0,0, 0,0,-1,0, "
                                     "0,1,0,0, 0,2.8,0,1]},"
                                     "{'story': -1, 'dimensions': [5, 4, 0], 'transform': [1,0,0,0, "
                                     "0,0,-1,0, 0,1,0,0, 0,0,0,1]}]}",
        2, &report);
    assert_int_equal(report.room_count, 2);
    assert_string_equal(report.rooms[0].name, "Storey -1");
    assert_int_equal(report.rooms[0].box_count, 0);
    assert_near(scene_floor_area(&room), 16, MM);
    assert_near(floor_at(&room, 0, 0), 2.8, MM);
    assert_int_equal(room.box_count, 1);
    scene_free(&room);
}

#define CURVED(start, end)                                                                     \
    "{'objects': [], " ROOMPLAN_FLOOR ", 'walls': [{" UPRIGHT(                                 \
        "[2, 3, 0]", "0.5", "0") ", 'curve': "                                                 \
                                 "{'center': [0, -1], 'radius': 1.41421, 'startAngle': " start \
                                 ", 'endAngle': " end "}}]}"
#define DEGREES(value) "{'value': " value ", 'unit': {'symbol': '\u00B0', 'converter': {'coefficient': 1}}}"

TEST(a_curved_wall_follows_its_arc_whichever_way_its_angles_run) {
    const char *const texts[] = {CURVED(DEGREES("45"), DEGREES("135")), CURVED("-0.7854", "-2.3562")};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        scene room = scan_text_import(texts[i]);
        float length = 0;
        for (uint32_t j = 0; j < room.wall_count; j++) {
            const scene_wall *wall = &room.walls[j];
            vec2 middle = vec2_scale(vec2_add(wall->a, wall->b), 0.5f);
            assert_near(vec2_distance(middle, (vec2){0, -1}), sqrt(2), 5 * MM);
            assert_true(middle.y > 0);
            length += vec2_distance(wall->a, wall->b);
        }
        assert_near(length, sqrt(2) * PI / 2, 5 * MM);
        scene_free(&room);
    }
}

#define WITH_MESH(vertices, indices)                                                       \
    "{'type': 'scene', 'spatialEntities': [\n{'triangleMesh_META': {'vertices': " vertices \
    ", 'indices': " indices "}}]}"

TEST(a_damaged_scan_is_refused_with_the_place) {
    assert_scan_refused(WITH_MESH("'AA*A'", "''"),
                        "line 2: \"spatialEntities[0].triangleMesh_META.vertices\" is not valid base64");
    assert_scan_refused(WITH_MESH("'AAAA'", "''"), "holds 3 bytes; expected a multiple of 12");
    assert_scan_refused(WITH_MESH("'AADAfwAAAAAAAAAA'", "''"), "not finite");
    assert_scan_refused(WITH_MESH("'AAAAAAAAAAAAAAAA'", "[0, 0, 1]"),
                        "index 1 in triangle 1, but there are only 1");
    assert_scan_refused(WITH_MESH("'AAAAAAAAAAAAAAAA'", "[0, 0]"), "three indices for each triangle");
    assert_scan_refused(WITH_MESH("''", "''"), "no floor");
    assert_scan_refused(
        "{'type': 'scene', 'spatialEntities': [{'locatable_META': {'position': {'x': null}}}]}",
        "position.x\" is null; expected a number");
    assert_scan_refused("{'type': 'scene', 'spatialEntities': [{'locatable_META': {'orientation': {}}}]}",
                        "not a rotation");
    assert_scan_refused("{'CoordinateSystem': 'Godot', 'Rooms': [{}]}", "expected \"Unity\" or \"Unreal\"");
    assert_scan_refused("{'CoordinateSystem': 'Unity', 'Rooms': []}", "holds no room");
    assert_scan_refused("{'CoordinateSystem': 'Unity', 'Rooms': [{'Anchors': [{}]}]}",
                        "\"Rooms[0].Anchors[0]\" needs \"Transform\"");
    assert_scan_refused("{'checkpoints': []}", "not a room scan in a known format");
    assert_scan_refused("[1]", "not a room scan in a known format");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_couch_whose_origin_is_its_seat_is_one_box_of_full_height),
        cmocka_unit_test(the_largest_room_is_taken_past_an_empty_one_unless_another_is_asked_for),
        cmocka_unit_test(a_room_mesh_gives_floors_with_a_pillar_and_a_step_but_no_riser),
        cmocka_unit_test(walls_in_any_order_give_the_outline_even_with_any_one_missing),
        cmocka_unit_test(a_missing_floor_lies_at_the_feet_of_the_walls),
        cmocka_unit_test(a_floor_keeps_its_rectangle_when_only_a_pillar_has_walls),
        cmocka_unit_test(unity_and_unreal_files_of_one_room_give_the_same_scene),
        cmocka_unit_test(roomplan_items_are_sized_around_their_centres),
        cmocka_unit_test(a_leaning_box_becomes_the_upright_one_around_it),
        cmocka_unit_test(furniture_that_is_only_a_plane_is_a_box_unless_its_volume_is_there_too),
        cmocka_unit_test(a_mesh_that_does_not_fit_its_room_is_never_used_in_silence),
        cmocka_unit_test(an_opening_or_an_open_door_is_a_hole_under_a_lintel_and_a_shut_door_is_not),
        cmocka_unit_test(each_storey_is_a_room_with_its_own_furniture),
        cmocka_unit_test(a_curved_wall_follows_its_arc_whichever_way_its_angles_run),
        cmocka_unit_test(a_damaged_scan_is_refused_with_the_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
