/* MRUK before it took OpenXR's frame: rooms of anchors, in Unity's or Unreal's. Both are left-handed.
 *
 * Unreal's values are Unity's with the axes renamed and in centimetres, differently for each kind of value.
 * So an engine is a few fixed poses that lead back to Unity's frame, and one mirror leads from there to ours.
 *
 * Anchors are recognised by their labels. `RoomLayout` adds nothing to them, and is not read. */
#include "common/import/scan_format.h"

#define CM 0.01f

typedef struct {
    pose translation, plane, volume, mesh; /* each to the Unity value */
    float extra_yaw_degrees;
} engine;

static const char *const engine_names[] = {"Unity", "Unreal", NULL};

static const engine engines[] = {
    {
        .translation = {.x = {1, 0, 0}, .y = {0, 1, 0}, .z = {0, 0, 1}},
        .plane = {.x = {1, 0, 0}, .y = {0, 1, 0}},
        .volume = {.x = {1, 0, 0}, .y = {0, 1, 0}, .z = {0, 0, 1}},
        .mesh = {.x = {1, 0, 0}, .y = {0, 1, 0}, .z = {0, 0, 1}},
    },
    {
        .translation = {.x = {0, 0, CM}, .y = {CM, 0, 0}, .z = {0, CM, 0}},
        .plane = {.x = {-CM, 0, 0}, .y = {0, CM, 0}},
        .volume = {.x = {0, 0, -CM}, .y = {CM, 0, 0}, .z = {0, CM, 0}},
        /* The anchor's own axes, after its extra half turn. Alone of its values, it is in metres. */
        .mesh = {.x = {0, 0, -1}, .y = {-1, 0, 0}, .z = {0, 1, 0}},
        .extra_yaw_degrees = 180,
    },
};

static const pose unity_to_world = {.x = {1, 0, 0}, .y = {0, 1, 0}, .z = {0, 0, -1}};

/* (cos, sin) */
static vec2 turn_of(float degrees) {
    return (vec2){cosf(degrees * DEGREE), sinf(degrees * DEGREE)};
}

/* Unity turns about z, then x, then y. */
static pose rotation_of(vec3 degrees) {
    vec2 x = turn_of(degrees.x);
    vec2 y = turn_of(degrees.y);
    vec2 z = turn_of(degrees.z);
    pose about_x = {.x = {1, 0, 0}, .y = {0, x.x, x.y}, .z = {0, -x.y, x.x}};
    pose about_y = {.x = {y.x, 0, -y.y}, .y = {0, 1, 0}, .z = {y.y, 0, y.x}};
    pose about_z = {.x = {z.x, z.y, 0}, .y = {-z.y, z.x, 0}, .z = {0, 0, 1}};
    return pose_compose(about_y, pose_compose(about_x, about_z));
}

/* The factors are along the engine's axes, which `translation` renames; its unit does not apply to them. */
static pose read_scale(json *json, const engine *engine, const cJSON *list) {
    float factors[3] = {1, 1, 1};
    json_numbers(json, list, factors, 3);
    vec3 renamed = pose_direction(&engine->translation, (vec3){factors[0], factors[1], factors[2]});
    vec3 scale = vec3_scale(renamed, 1 / vec3_length(engine->translation.x));
    return (pose){.x = {scale.x, 0, 0}, .y = {0, scale.y, 0}, .z = {0, 0, scale.z}};
}

/* From the anchor's frame in Unity's terms to the world. */
static pose read_transform(json *json, const engine *engine, const cJSON *transform) {
    vec3 degrees = geometry_vec3(json, json_need(json, transform, "Rotation"));
    degrees.y -= engine->extra_yaw_degrees;
    pose placed =
        pose_compose(rotation_of(degrees), read_scale(json, engine, json_find(json, transform, "Scale")));
    placed.origin =
        pose_point(&engine->translation, geometry_vec3(json, json_need(json, transform, "Translation")));
    return pose_compose(unity_to_world, placed);
}

static void read_plane(scan_reader *reader, const engine *engine, scanned_item item) {
    json *json = reader->json;
    item.pose = pose_compose(item.pose, engine->plane);
    const cJSON *bounds = json_find(json, item.source, "PlaneBounds");
    scanned_plane plane = {
        .outline = json_find(json, item.source, "PlaneBoundary2D"), .dimensions = 2, .has_bounds = bounds};
    plane.low = geometry_vec2(json, json_need(json, bounds, "Min"));
    plane.high = geometry_vec2(json, json_need(json, bounds, "Max"));
    scan_reader_add_plane(reader, &item, &plane);
}

static void read_anchor(scan_reader *reader, const engine *engine, const cJSON *anchor) {
    json *json = reader->json;
    scanned_item item =
        scan_reader_labelled_item(reader, anchor, json_find(json, anchor, "SemanticClassifications"));
    item.pose = read_transform(json, engine, json_need(json, anchor, "Transform"));
    const cJSON *volume = json_find(json, anchor, "VolumeBounds");
    if (!volume || item.kind != SURFACE_FURNITURE) {
        read_plane(reader, engine, item);
    }
    if (volume) {
        vec3 low = pose_point(&engine->volume, geometry_vec3(json, json_need(json, volume, "Min")));
        vec3 high = pose_point(&engine->volume, geometry_vec3(json, json_need(json, volume, "Max")));
        scan_reader_add_volume(reader, &item, low, high);
    }
    const cJSON *mesh = json_find(json, anchor, "GlobalMesh");
    if (mesh && reader->wants_mesh) {
        pose placed = pose_compose(item.pose, engine->mesh);
        geometry_add_mesh(json, json_find(json, mesh, "Positions"), json_find(json, mesh, "Indices"), &placed,
                          &reader->scene.mesh);
    }
}

static bool recognises(json *json) {
    return json_find(json, json->root, "CoordinateSystem");
}

static uint32_t count_rooms(json *json) {
    return json_count(json, json_need(json, json->root, "Rooms"), UINT32_MAX);
}

static void read_room(scan_reader *reader, uint32_t index) {
    json *json = reader->json;
    const engine *engine =
        &engines[json_choice(json, json_find(json, json->root, "CoordinateSystem"), engine_names, 0)];
    const cJSON *room = cJSON_GetArrayItem(json_find(json, json->root, "Rooms"), (int)index);
    geometry_label(json, json_find(json, room, "RoomLabel"), "", reader->name);
    json_each(anchor, json, json_find(json, room, "Anchors")) {
        read_anchor(reader, engine, anchor);
    }
}

const scan_format older_mruk_format = {
    .name = "older MRUK", .recognises = recognises, .count_rooms = count_rooms, .read_room = read_room};
