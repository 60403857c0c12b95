/* A checkpoint is valid where a road could pass through it. For one that is not, the points of a small
 * lattice around it are tried in order of cost, and it is moved to the first valid one, or else refused with
 * the name of what is in the way. The checkpoints must then be far enough apart, and all in one region. */
#include "server/games/race/checkpoints/checkpoints.h"

#include <string.h>

#include "common/base/memory.h"
#include "server/games/race/checkpoints/bottleneck.h"
#include "server/games/race/road/rules.h"
#include "server/geometry/heap.h"

#define TARGET_REACH 0.018f /* within the checkpoint's reach */
#define LEAST_HEIGHT 0.004f
#define MOVE_REACH 0.15f
#define SURFACE_MOVE_REACH 0.25f /* the narrowest road's middle is 15 cm from a wall, and scans are rough */
#define ON_SURFACE 0.04f
#define HINT_REACH 0.6f
#define COMFORTABLE_CLEARANCE 0.12f
#define LEAST_GAP 0.3f         /* between neighbours in the lap */
#define LEAST_GAP_ACROSS 0.26f /* between any two, unless one is above the other */
#define LEAST_GAP_ABOVE 0.13f

enum { FEWEST = 3, SEARCH_STEPS = 8 };

static bool is_valid_spot(const scaled_scene *scaled, vec3 point, int runway) {
    float resting = scaled_scene_resting_y(scaled, point);
    return resting > -INFINITY && point.y >= resting - RESTING_HEIGHT + LEAST_HEIGHT &&
           voxel_grid_region_at(&scaled->voxels, point) != NO_REGION &&
           scaled_scene_is_passable(scaled, point, runway);
}

static vec3 roomiest_beside(const scaled_scene *scaled, vec3 point) {
    vec3 best = point;
    for (int heading = 0; heading < HEADINGS; heading++) {
        vec2 offset = vec2_scale(heading_direction(heading), TARGET_REACH);
        vec3 trial = vec3_add(point, (vec3){offset.x, 0.0f, offset.y});
        best = scaled_scene_clearance(scaled, trial) > scaled_scene_clearance(scaled, best) ? trial : best;
    }
    return best;
}

vec3 checkpoint_target(const scaled_scene *scaled, vec3 checkpoint) {
    const vec3 targets[] = {checkpoint, roomiest_beside(scaled, checkpoint),
                            vec3_raised(checkpoint, TARGET_REACH)};
    const int runways[] = {MAX_RUNWAY, LEAST_RUNWAY};
    for (size_t i = 0; i < COUNT_OF(runways); i++) {
        for (size_t j = 0; j < COUNT_OF(targets); j++) {
            if (scaled_scene_is_passable(scaled, targets[j], runways[i])) {
                return targets[j];
            }
        }
    }
    return checkpoint;
}

static vec3 lattice_point(const scaled_scene *scaled, vec3 centre, float reach, int index) {
    const int side = 2 * SEARCH_STEPS + 1;
    int steps[] = {index % side - SEARCH_STEPS, index / side % side - SEARCH_STEPS,
                   index / side / side - SEARCH_STEPS};
    vec3 point = vec3_add_scaled(centre, reach / SEARCH_STEPS,
                                 (vec3){(float)steps[0], (float)steps[1], (float)steps[2]});
    point.y = float_max(point.y, scaled_scene_resting_y(scaled, point));
    return point;
}

/* How far it is worth moving to get away from a spot. */
typedef float discomfort(const scaled_scene *scaled, vec3 spot);

static float nearness_to_solids(const scaled_scene *scaled, vec3 spot) {
    const float weight = 3.0f;
    return weight * float_max(COMFORTABLE_CLEARANCE - scaled_scene_clearance(scaled, spot), 0.0f);
}

static float enclosure(const scaled_scene *scaled, vec3 spot) {
    const float weight = 0.25f; /* of each direction that is blocked at once */
    float total = 0.0f;
    for (int heading = 0; heading < HEADINGS; heading++) {
        vec2 offset = vec2_scale(heading_direction(heading), HINT_REACH);
        total += weight *
                 (1.0f - scaled_scene_sight(scaled, spot, vec3_add(spot, (vec3){offset.x, 0.0f, offset.y})));
    }
    return total;
}

