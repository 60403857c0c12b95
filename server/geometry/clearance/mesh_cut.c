#include "server/geometry/clearance/mesh_cut.h"

#include "server/geometry/clearance/shadow.h"
#include "server/geometry/scan_noise.h"
#include "server/geometry/triangulation/arrangement.h"

#define STEP_BLUR 0.10f /* a scan rounds off a step, and puts its riser this far out on the lower floor */

typedef struct {
    const scene *scene;
    clearance_band band;
    float lowest_floor, highest_floor;
    uint32_t ring_points;
    shadow shadow;
} cutter;

/* The height that the band is measured from: of the floor under a point, or of a step up from it close by. */
static float floor_near(cutter *cutter, vec2 point) {
    const scene *scene = cutter->scene;
    float under = NAN;
    scene_floor_at(scene, point, &under);
    float found = under;
    for (uint32_t i = 0; i < scene->floor_count; i++) {
        const scene_floor *floor = &scene->floors[i];
        if (floor->y <= found || floor->y > under + cutter->band.max_step) {
            continue;
        }
        found = scene_floor_edge_distance(floor, point) < STEP_BLUR ? floor->y : found;
    }
    cutter->shadow.work += cutter->ring_points;
    return found;
}

/* Keeps what is above `y`, or with a sign of -1 below it. Returns how many corners that has. */
static int clip(const vec3 *corners, int count, float y, float sign, vec3 *kept) {
    int kept_count = 0;
    for (int i = 0, before = count - 1; i < count; before = i++) {
        vec3 from = corners[before];
        vec3 to = corners[i];
        if ((sign * from.y > sign * y) != (sign * to.y > sign * y) && kept_count < SHADOW_MAX_CORNERS) {
            kept[kept_count++] = vec3_lerp(from, to, (y - from.y) / (to.y - from.y));
        }
        if (sign * to.y > sign * y && kept_count < SHADOW_MAX_CORNERS) {
            kept[kept_count++] = to;
        }
    }
    return kept_count;
}

static void cut_triangle(cutter *cutter, const vec3 corners[3]) {
    clearance_band band = cutter->band;
    float bottom = float_min(corners[0].y, float_min(corners[1].y, corners[2].y));
    float top = float_max(corners[0].y, float_max(corners[1].y, corners[2].y));
    if (top <= cutter->lowest_floor + band.low || bottom >= cutter->highest_floor + band.high) {
        return;
    }
    float floor = cutter->lowest_floor;
    bool floor_matters =
        bottom <= cutter->highest_floor + band.low || top >= cutter->lowest_floor + band.high;
    for (int i = 0; floor_matters && cutter->lowest_floor < cutter->highest_floor && i < 3; i++) {
        floor = fmaxf(floor, floor_near(cutter, vec3_on_plan(corners[i])));
    }
    vec3 above[SHADOW_MAX_CORNERS];
    vec3 within[SHADOW_MAX_CORNERS];
    int count = clip(corners, 3, floor + band.low, 1.0f, above);
    count = clip(above, count, floor + band.high, -1.0f, within);
    vec2 on_plan[SHADOW_MAX_CORNERS];
    for (int i = 0; i < count; i++) {
        on_plan[i] = vec3_on_plan(within[i]);
    }
    if (count > 0) {
        shadow_draw(&cutter->shadow, on_plan, count);
    }
}

bool mesh_cut(const scene *scene, clearance_band band, segment_tag tag, segment_soup *soup, reason *why) {
    const scene_mesh *mesh = &scene->mesh;
    if (mesh->triangle_count == 0) {
        return true;
    }
    band.low = float_max(band.low, SCAN_SURFACE_NOISE);
    cutter cutter = {scene, band, scene_lowest_floor_y(scene), -INFINITY, .shadow = shadow_new(scene)};
    for (uint32_t i = 0; i < scene->floor_count; i++) {
        const scene_floor *floor = &scene->floors[i];
        cutter.highest_floor = float_max(cutter.highest_floor, floor->y);
        cutter.ring_points += scene_floor_corner_count(floor);
    }
    for (size_t i = 0; i < mesh->triangle_count && cutter.shadow.work <= ARRANGEMENT_MAX_WORK; i++) {
        const uint32_t *at = mesh->indices + 3 * i;
        cut_triangle(&cutter, (vec3[]){mesh->vertices[at[0]], mesh->vertices[at[1]], mesh->vertices[at[2]]});
    }
    shadow_trace(&cutter.shadow, tag, ARRANGEMENT_MAX_VERTICES, soup);
    shadow_free(&cutter.shadow);
    return (cutter.shadow.work <= ARRANGEMENT_MAX_WORK && soup->count <= ARRANGEMENT_MAX_VERTICES) ||
           refuse(why, "the mesh has too much surface to map; scan the room again, or remove the mesh");
}
