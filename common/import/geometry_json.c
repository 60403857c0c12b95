#include "common/import/geometry_json.h"

#include <sodium.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/scene/scene_check.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "base64 numbers are used as they are decoded");

vec2 geometry_vec2(json *json, const cJSON *list) {
    float numbers[2] = {0};
    json_numbers(json, list, numbers, 2);
    return (vec2){numbers[0], numbers[1]};
}

vec3 geometry_vec3(json *json, const cJSON *list) {
    float numbers[3] = {0};
    json_numbers(json, list, numbers, 3);
    return (vec3){numbers[0], numbers[1], numbers[2]};
}

void geometry_label(json *json, const cJSON *value, const char *fallback, char label[SCENE_LABEL_SIZE]) {
    text_copy(label, SCENE_LABEL_SIZE, json_text(json, value, fallback));
    if (!text_is_printable(label)) {
        json_fail(json, value, "holds a control character; use plain text");
    }
}

bool geometry_check_reach(json *json, const cJSON *value, vec3 point) {
    if (!scene_reaches(point)) {
        json_fail(json, value, "has a point that is not finite or is past the limit of %d m from the origin",
                  SCENE_MAX_REACH);
    }
    return !json->failed;
}

/* At most `max` whole items of `item_size` bytes. Takes both of base64's alphabets, padded or not, as
 * protobuf's JSON form allows. */
static void *decode_base64(json *json, const cJSON *value, size_t item_size, uint32_t max, uint32_t *count) {
    const char *text = value->valuestring;
    size_t length = strlen(text);
    while (length > 0 && strchr("= \r\n", text[length - 1])) {
        length--;
    }
    int variant = strpbrk(text, "-_") ? sodium_base64_VARIANT_URLSAFE_NO_PADDING
                                      : sodium_base64_VARIANT_ORIGINAL_NO_PADDING;
    size_t size = length / 4 * 3 + 2;
    uint8_t *bytes = memory_new(size, 1);
    if (sodium_base642bin(bytes, size, text, length, " \r\n", &size, NULL, variant) != 0) {
        json_fail(json, value, "is not valid base64; export the scan again");
    } else if (size % item_size != 0) {
        json_fail(json, value, "holds %zu bytes; expected a multiple of %zu", size, item_size);
    } else if (size / item_size > max) {
        json_fail(json, value, "has %zu items; the limit is %u", size / item_size, max);
    }
    *count = json->failed ? 0 : (uint32_t)(size / item_size);
    return bytes;
}

static float *read_coordinates(json *json, const cJSON *value, uint32_t dimensions, uint32_t max,
                               uint32_t *count) {
    if (cJSON_IsString(value)) {
        return decode_base64(json, value, dimensions * sizeof(float), max, count);
    }
    *count = json_count(json, value, max);
    float *coordinates = memory_new(*count, dimensions * sizeof(float));
    float *next = coordinates;
    json_each(point, json, value) {
        json_numbers(json, point, next, dimensions);
        next += dimensions;
    }
    return coordinates;
}

point_list geometry_points(json *json, const cJSON *value, uint32_t dimensions, const pose *pose,
                           uint32_t max) {
    uint32_t count = 0;
    float *coordinates = read_coordinates(json, value, dimensions, max, &count);
    vec3 *points = memory_new(count, sizeof *points);
    for (size_t i = 0; i < count && !json->failed; i++) {
        const float *local = coordinates + i * dimensions;
        points[i] = pose_point(pose, (vec3){local[0], local[1], dimensions == 3 ? local[2] : 0});
        geometry_check_reach(json, value, points[i]);
    }
    free(coordinates);
    return (point_list){points, json->failed ? 0 : count};
}

static uint32_t *read_listed_triangles(json *json, const cJSON *list, uint32_t *triangle_count) {
    uint32_t count = json_count(json, list, 3 * SCENE_MAX_TRIANGLES);
    if (count % 3 != 0) {
        json_expected(json, list, "three indices for each triangle");
    }
    uint32_t *indices = memory_new(count, sizeof *indices);
    uint32_t *next = indices;
    json_each(index, json, list) {
        *next++ = (uint32_t)json_integer(json, index, 0, UINT32_MAX, 0);
    }
    *triangle_count = count / 3;
    return indices;
}

uint32_t *geometry_triangles(json *json, const cJSON *value, uint32_t vertex_count,
                             uint32_t *triangle_count) {
    uint32_t count = 0;
    uint32_t *indices = cJSON_IsString(value)
                            ? decode_base64(json, value, 3 * sizeof *indices, SCENE_MAX_TRIANGLES, &count)
                            : read_listed_triangles(json, value, &count);
    for (uint32_t i = 0; i < 3 * count && !json->failed; i++) {
        if (indices[i] >= vertex_count) {
            json_fail(json, value, "has the index %u in triangle %u, but there are only %u vertices",
                      indices[i], i / 3 + 1, vertex_count);
        }
    }
    *triangle_count = json->failed ? 0 : count;
    return indices;
}

void geometry_add_mesh(json *json, const cJSON *vertices, const cJSON *indices, const pose *pose,
                       scene_mesh *mesh) {
    point_list added = geometry_points(json, vertices, 3, pose, SCENE_MAX_VERTICES);
    uint32_t count = 0;
    uint32_t *triangles = geometry_triangles(json, indices, added.count, &count);
    if (count > 0) {
        mesh->vertices = memory_resize(mesh->vertices, mesh->vertex_count + added.count, sizeof(vec3));
        memcpy(mesh->vertices + mesh->vertex_count, added.points, added.count * sizeof(vec3));
        mesh->indices = memory_resize(mesh->indices, mesh->triangle_count + count, 3 * sizeof(uint32_t));
        uint32_t *next = mesh->indices + 3 * (size_t)mesh->triangle_count;
        size_t second = pose_mirrors(pose) ? 2 : 1;
        for (size_t i = 0; i < count; i++) {
            *next++ = mesh->vertex_count + triangles[3 * i];
            *next++ = mesh->vertex_count + triangles[3 * i + second];
            *next++ = mesh->vertex_count + triangles[3 * i + 3 - second];
        }
        mesh->vertex_count += added.count;
        mesh->triangle_count += count;
    }
    free(triangles);
    free(added.points);
}
