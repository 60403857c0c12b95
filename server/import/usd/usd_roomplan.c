#include "server/import/usd/usd_roomplan.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "common/base/memory.h"
#include "common/import/floor_tracer.h"
#include "common/json/json_write.h"
#include "common/scene/scene_check.h"

#define THICKEST_WALL 0.35f /* a shape that is any deeper is curved */
#define STOREY_GAP 1.8f
#define BELOW_FLOOR 0.5f
#define TOP_FACE 0.02f

enum { MOST_STOREYS = 64 };

typedef struct {
    cJSON *document;
    float storeys[MOST_STOREYS]; /* the lowest foot of a wall in each, in any order */
    int storey_count;
} writer;

typedef struct {
    vec3 low, high;
} bounds;

/* "Door(Isopen: True)" and "Door0" are both "door"; "WasherDryer1" is "washerDryer", as in the JSON. */
static void kind_of(const usd_shape *shape, char kind[USD_NAME_SIZE]) {
    const char *name = shape->category[0] ? shape->category : shape->name;
    size_t length = 0;
    for (; isalpha((uint8_t)name[length]); length++) {
        kind[length] = (char)(length == 0 ? tolower((uint8_t)name[0]) : name[length]);
    }
    kind[length] = '\0';
}

static bool is_kind(const usd_shape *shape, const char *wanted) {
    char kind[USD_NAME_SIZE];
    kind_of(shape, kind);
    return strcasecmp(kind, wanted) == 0;
}

/* By a wall with its category, or a name such as Wall0. */
bool usd_is_roomplan(const usd_stage *stage) {
    for (uint32_t i = 0; i < stage->count; i++) {
        const usd_shape *shape = &stage->shapes[i];
        bool is_numbered = strlen(shape->name) > 4 && isdigit((uint8_t)shape->name[4]);
        if (is_kind(shape, "wall") && (shape->category[0] || is_numbered)) {
            return true;
        }
    }
    return false;
}

static bounds bounds_of(const scene_mesh *mesh, const pose *pose) {
    bounds box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        vec3 p = pose_point(pose, mesh->vertices[i]);
        box.low = (vec3){float_min(box.low.x, p.x), float_min(box.low.y, p.y), float_min(box.low.z, p.z)};
        box.high = (vec3){float_max(box.high.x, p.x), float_max(box.high.y, p.y), float_max(box.high.z, p.z)};
    }
    return box;
}

static void find_storeys(const usd_stage *stage, writer *writer) {
    for (uint32_t i = 0; i < stage->count; i++) {
        bounds box = bounds_of(&stage->shapes[i].mesh, &stage->shapes[i].pose);
        if (!is_kind(&stage->shapes[i], "wall") || box.high.y - box.low.y < STOREY_GAP) {
            continue;
        }
        int storey = 0;
        while (storey < writer->storey_count && fabsf(writer->storeys[storey] - box.low.y) > STOREY_GAP) {
            storey++;
        }
        if (storey < writer->storey_count) {
            writer->storeys[storey] = float_min(writer->storeys[storey], box.low.y);
        } else if (storey < MOST_STOREYS) {
            writer->storeys[writer->storey_count++] = box.low.y;
        }
    }
}

static int storey_at(const writer *writer, float foot) {
    int below = 0;
    for (int i = 0; i < writer->storey_count; i++) {
        below += writer->storeys[i] < foot + BELOW_FLOOR;
    }
    return int_max(below - 1, 0);
}

static cJSON *add_item(const writer *writer, const char *list, const pose *pose, vec3 size, float foot) {
    const float matrix[] = {
        pose->x.x, pose->x.y, pose->x.z, 0, pose->y.x,      pose->y.y,      pose->y.z,      0,
        pose->z.x, pose->z.y, pose->z.z, 0, pose->origin.x, pose->origin.y, pose->origin.z, 1};
    cJSON *item = json_append_object(cJSON_GetObjectItem(writer->document, list));
    cJSON_AddItemToObject(item, "transform", cJSON_CreateFloatArray(matrix, COUNT_OF(matrix)));
    json_add_vec3(item, "dimensions", size);
    json_add_number(item, "story", storey_at(writer, foot));
    return item;
}

/* The shape's scale moves from its axes to its size. A surface is the plane through its own origin, or the
 * face that is nearest to that. */
static cJSON *add_box(const writer *writer, const char *list, const usd_shape *shape) {
    bounds box = bounds_of(&shape->mesh, &POSE_IDENTITY);
    vec3 middle = vec3_lerp(box.low, box.high, 0.5f);
    middle.z = strcmp(list, "objects") == 0 ? middle.z : float_clamp(0, box.low.z, box.high.z);
    const pose *own = &shape->pose;
    vec3 size = vec3_sub(box.high, box.low);
    size = (vec3){size.x * vec3_length(own->x), size.y * vec3_length(own->y), size.z * vec3_length(own->z)};
    pose placed = {vec3_unit(own->x), vec3_unit(own->y), vec3_unit(own->z), pose_point(own, middle)};
    return add_item(writer, list, &placed, size, bounds_of(&shape->mesh, own).low.y);
}

static void corners_of(const usd_shape *shape, uint32_t triangle, vec3 corners[3]) {
    for (uint32_t i = 0; i < 3; i++) {
        corners[i] = pose_point(&shape->pose, shape->mesh.vertices[shape->mesh.indices[3 * triangle + i]]);
    }
}

