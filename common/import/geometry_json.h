/* The geometric values that the formats share. As in json.h, a mistake sticks and NULL is an absent value. */
#pragma once

#include "common/import/surfaces.h"
#include "common/json/json.h"

/* [x, y] and [x, y, z]; zero when absent. */
vec2 geometry_vec2(json *json, const cJSON *list);
vec3 geometry_vec3(json *json, const cJSON *list);

/* Text, cut to fit. */
void geometry_label(json *json, const cJSON *value, const char *fallback, char label[SCENE_LABEL_SIZE]);

/* Whether the point is within a scene's reach; if not, that is a mistake at `value`. */
bool geometry_check_reach(json *json, const cJSON *value, vec3 point);

/* Local points of 2 or 3 `dimensions`, placed by `pose`. They come as a list of lists, or as little-endian
 * float32 in base64. The caller frees them. Empty after a mistake. */
point_list geometry_points(json *json, const cJSON *value, uint32_t dimensions, const pose *pose,
                           uint32_t max);

/* Triangles over `vertex_count` vertices, as one flat list or as little-endian uint32 in base64. The caller
 * frees them. None after a mistake. */
uint32_t *geometry_triangles(json *json, const cJSON *value, uint32_t vertex_count, uint32_t *triangle_count);

/* Adds to `mesh`. A pose that mirrors also reverses the winding, so that faces keep facing free space. */
void geometry_add_mesh(json *json, const cJSON *vertices, const cJSON *indices, const pose *pose,
                       scene_mesh *mesh);
