/* WebXR has no volumes: a piece of furniture comes as a mesh of its box, and its top as a plane as well. */
#include "client/platform/web/xr/room_parts.h"

#include <ctype.h>
#include <string.h>

#include "client/platform/headset/room_survey.h"
#include "common/base/memory.h"
#include "common/base/text.h"

#define TREMBLE 0.005f    /* metres, at a metre from a part's origin */
#define SAME_POINT 0.001f /* metres */

enum {
    MAX_PARTS = SCENE_MAX_WALLS + SCENE_MAX_BOXES,
    BOX_MAX_POINTS = 36, /* with a point of its own for every corner of every triangle */
};

static bool is_readable(const browser_part *part) {
    uint32_t most_points = part->index_count > 0 ? SCENE_MAX_VERTICES : SCENE_MAX_RING_POINTS;
    return part->point_count >= 3 && part->point_count <= most_points &&
           part->index_count / 3 <= SCENE_MAX_TRIANGLES;
}

room_parts room_parts_list(void) {
    uint32_t listed = browser_room_count();
    uint32_t count = listed < MAX_PARTS ? listed : MAX_PARTS;
    room_parts list = {.parts = memory_new(count, sizeof(browser_part)),
                       .indices = memory_new(count, sizeof(uint32_t))};
    for (uint32_t i = 0; i < count; i++) {
        browser_part *part = &list.parts[list.count];
        if (browser_room_locate(i, part) == POSE_TRACKED && is_readable(part)) {
            list.indices[list.count++] = i;
        }
    }
    list.is_whole = list.count == listed;
    return list;
}

void room_parts_free(room_parts *list) {
    free(list->parts);
    free(list->indices);
    *list = (room_parts){0};
}

static bool is_same_part(const browser_part *a, const browser_part *b) {
    return a->point_count == b->point_count && a->index_count == b->index_count &&
           vec3_distance(a->place.position, b->place.position) < TREMBLE &&
           vec3_distance(rigid_right(a->place), rigid_right(b->place)) < TREMBLE;
}

bool room_parts_match(const room_parts *a, const room_parts *b) {
    bool is_same = a->count == b->count;
    for (uint32_t i = 0; i < a->count && is_same; i++) {
        is_same = is_same_part(&a->parts[i], &b->parts[i]);
    }
    return is_same;
}

/* From WebXR's "wall art" to Meta's WALL_ART, so that a room reads the same however it came. */
static void translate_label(char label[SCENE_LABEL_SIZE]) {
    static const char *const renamed[][2] = {
        {"", "OTHER"},          {"WALL", "WALL_FACE"},      {"INVISIBLE_WALL", "WALL_FACE"},
        {"DOOR", "DOOR_FRAME"}, {"WINDOW", "WINDOW_FRAME"}, {"SHELF", "STORAGE"},
        {"DESK", "TABLE"}};
    for (char *letter = label; *letter; letter++) {
        *letter = isalnum((unsigned char)*letter) ? (char)toupper((unsigned char)*letter) : '_';
    }
    for (size_t i = 0; i < COUNT_OF(renamed); i++) {
        if (strcmp(label, renamed[i][0]) == 0) {
            text_copy(label, SCENE_LABEL_SIZE, renamed[i][1]);
        }
    }
}

static void find_bounds(const scene_mesh *shape, vec3 *low, vec3 *high) {
    *low = *high = shape->vertices[0];
    for (uint32_t i = 1; i < shape->vertex_count; i++) {
        *low = vec3_lowest(*low, shape->vertices[i]);
        *high = vec3_highest(*high, shape->vertices[i]);
    }
}

static bool is_at_corner(vec2 point, vec2 low, vec2 high) {
    return float_min(point.x - low.x, high.x - point.x) < SAME_POINT &&
           float_min(point.y - low.y, high.y - point.y) < SAME_POINT;
}

/* Meta gives the rectangle around a floor for its polygon, and then the walls make a better outline. */
static void add_plane(room_survey *survey, rigid place, const char *label, const scene_mesh *shape) {
    vec3 low;
    vec3 high;
    find_bounds(shape, &low, &high);
    surveyed_plane plane = {
        .kind = surface_kind_of(label), .label = label, .low = vec3_on_plan(low), .high = vec3_on_plan(high)};
    bool is_closed = vec3_distance(shape->vertices[0], shape->vertices[shape->vertex_count - 1]) < SAME_POINT;
    uint32_t count = shape->vertex_count - is_closed;
    vec2 *outline = memory_new(count, sizeof *outline);
    plane.has_bounds = count == RECTANGLE_CORNERS;
    for (uint32_t i = 0; i < count; i++) {
        outline[i] = vec3_on_plan(shape->vertices[i]);
        plane.has_bounds &= is_at_corner(outline[i], plane.low, plane.high);
    }
    plane.outline = outline;
    plane.outline_count = plane.has_bounds ? 0 : count;
    const rigid xy_to_xz = {.rotation = quat_about((vec3){1, 0, 0}, PI / 2)};
    room_survey_add_plane(survey, rigid_multiply(place, xy_to_xz), &plane);
    free(outline);
}

/* The room's own mesh does not always have its label. */
static void add_mesh(room_survey *survey, rigid place, const char *label, const scene_mesh *shape) {
    if (strcmp(label, "GLOBAL_MESH") == 0 || shape->vertex_count > BOX_MAX_POINTS) {
        room_survey_add_mesh(survey, place, shape);
        return;
    }
    vec3 low;
    vec3 high;
    find_bounds(shape, &low, &high);
    room_survey_add_volume(survey, place, label, low, high);
}

static void add_part(room_survey *survey, uint32_t index, const browser_part *part) {
    const scene_mesh shape = {
        .vertices = memory_new(part->point_count, sizeof(vec3)),
        .indices = memory_new(part->index_count, sizeof(uint32_t)),
        .vertex_count = part->point_count,
        .triangle_count = part->index_count / 3,
    };
    char label[SCENE_LABEL_SIZE] = "";
    browser_room_read(index, label, sizeof label, shape.vertices, shape.indices);
    translate_label(label);
    (part->index_count > 0 ? add_mesh : add_plane)(survey, part->place, label, &shape);
    free(shape.vertices);
    free(shape.indices);
}

scene room_parts_survey(const room_parts *list) {
    room_survey survey = {0};
    for (uint32_t i = 0; i < list->count; i++) {
        add_part(&survey, list->indices[i], &list->parts[i]);
    }
    return room_survey_finish(&survey);
}