/* The best spot on a lattice that is in no dead end, preferring the near and the main region. */
static bool find_spot(const scaled_scene *scaled, vec3 point, float reach, discomfort *discomfort_of,
                      vec3 *spot) {
    const int side = 2 * SEARCH_STEPS + 1;
    const float steps_per_metre = 1e5f;
    heap candidates = {0};
    for (int i = 0; i < side * side * side; i++) {
        vec3 trial = lattice_point(scaled, point, reach, i);
        float clearance = scaled_scene_clearance(scaled, trial);
        uint16_t region = voxel_grid_region_at(&scaled->voxels, trial);
        if (vec3_distance(trial, point) <= reach * 1.001f && clearance >= PROBE_INSET + PROBE_MARGIN &&
            region != NO_REGION) {
            float cost = vec3_distance(trial, point) + discomfort_of(scaled, trial) +
                         (region == scaled->voxels.main_region ? 0.0f : reach);
            heap_push(&candidates, (uint32_t)(cost * steps_per_metre), (uint32_t)i);
        }
    }
    bool found = false;
    /* Trying a spot in a dead end is slow, so each failure skips more of those that are next in line. */
    for (int failures = 0; candidates.count > 0 && !found; failures++) {
        vec3 trial = lattice_point(scaled, point, reach, (int)heap_pop(&candidates).item);
        found = is_valid_spot(scaled, trial, MAX_RUNWAY);
        *spot = found ? trial : *spot;
        for (int skip = 0; skip < failures / 4 && candidates.count > 0; skip++) {
            heap_pop(&candidates);
        }
    }
    heap_free(&candidates);
    return found;
}

static const scene_box *box_near(const scene *scene, vec3 point, float reach) {
    const scene_box *nearest = NULL;
    for (uint32_t i = 0; i < scene->box_count; i++) {
        cuboid shape = cuboid_of_box(&scene->boxes[i]);
        if (cuboid_distance(&shape, point) < reach) {
            reach = cuboid_distance(&shape, point);
            nearest = &scene->boxes[i];
        }
    }
    return nearest;
}

static refusal_kind describe_place(const scaled_scene *scaled, vec3 point, reason *place) {
    const scene *scene = &scaled->scene;
    const scene_keep_out *zone = keep_out_around(scene, point);
    const scene_box *box = box_near(scene, point, SURFACE_MOVE_REACH);
    char name[SCENE_NAME_SIZE] = "";
    if (box) {
        scene_name_box(box, name);
    }
    float floor = 0.0f;
    if (!scene_floor_at(scene, vec3_on_plan(point), &floor)) {
        reason_set(place, "outside the room");
        return REFUSAL_OUTSIDE_ROOM;
    }
    if (point.y < floor || point.y > scaled->field.bounds.high.y) {
        reason_set(place, point.y < floor ? "under the floor" : "above the ceiling, or out of reach");
        return REFUSAL_OUTSIDE_ROOM;
    }
    if (zone) {
        bool is_named = zone->label[0] && strcmp(zone->label, SCENE_KEEP_OUT_LABEL) != 0;
        reason_set(place, is_named ? "in the keep-out zone \"%s\"" : "in a keep-out zone", zone->label);
        return REFUSAL_IN_KEEP_OUT;
    }
    if (box && box_around(scene, point)) {
        reason_set(place, "inside the %s", name);
        return REFUSAL_IN_FURNITURE;
    }
    reason_set(place, "too near %s%s for a road to pass", box ? "the " : "a wall or furniture", name);
    return REFUSAL_NEAR_FURNITURE;
}

static bool refuse_place(const scaled_scene *scaled, vec3 point, uint32_t index, layout_refusal *refusal) {
    reason place;
    refusal_kind kind = describe_place(scaled, point, &place);
    reason gap;
    if (kind == REFUSAL_NEAR_FURNITURE && bottleneck_around(scaled, point, &gap)) {
        return refuse_at(refusal, kind, index, point, "checkpoint %u is in too narrow a place: %s", index + 1,
                         gap.text);
    }
    vec3 spot = point;
    if (!find_spot(scaled, point, HINT_REACH, nearness_to_solids, &spot)) {
        return refuse_at(refusal, kind, index, point, "checkpoint %u is %s; move it into open space",
                         index + 1, place.text);
    }
    float distance = vec3_distance(spot, point);
    float rise = (spot.y - point.y) / distance;
    const char *side = rise > 0.7f ? "above" : rise < -0.7f ? "below" : "from";
    return refuse_at(refusal, kind, index, point,
                     "checkpoint %u is %s; the nearest free spot is %.0f cm %s it", index + 1, place.text,
                     scaled_scene_centimetres(scaled, distance), side);
}

static bool settle(const scaled_scene *scaled, layout *layout, uint32_t index, layout_refusal *refusal) {
    vec3 point = layout->markers[index];
    if (!vec3_is_finite(point)) {
        return refuse_at(refusal, REFUSAL_NOT_A_NUMBER, index, (vec3){0},
                         "checkpoint %u has a coordinate that is not a number; place it again", index + 1);
    }
    if (!bounds_overlap(bounds_grown(scaled->field.bounds, HINT_REACH), (bounds){point, point})) {
        return refuse_at(refusal, REFUSAL_OUTSIDE_ROOM, index, point,
                         "checkpoint %u is outside the room; move it inside", index + 1);
    }
    bool is_off_floor = point.y >= scaled_scene_resting_y(scaled, point) - RESTING_HEIGHT + LEAST_HEIGHT;
    if (is_off_floor && is_valid_spot(scaled, checkpoint_target(scaled, point), LEAST_RUNWAY) &&
        !box_around(&scaled->scene, point)) {
        return true;
    }
    bool is_on_surface = bounds_overlap(scaled->field.bounds, (bounds){point, point}) &&
                         field_distance(&scaled->field, point) < ON_SURFACE;
    return find_spot(scaled, point, MOVE_REACH, nearness_to_solids, &layout->markers[index]) ||
           (is_on_surface &&
            find_spot(scaled, point, SURFACE_MOVE_REACH, nearness_to_solids, &layout->markers[index])) ||
           refuse_place(scaled, point, index, refusal);
}

