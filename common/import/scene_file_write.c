#include <sodium.h>

#include "common/base/memory.h"
#include "common/import/scene_file.h"
#include "common/json/json_write.h"

static cJSON *new_ring(const ring *ring) {
    cJSON *list = cJSON_CreateArray();
    for (uint32_t i = 0; i < ring->count; i++) {
        cJSON_AddItemToArray(list, json_new_vec2(ring->points[i]));
    }
    return list;
}

static void describe_floor(const scene_floor *floor, cJSON *object) {
    json_add_number(object, "y", floor->y);
    cJSON_AddItemToObject(object, "outline", new_ring(&floor->outline));
    cJSON *holes = cJSON_AddArrayToObject(object, "holes");
    for (uint32_t i = 0; i < floor->hole_count; i++) {
        cJSON_AddItemToArray(holes, new_ring(&floor->holes[i]));
    }
}

static void describe_wall(const scene_wall *wall, cJSON *object) {
    json_add_vec2(object, "a", wall->a);
    json_add_vec2(object, "b", wall->b);
    json_add_number(object, "y0", wall->y0);
    json_add_number(object, "y1", wall->y1);
}

static void describe_box(const scene_box *box, cJSON *object) {
    cJSON_AddStringToObject(object, "label", box->label);
    json_add_vec3(object, "center", box->center);
    json_add_vec3(object, "half", box->half);
    json_add_number(object, "yaw", fmodf(box->yaw, 2 * PI));
}

void scene_file_describe(const scene *scene, cJSON *object) {
    cJSON_AddItemToObject(object, "ceiling_y",
                          scene->has_ceiling ? json_new_number(scene->ceiling_y) : cJSON_CreateNull());
    cJSON *floors = cJSON_AddArrayToObject(object, "floors");
    for (uint32_t i = 0; i < scene->floor_count; i++) {
        describe_floor(&scene->floors[i], json_append_object(floors));
    }
    cJSON *walls = cJSON_AddArrayToObject(object, "walls");
    for (uint32_t i = 0; i < scene->wall_count; i++) {
        describe_wall(&scene->walls[i], json_append_object(walls));
    }
    cJSON *doors = cJSON_AddArrayToObject(object, "doors");
    for (uint32_t i = 0; i < scene->door_count; i++) {
        describe_wall(&scene->doors[i], json_append_object(doors));
    }
    cJSON *boxes = cJSON_AddArrayToObject(object, "boxes");
    for (uint32_t i = 0; i < scene->box_count; i++) {
        describe_box(&scene->boxes[i], json_append_object(boxes));
    }
    cJSON *zones = cJSON_AddArrayToObject(object, "keep_outs");
    for (uint32_t i = 0; i < scene->keep_out_count; i++) {
        cJSON *zone = json_append_object(zones);
        cJSON_AddStringToObject(zone, "label", scene->keep_outs[i].label);
        cJSON_AddItemToObject(zone, "outline", new_ring(&scene->keep_outs[i].outline));
    }
}

static void add_base64(cJSON *object, const char *key, const void *data, size_t size) {
    size_t text_size = sodium_base64_encoded_len(size, sodium_base64_VARIANT_ORIGINAL);
    char *text = memory_new(text_size, 1);
    cJSON_AddStringToObject(object, key,
                            sodium_bin2base64(text, text_size, data, size, sodium_base64_VARIANT_ORIGINAL));
    free(text);
}

void scene_file_write(const scene *scene, buffer *text) {
    cJSON *file = cJSON_CreateObject();
    cJSON_AddStringToObject(file, "type", SCENE_FILE_TYPE);
    json_add_number(file, "version", SCENE_FILE_VERSION);
    scene_file_describe(scene, file);
    const scene_mesh *mesh = &scene->mesh;
    if (mesh->triangle_count > 0) {
        cJSON *object = cJSON_AddObjectToObject(file, "mesh");
        add_base64(object, "vertices", mesh->vertices, mesh->vertex_count * sizeof(vec3));
        add_base64(object, "indices", mesh->indices, mesh->triangle_count * (3 * sizeof(uint32_t)));
    }
    json_write(file, text);
}
