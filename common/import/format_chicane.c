/* Reads the project's own scene file. People type it, so an unknown key is a mistake and not an extension. */
#include "common/base/memory.h"
#include "common/import/scan_format.h"
#include "common/import/scene_file.h"

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The caller frees its points. */
static ring read_ring(json *json, const cJSON *list) {
    uint32_t count = json_count(json, list, SCENE_MAX_RING_POINTS);
    if (list && count < 3) {
        json_expected(json, list, "at least 3 corners, each [x, z]");
    }
    ring read = {.points = memory_new(count, sizeof(vec2))};
    json_each(item, json, list) {
        vec2 corner = geometry_vec2(json, item);
        geometry_check_reach(json, item, (vec3){corner.x, 0, corner.y});
        read.points[read.count++] = corner;
    }
    return read;
}

static float need_number(json *json, const cJSON *object, const char *key) {
    return (float)json_number(json, json_need(json, object, key), 0);
}

static void read_floor(json *json, const cJSON *floor, scene *scene) {
    json_check_keys(json, floor, KEYS("y", "outline", "holes"));
    ring outline = read_ring(json, json_need(json, floor, "outline"));
    scene_add_floor(scene, need_number(json, floor, "y"), outline.points, outline.count);
    free(outline.points);
    json_each(item, json, json_find(json, floor, "holes")) {
        ring hole = read_ring(json, item);
        scene_add_hole(&scene->floors[scene->floor_count - 1], hole.points, hole.count);
        free(hole.points);
    }
}

static scene_wall read_wall(json *json, const cJSON *item) {
    json_check_keys(json, item, KEYS("a", "b", "y0", "y1"));
    scene_wall wall;
    wall.a = geometry_vec2(json, json_need(json, item, "a"));
    wall.b = geometry_vec2(json, json_need(json, item, "b"));
    wall.y0 = need_number(json, item, "y0");
    wall.y1 = need_number(json, item, "y1");
    return wall;
}

static scene_box read_box(json *json, const cJSON *item) {
    json_check_keys(json, item, KEYS("label", "center", "half", "yaw"));
    scene_box box = {0};
    geometry_label(json, json_find(json, item, "label"), "OTHER", box.label);
    box.center = geometry_vec3(json, json_need(json, item, "center"));
    box.half = geometry_vec3(json, json_need(json, item, "half"));
    const cJSON *yaw = json_find(json, item, "yaw");
    box.yaw = (float)json_number(json, yaw, 0);
    if (fabsf(box.yaw) > 2 * PI + DEGREE) {
        json_expected(json, yaw, "radians, from -6.28 to 6.28 (90 degrees is 1.5708)");
    }
    return box;
}

void scene_file_read_keep_outs(json *json, const cJSON *list, scene *scene) {
    json_each(zone, json, list) {
        json_check_keys(json, zone, KEYS("label", "outline"));
        char label[SCENE_LABEL_SIZE];
        geometry_label(json, json_find(json, zone, "label"), SCENE_KEEP_OUT_LABEL, label);
        ring outline = read_ring(json, json_need(json, zone, "outline"));
        scene_add_keep_out(scene, label, outline.points, outline.count);
        free(outline.points);
    }
}

static void check_version(json *json) {
    const cJSON *version = json_need(json, json->root, "version");
    if (json_integer(json, version, 1, INT32_MAX, 1) > SCENE_FILE_VERSION) {
        json_expected(json, version, "%d at most: the file is from a newer Chicane, so update this one",
                      SCENE_FILE_VERSION);
    }
}

static bool recognises(json *json) {
    return scan_format_has_type(json, SCENE_FILE_TYPE);
}

static void read_room(scan_reader *reader, __attribute__((unused)) uint32_t index) {
    json *json = reader->json;
    scene *scene = &reader->scene;
    check_version(json);
    json_check_keys(
        json, json->root,
        KEYS("type", "version", "ceiling_y", "floors", "walls", "doors", "boxes", "keep_outs", "mesh"));
    const cJSON *ceiling = json_find(json, json->root, "ceiling_y");
    scene->has_ceiling = ceiling;
    scene->ceiling_y = (float)json_number(json, ceiling, 0);
    json_each(floor, json, json_need(json, json->root, "floors")) {
        read_floor(json, floor, scene);
    }
    json_each(wall, json, json_find(json, json->root, "walls")) {
        scene_add_wall(scene, read_wall(json, wall));
    }
    json_each(door, json, json_find(json, json->root, "doors")) {
        scene_add_door(scene, read_wall(json, door));
    }
    json_each(box, json, json_find(json, json->root, "boxes")) {
        scene_add_box(scene, read_box(json, box));
    }
    scene_file_read_keep_outs(json, json_find(json, json->root, "keep_outs"), scene);
    const cJSON *mesh = json_find(json, json->root, "mesh");
    json_check_keys(json, mesh, KEYS("vertices", "indices"));
    const cJSON *vertices = json_need(json, mesh, "vertices");
    geometry_add_mesh(json, vertices, json_need(json, mesh, "indices"), &POSE_IDENTITY, &scene->mesh);
}

const scan_format chicane_format = {
    .name = "Chicane", .is_typed = true, .recognises = recognises, .read_room = read_room};
