/* The points of a small lattice are tried in order of cost: how far each is, and how cramped. */
#include "server/games/race/checkpoints/free_place.h"

#include "server/games/race/road/rules.h"
#include "server/games/race/road/work.h"
#include "server/geometry/heap.h"

#define LEAST_HEIGHT 0.004f
#define COMFORTABLE_CLEARANCE 0.12f
#define ENCLOSURE_REACH 0.6f
#define LEAST_GAP_ACROSS 0.26f /* between any two, unless one is above the other */
#define LEAST_GAP_ABOVE 0.13f

enum { STEPS = 8, SIDE = 2 * STEPS + 1, MOST_WORK = 12 * WORK_MILLISECOND, LEAST_TRIES = 3 };

static bool are_next_in_lap(const neighbours *others, uint32_t other) {
    uint32_t count = others->layout->marker_count;
    uint32_t after = (others->own + 1) % count;
    uint32_t before = (others->own + count - 1) % count;
    while (after != others->own && others->ignored >> after & 1U) {
        after = (after + 1) % count;
    }
    while (before != others->own && others->ignored >> before & 1U) {
        before = (before + count - 1) % count;
    }
    return other == after || other == before;
}

int32_t neighbour_crowding(const neighbours *others, vec3 point) {
    for (uint32_t i = 0; others->layout && i < others->layout->marker_count; i++) {
        vec3 other = others->layout->markers[i];
        if (i != others->own && !(others->ignored >> i & 1U) &&
            vec3_distance(other, point) < LEAST_CHECKPOINT_GAP &&
            (are_next_in_lap(others, i) || (vec3_plan_distance(other, point) < LEAST_GAP_ACROSS &&
                                            fabsf(other.y - point.y) < LEAST_GAP_ABOVE))) {
            return (int32_t)i;
        }
    }
    return NO_MARKER;
}

bool place_is_free(const scaled_scene *scaled, vec3 point, int runway) {
    float resting = scaled_scene_resting_y(scaled, point);
    return resting > -INFINITY && point.y >= resting - RESTING_HEIGHT + LEAST_HEIGHT &&
           voxel_grid_region_at(&scaled->voxels, point) != NO_REGION &&
           scaled_scene_is_passable(scaled, point, runway);
}

static vec3 lattice_point(const scaled_scene *scaled, const free_place_def *def, int index) {
    int steps[] = {index % SIDE - STEPS, index / SIDE % SIDE - STEPS, index / SIDE / SIDE - STEPS};
    vec3 point = vec3_add_scaled(def->centre, def->reach / STEPS,
                                 (vec3){(float)steps[0], (float)steps[1], (float)steps[2]});
    point.y = float_max(point.y, scaled_scene_resting_y(scaled, point));
    return point;
}

static float enclosure(const scaled_scene *scaled, vec3 place) {
    const float weight = 0.25f; /* of each direction that is blocked at once */
    float total = 0.0f;
    for (int heading = 0; heading < HEADINGS; heading++) {
        vec2 offset = vec2_scale(heading_direction(heading), ENCLOSURE_REACH);
        total += weight * (1.0f - scaled_scene_sight(scaled, place,
                                                     vec3_add(place, (vec3){offset.x, 0.0f, offset.y})));
    }
    return total;
}

/* In metres that it is worth moving; INFINITY for a point that will not do. */
static float cost_of(const scaled_scene *scaled, const free_place_def *def, vec3 trial) {
    const float nearness_weight = 3.0f;
    float distance = vec3_distance(trial, def->centre);
    float clearance = distance <= def->reach * 1.001f ? scaled_scene_clearance(scaled, trial) : 0.0f;
    if (clearance < PROBE_INSET + PROBE_MARGIN) {
        return INFINITY;
    }
    uint16_t region = voxel_grid_region_at(&scaled->voxels, trial);
    if (region == NO_REGION || (def->region != NO_REGION && region != def->region) ||
        neighbour_crowding(&def->others, trial) != NO_MARKER) {
        return INFINITY;
    }
    return distance + (region == scaled->voxels.main_region ? 0.0f : def->reach) +
           (def->wants_room ? enclosure(scaled, trial)
                            : nearness_weight * float_max(COMFORTABLE_CLEARANCE - clearance, 0.0f));
}

bool free_place_find(const scaled_scene *scaled, const free_place_def *def, vec3 *place) {
    if (!bounds_overlap(bounds_grown(scaled->field.bounds, def->reach), (bounds){def->centre, def->centre})) {
        return false;
    }
    heap candidates = {0};
    for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
        float cost = cost_of(scaled, def, lattice_point(scaled, def, i));
        if (cost < INFINITY) {
            heap_push(&candidates, (double)cost, (uint32_t)i);
        }
    }
    *scaled->work_left -= (int64_t)WORK_MOVE * SIDE * SIDE * SIDE;
    int64_t rest = work_set_aside(scaled->work_left, MOST_WORK);
    bool found = false;
    /* Trying a place in a dead end is slow, so each failure skips more of those that are next in line. */
    for (int failures = 0;
         candidates.count > 0 && !found && (failures < LEAST_TRIES || *scaled->work_left > 0); failures++) {
        vec3 trial = lattice_point(scaled, def, (int)heap_pop(&candidates).item);
        found = place_is_free(scaled, trial, MAX_RUNWAY);
        *place = found ? trial : *place;
        for (int skip = 0; skip < failures / 2 && candidates.count > 0; skip++) {
            heap_pop(&candidates);
        }
    }
    *scaled->work_left += rest;
    heap_free(&candidates);
    return found;
}
