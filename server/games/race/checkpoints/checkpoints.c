/* A checkpoint is usable where a road could pass through it. One that is not is moved to a free place close
 * by, or else refused with the name of what is in the way. The checkpoints must then be far enough apart, and
 * all in one region. A refusal speaks of where the player put them, never of where they were moved to. */
#include "server/games/race/checkpoints/checkpoints.h"

#include <string.h>

#include "common/base/memory.h"
#include "server/games/race/checkpoints/bottleneck.h"
#include "server/games/race/checkpoints/free_place.h"
#include "server/games/race/road/rules.h"

#define TARGET_REACH 0.018f /* within the checkpoint's reach */
#define LEAST_HEIGHT 0.004f
#define MOVE_REACH 0.15f
#define SURFACE_MOVE_REACH 0.25f /* the narrowest road's middle is 15 cm from a wall, and scans are rough */
#define ON_SURFACE 0.04f
#define HINT_REACH 0.6f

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
    if (!free_place_find(scaled, &(free_place_def){point, .reach = HINT_REACH}, &spot)) {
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

static bool is_near_room(const scaled_scene *scaled, vec3 point) {
    return bounds_overlap(bounds_grown(scaled->field.bounds, HINT_REACH), (bounds){point, point});
}

bool checkpoint_is_usable(const scaled_scene *scaled, vec3 point) {
    return is_near_room(scaled, point) &&
           point.y >= scaled_scene_resting_y(scaled, point) - RESTING_HEIGHT + LEAST_HEIGHT &&
           place_is_free(scaled, checkpoint_target(scaled, point), LEAST_RUNWAY) &&
           !box_around(&scaled->scene, point);
}

static bool move_nearby(const scaled_scene *scaled, vec3 point, neighbours others, vec3 *place) {
    bool is_on_surface = bounds_overlap(scaled->field.bounds, (bounds){point, point}) &&
                         field_distance(&scaled->field, point) < ON_SURFACE;
    return free_place_find(scaled, &(free_place_def){point, MOVE_REACH, .others = others}, place) ||
           (is_on_surface &&
            free_place_find(scaled, &(free_place_def){point, SURFACE_MOVE_REACH, .others = others}, place));
}

static bool settle(const scaled_scene *scaled, layout *layout, uint32_t index, layout_refusal *refusal) {
    vec3 *marker = &layout->markers[index];
    vec3 point = *marker;
    if (!is_near_room(scaled, point)) {
        return refuse_at(refusal, REFUSAL_OUTSIDE_ROOM, index, point,
                         "checkpoint %u is outside the room; move it inside", index + 1);
    }
    return checkpoint_is_usable(scaled, point) ||
           move_nearby(scaled, point, (neighbours){layout, 0, index}, marker) ||
           move_nearby(scaled, point, (neighbours){0}, marker) || refuse_place(scaled, point, index, refusal);
}

static bool refuse_crowding(const scaled_scene *scaled, const layout *given, const layout *settled,
                            uint32_t earlier, uint32_t later, layout_refusal *refusal) {
    if (neighbour_crowding(&(neighbours){given, 0, later}, given->markers[later]) == (int32_t)earlier) {
        float distance = vec3_distance(given->markers[earlier], given->markers[later]);
        return refuse_at(refusal, REFUSAL_TOO_CLOSE, later, given->markers[later],
                         "checkpoint %u is only %.0f cm from checkpoint %u; keep them %.0f cm apart",
                         later + 1, floor(scaled_scene_centimetres(scaled, distance)), earlier + 1,
                         scaled_scene_centimetres(scaled, LEAST_CHECKPOINT_GAP));
    }
    uint32_t moved = vec3_distance(given->markers[later], settled->markers[later]) >
                             vec3_distance(given->markers[earlier], settled->markers[earlier])
                         ? later
                         : earlier;
    reason place;
    refusal_kind kind = describe_place(scaled, given->markers[moved], &place);
    return refuse_at(
        refusal, kind, moved, given->markers[moved],
        "checkpoint %u is %s, and checkpoint %u needs the free space beside it; move it into open space",
        moved + 1, place.text, earlier + later - moved + 1);
}

static bool check_gaps(const scaled_scene *scaled, const layout *given, const layout *settled,
                       layout_refusal *refusal) {
    for (uint32_t later = 1; later < settled->marker_count; later++) {
        int32_t earlier = neighbour_crowding(&(neighbours){settled, 0, later}, settled->markers[later]);
        if (earlier != NO_MARKER && (uint32_t)earlier < later) {
            return refuse_crowding(scaled, given, settled, (uint32_t)earlier, later, refusal);
        }
    }
    return true;
}

/* A mesh has only surfaces, so the inside of a block looks like free space. It differs from a cupboard or
 * another room in having sides all round and a top well below the ceiling. */
static bool is_inside_block(const scaled_scene *scaled, vec3 point) {
    const float reach = 2.0f, head_room = 0.4f;
    const vec3 ways[] = {{reach, 0, 0}, {-reach, 0, 0}, {0, 0, reach}, {0, 0, -reach}};
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        if (scaled_scene_sees(scaled, point, vec3_add(point, ways[i]))) {
            return false;
        }
    }
    vec3 above = {point.x, scaled->field.bounds.high.y - head_room, point.z};
    return above.y > point.y && !scaled_scene_sees(scaled, point, above);
}