/* Each upright face becomes a wall. Of its two triangles, the one with a level edge at the bottom is taken.
 */
static void add_curved_wall(const writer *writer, const usd_shape *shape) {
    float foot = bounds_of(&shape->mesh, &shape->pose).low.y;
    for (uint32_t i = 0; i < 3 * shape->mesh.triangle_count && i < 3 * SCENE_MAX_WALLS; i++) {
        vec3 corners[3];
        corners_of(shape, i / 3, corners);
        vec3 a = corners[i % 3], b = corners[(i + 1) % 3];
        float height = corners[(i + 2) % 3].y - a.y;
        if (fabsf(a.y - b.y) < TOP_FACE && height > TOP_FACE) {
            pose placed = {.x = vec3_unit(vec3_sub(b, a)),
                           .y = VEC3_UP,
                           .origin = vec3_add_scaled(vec3_lerp(a, b, 0.5f), height / 2, VEC3_UP)};
            add_item(writer, "walls", &placed, (vec3){vec3_distance(a, b), height, 0}, foot);
        }
    }
}

/* A floor is a slab, whose upper face is traced. One with no thickness may have a face to either side. */
static void trace_top(const usd_shape *shape, float top, float facing, scene *floors) {
    floor_tracer tracer = {0};
    for (uint32_t i = 0; i < shape->mesh.triangle_count; i++) {
        vec3 c[3];
        corners_of(shape, i, c);
        bool is_top = facing * vec3_cross(vec3_sub(c[1], c[0]), vec3_sub(c[2], c[0])).y > 0;
        for (int j = 0; j < 3; j++) {
            is_top &= scene_reaches(c[j]) && c[j].y > top - TOP_FACE;
        }
        if (is_top) {
            floor_tracer_add_face(&tracer, c, 1);
        }
    }
    floor_tracer_finish(&tracer, floors);
}

static void add_floor(const writer *writer, const usd_shape *shape) {
    float top = bounds_of(&shape->mesh, &shape->pose).high.y;
    scene traced = {0};
    trace_top(shape, top, 1, &traced);
    if (traced.floor_count == 0) {
        trace_top(shape, top, -1, &traced);
    }
    const pose lying = {.x = {1, 0, 0}, .y = {0, 0, 1}, .z = {0, -1, 0}, .origin = {0, top, 0}};
    for (uint32_t i = 0; i < traced.floor_count; i++) {
        const ring *outline = &traced.floors[i].outline;
        cJSON *corners =
            cJSON_AddArrayToObject(add_item(writer, "floors", &lying, (vec3){0}, top), "polygonCorners");
        for (uint32_t j = 0; j < outline->count; j++) {
            cJSON_AddItemToArray(corners,
                                 json_new_vec3((vec3){outline->points[j].x, outline->points[j].y, 0}));
        }
    }
    scene_free(&traced);
}

static bool is_curved(const usd_shape *shape) {
    bounds box = bounds_of(&shape->mesh, &POSE_IDENTITY);
    return (box.high.z - box.low.z) * vec3_length(shape->pose.z) > THICKEST_WALL;
}

static void add_shape(const writer *writer, const usd_shape *shape) {
    char kind[USD_NAME_SIZE];
    kind_of(shape, kind);
    if (is_kind(shape, "floor")) {
        add_floor(writer, shape);
    } else if (is_kind(shape, "wall") && is_curved(shape)) {
        add_curved_wall(writer, shape);
    } else if (is_kind(shape, "wall")) {
        add_box(writer, "walls", shape);
    } else if (is_kind(shape, "opening") || is_kind(shape, "door")) {
        bool is_open = is_kind(shape, "opening") || strcasestr(shape->category, "true");
        add_box(writer, is_open ? "openings" : "doors", shape);
    } else if (!is_kind(shape, "window") && !is_kind(shape, "ceiling")) {
        cJSON_AddStringToObject(add_box(writer, "objects", shape), "category", kind[0] ? kind : "other");
    }
}

void usd_write_roomplan(const usd_stage *stage, buffer *text) {
    writer writer = {.document = cJSON_CreateObject()};
    const char *const lists[] = {"floors", "walls", "openings", "doors", "objects"};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        cJSON_AddArrayToObject(writer.document, lists[i]);
    }
    find_storeys(stage, &writer);
    for (uint32_t i = 0; i < stage->count; i++) {
        add_shape(&writer, &stage->shapes[i]);
    }
    json_write(writer.document, text);
}

scene_mesh usd_merge_shapes(const usd_stage *stage) {
    scene_mesh all = {0};
    for (const usd_shape *shape = stage->shapes; shape < stage->shapes + stage->count; shape++) {
        const scene_mesh *own = &shape->mesh;
        all.vertices = memory_resize(all.vertices, all.vertex_count + own->vertex_count, sizeof(vec3));
        all.indices =
            memory_resize(all.indices, all.triangle_count + own->triangle_count, 3 * sizeof(uint32_t));
        for (uint32_t i = 0; i < 3 * own->triangle_count; i++) {
            all.indices[3 * all.triangle_count + i] = all.vertex_count + own->indices[i];
        }
        for (uint32_t i = 0; i < own->vertex_count; i++) {
            all.vertices[all.vertex_count + i] = pose_point(&shape->pose, own->vertices[i]);
        }
        all.vertex_count += own->vertex_count;
        all.triangle_count += own->triangle_count;
    }
    return all;
}
