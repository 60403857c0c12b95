#include "server/games/race/scene/prepared_scene.h"

#include <string.h>

#include "common/track/gauge.h"
#include "server/games/race/road/turning.h"
#include "server/games/race/scene/lanes.h"

#define BORDER 0.1f
#define MAX_VOLUME 12000.0f /* cubic metres, of the box around the floors */
#define BULKY_VOLUME (MAX_VOLUME / 10)
#define BULKY_SURFACE 5000.0f /* square metres */

static bounds building_space(const scene *scene) {
    vec2 low;
    vec2 high;
    scene_plan_bounds(scene, &low, &high);
    float bottom = scene_lowest_floor_y(scene);
    float top = bottom;
    for (uint32_t i = 0; i < scene->floor_count; i++) {
        top = float_max(top, scene->floors[i].y + MAX_BUILD_HEIGHT);
    }
    top = scene->has_ceiling ? float_clamp(scene->ceiling_y, bottom, top) : top;
    return (bounds){{low.x - BORDER, bottom - BORDER, low.y - BORDER},
                    {high.x + BORDER, top, high.y + BORDER}};
}

static float volume_of(bounds box) {
    vec3 size = vec3_sub(box.high, box.low);
    return float_max(size.x, 1.0f) * float_max(size.y, 1.0f) * float_max(size.z, 1.0f);
}

static float perimeter_of(const ring *ring) {
    float length = 0.0f;
    for (uint32_t i = 0; i < ring->count; i++) {
        length += vec2_distance(ring->points[i], ring->points[(i + 1) % ring->count]);
    }
    return length;
}

/* Of all that becomes an upright surface. */
static float outline_length(const scene *scene) {
    float length = 0.0f;
    for (uint32_t i = 0; i < scene->wall_count; i++) {
        length += vec2_distance(scene->walls[i].a, scene->walls[i].b);
    }
    for (uint32_t i = 0; i < scene->keep_out_count; i++) {
        length += perimeter_of(&scene->keep_outs[i].outline);
    }
    for (uint32_t i = 0; i < scene->floor_count; i++) {
        for (uint32_t j = 0; j <= scene->floors[i].hole_count; j++) {
            length += perimeter_of(scene_floor_ring(&scene->floors[i], j));
        }
    }
    return length;
}

/* Errs on the large side, since a sliver is cut into as many pieces as a whole triangle of its length. */
static float rough_surface(const scene *scene, float height) {
    float area = height * outline_length(scene);
    for (uint32_t i = 0; i < scene->box_count; i++) {
        area += 8 * vec3_dot(scene->boxes[i].half, scene->boxes[i].half);
    }
    const scene_mesh *mesh = &scene->mesh;
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++) {
        vec3 edge = vec3_sub(mesh->vertices[mesh->indices[i]], mesh->vertices[mesh->indices[i - i % 3]]);
        area += vec3_dot(edge, edge) / 4;
    }
    return area;
}

bool prepared_scene_is_bulky(const scene *scene) {
    if (scene->floor_count == 0) {
        return false;
    }
    bounds box = building_space(scene);
    return volume_of(box) > BULKY_VOLUME || rough_surface(scene, box.high.y - box.low.y) > BULKY_SURFACE;
}

bool prepared_scene_build(prepared_scene *prepared, const scene *scene, reason *why) {
    memset(prepared, 0, sizeof *prepared);
    prepared->scene = scene;
    if (scene->floor_count == 0) {
        return refuse(why, "the scene has no floor to build a track on; scan the room again");
    }
    bounds box = building_space(scene);
    vec3 size = vec3_sub(box.high, box.low);
    if (!(volume_of(box) <= MAX_VOLUME)) {
        return refuse(why,
                      "the scene spans %.0f by %.0f m and %.1f m of height; tracks are planned in at most "
                      "%.0f cubic metres, so scan a smaller area",
                      (double)size.x, (double)size.z, (double)size.y, (double)MAX_VOLUME);
    }
    prepared->ground = height_map_build(scene, vec3_on_plan(box.low), vec3_on_plan(box.high));
    if (!solids_build(&prepared->solids, scene, &prepared->ground, box, why)) {
        return false;
    }
    turning_prepare();
    prepared->field = field_build(&prepared->solids);
    prepared->narrows =
        narrows_find(scene, &prepared->ground, &prepared->field, gauge_scale(GAUGE_BROAD) * LANE_WIDEST);
    return true;
}

void prepared_scene_free(prepared_scene *prepared) {
    height_map_free(&prepared->ground);
    solids_free(&prepared->solids);
    field_free(&prepared->field);
    narrows_free(&prepared->narrows);
}