static bool refuse_cut_off(const scaled_scene *scaled, vec3 point, uint32_t index, uint16_t region,
                           uint16_t meant, layout_refusal *refusal) {
    reason gap = {"no gap on the way is wide enough for a road"};
    if (!bottleneck_between(scaled, region, meant, &gap) && is_inside_block(scaled, point)) {
        return refuse_at(
            refusal, REFUSAL_IN_FURNITURE, index, point,
            "checkpoint %u is inside a block that the scan shows as solid; move it into open space",
            index + 1);
    }
    return refuse_at(refusal, REFUSAL_CUT_OFF, index, point, "checkpoint %u is cut off from the others: %s",
                     index + 1, gap.text);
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
            return refuse_cut_off(scaled, layout->markers[i], i, regions[i], meant, refusal);
        }
    }
    return true;
}

bool checkpoints_are_sound(const layout *layout, layout_refusal *refusal) {
    uint32_t count = layout->marker_count;
    if (count < FEWEST_CHECKPOINTS || count > LAYOUT_MAX_MARKERS) {
        return refuse_at(refusal, count < FEWEST_CHECKPOINTS ? REFUSAL_TOO_FEW : REFUSAL_TOO_MANY, NO_MARKER,
                         (vec3){0}, "a track needs from %d to %d checkpoints, and this has %u",
                         FEWEST_CHECKPOINTS, LAYOUT_MAX_MARKERS, count);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!vec3_is_finite(layout->markers[i])) {
            return refuse_at(refusal, REFUSAL_NOT_A_NUMBER, i, (vec3){0},
                             "checkpoint %u has a coordinate that is not a number; place it again", i + 1);
        }
    }
    return true;
}

bool checkpoints_settle(const scaled_scene *scaled, layout *settled, layout_refusal *refusal) {
    const layout given = *settled;
    bool is_settled = checkpoints_are_sound(&given, refusal);
    for (uint32_t i = 0; is_settled && i < given.marker_count; i++) {
        is_settled = settle(scaled, settled, i, refusal);
    }
    return is_settled && check_gaps(scaled, &given, settled, refusal) &&
           check_regions(scaled, settled, refusal);
}

bool checkpoint_is_in_dead_end(const scaled_scene *scaled, vec3 checkpoint) {
    return !scaled_scene_is_passable(scaled, checkpoint_target(scaled, checkpoint), MAX_RUNWAY);
}

bool checkpoints_have_dead_end(const scaled_scene *scaled, const layout *layout) {
    bool found = false;
    for (uint32_t i = 0; i < layout->marker_count && !found; i++) {
        found = checkpoint_is_in_dead_end(scaled, layout->markers[i]);
    }
    return found;
}

bool checkpoints_ease(const scaled_scene *scaled, layout *layout, layout_refusal *refusal) {
    bool has_moved = false;
    for (uint32_t i = 0; i < layout->marker_count; i++) {
        vec3 point = layout->markers[i];
        bool is_stuck = checkpoint_is_in_dead_end(scaled, point);
        const free_place_def def = {point, MOVE_REACH, .wants_room = true, .others = {layout, 0, i}};
        if ((is_stuck || (int32_t)i == refusal->marker) &&
            !free_place_find(scaled, &def, &layout->markers[i]) && is_stuck) {
            return refuse_at(
                refusal, REFUSAL_NO_ROUTE, i, point,
                "checkpoint %u is in a dead end that is too narrow for a road to turn in; move it out",
                i + 1);
        }
        has_moved |= vec3_distance(point, layout->markers[i]) > 0.0f;
    }
    return has_moved;
}