static bool check_gaps(const scaled_scene *scaled, const layout *layout, layout_refusal *refusal) {
    for (uint32_t later = 1; later < layout->marker_count; later++) {
        for (uint32_t earlier = 0; earlier < later; earlier++) {
            vec3 a = layout->markers[earlier];
            vec3 b = layout->markers[later];
            bool are_neighbours = later == earlier + 1 || later - earlier == layout->marker_count - 1;
            if (are_neighbours
                    ? vec3_distance(a, b) < LEAST_GAP
                    : vec3_plan_distance(a, b) < LEAST_GAP_ACROSS && fabsf(a.y - b.y) < LEAST_GAP_ABOVE) {
                return refuse_at(refusal, REFUSAL_TOO_CLOSE, later, b,
                                 "checkpoint %u is only %.0f cm from checkpoint %u; keep them %.0f cm apart",
                                 later + 1, scaled_scene_centimetres(scaled, vec3_distance(a, b)),
                                 earlier + 1, scaled_scene_centimetres(scaled, LEAST_GAP));
            }
        }
    }
    return true;
}

/* The region that holds the most checkpoints is taken to be the one that was meant. */
static bool check_regions(const scaled_scene *scaled, const layout *layout, layout_refusal *refusal) {
    uint16_t regions[LAYOUT_MAX_MARKERS];
    uint16_t meant = NO_REGION;
    int most = 0;
    for (uint32_t i = 0; i < layout->marker_count; i++) {
        regions[i] = voxel_grid_region_at(&scaled->voxels, checkpoint_target(scaled, layout->markers[i]));
        int votes = 0;
        for (uint32_t j = 0; j <= i; j++) {
            votes += regions[j] == regions[i];
        }
        meant = votes > most ? regions[i] : meant;
        most = int_max(most, votes);
    }
    for (uint32_t i = 0; i < layout->marker_count; i++) {
        if (regions[i] != meant) {
            reason gap = {"no gap on the way is wide enough for a road"};
            bottleneck_between(scaled, regions[i], meant, &gap);
            return refuse_at(refusal, REFUSAL_CUT_OFF, i, layout->markers[i],
                             "checkpoint %u is cut off from the others: %s", i + 1, gap.text);
        }
    }
    return true;
}

bool checkpoints_settle(const scaled_scene *scaled, layout *layout, layout_refusal *refusal) {
    uint32_t count = layout->marker_count;
    if (count < FEWEST || count > LAYOUT_MAX_MARKERS) {
        return refuse_at(refusal, count < FEWEST ? REFUSAL_TOO_FEW : REFUSAL_TOO_MANY, NO_MARKER, (vec3){0},
                         "a track needs from %d to %d checkpoints, and this has %u", FEWEST,
                         LAYOUT_MAX_MARKERS, count);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!settle(scaled, layout, i, refusal)) {
            return false;
        }
    }
    return check_gaps(scaled, layout, refusal) && check_regions(scaled, layout, refusal);
}

static bool is_in_dead_end(const scaled_scene *scaled, vec3 checkpoint) {
    return !scaled_scene_is_passable(scaled, checkpoint_target(scaled, checkpoint), MAX_RUNWAY);
}

bool checkpoints_have_dead_end(const scaled_scene *scaled, const layout *layout) {
    bool found = false;
    for (uint32_t i = 0; i < layout->marker_count && !found; i++) {
        found = is_in_dead_end(scaled, layout->markers[i]);
    }
    return found;
}

bool checkpoints_ease(const scaled_scene *scaled, layout *layout, layout_refusal *refusal) {
    bool has_moved = false;
    for (int32_t i = 0; i < (int32_t)layout->marker_count; i++) {
        vec3 point = layout->markers[i];
        bool is_stuck = is_in_dead_end(scaled, point);
        if ((is_stuck || i == refusal->marker) &&
            !find_spot(scaled, point, MOVE_REACH, enclosure, &layout->markers[i]) && is_stuck) {
            return refuse_at(
                refusal, REFUSAL_NO_ROUTE, i, point,
                "checkpoint %d is in a dead end that is too narrow for a road to turn in; move it out",
                i + 1);
        }
        has_moved |= vec3_distance(point, layout->markers[i]) > 0.0f;
    }
    layout_refusal crowding;
    return has_moved && check_gaps(scaled, layout, &crowding);
}
