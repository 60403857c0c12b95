/* Apple's RoomPlan. Its frame is ours, and every item has a size around its origin. */
#include "common/base/text.h"
#include "common/import/scan_format.h"

static scanned_item read_item(json *json, const cJSON *source, surface_kind kind) {
    float m[16] = {0}; /* by columns */
    json_numbers(json, json_need(json, source, "transform"), m, 16);
    pose placed = {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
    return (scanned_item){.source = source, .kind = kind, .pose = placed};
}

static vec3 read_half_size(json *json, const cJSON *source) {
    return vec3_scale(geometry_vec3(json, json_need(json, source, "dimensions")), 0.5f);
}

static void read_surfaces(scan_reader *reader, const char *key, surface_kind kind) {
    json *json = reader->json;
    json_each(surface, json, json_find(json, json->root, key)) {
        scanned_item item = read_item(json, surface, kind);
        vec3 half = read_half_size(json, surface);
        const scanned_plane plane = {
            .outline = json_find(json, surface, "polygonCorners"),
            .dimensions = 3,
            .has_bounds = true,
            .low = {-half.x, -half.y},
            .high = {half.x, half.y},
        };
        scan_reader_add_plane(reader, &item, &plane);
    }
}

/* Swift writes a case of an enumeration as an object with one key. */
static void read_category(json *json, const cJSON *category, char label[SCENE_LABEL_SIZE]) {
    if (!category || !cJSON_IsObject(category)) {
        geometry_label(json, category, "other", label);
    } else {
        text_copy(label, SCENE_LABEL_SIZE, category->child ? category->child->string : "other");
    }
}

static bool recognises(json *json) {
    return json_find(json, json->root, "walls") && json_find(json, json->root, "objects");
}

static void read_room(scan_reader *reader, __attribute__((unused)) uint32_t index) {
    json *json = reader->json;
    read_surfaces(reader, "floors", SURFACE_FLOOR);
    read_surfaces(reader, "walls", SURFACE_WALL);
    json_each(object, json, json_find(json, json->root, "objects")) {
        scanned_item item = read_item(json, object, SURFACE_OTHER);
        read_category(json, json_find(json, object, "category"), item.label);
        vec3 half = read_half_size(json, object);
        scan_reader_add_volume(reader, &item, vec3_scale(half, -1), half);
    }
}

const scan_format roomplan_format = {.name = "RoomPlan", .recognises = recognises, .read_room = read_room};
