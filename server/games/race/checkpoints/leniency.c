/* Checkpoints are admitted one at a time, each clear of all those before it: first the ones that a previous
 * track passes, then the others that are fine where they are, and last the ones that have to move. */
#include "server/games/race/checkpoints/leniency.h"

#include "server/games/race/checkpoints/checkpoints.h"
#include "server/games/race/checkpoints/free_place.h"

#define LONGEST_MOVE 0.499f /* in metres, at any gauge */
#define SHORT_MOVE 0.15f    /* tried first, on a finer lattice */

static bool has(uint32_t set, uint32_t index) {
    return set >> index & 1U;
}

static int count_used(const leniency *markers) {
    return (int)markers->given.marker_count - __builtin_popcount(markers->left_out);
}

bool leniency_has_enough(const leniency *markers) {
    return markers->needs_all ? markers->left_out == 0 : count_used(markers) >= FEWEST_CHECKPOINTS;
}

static neighbours neighbours_of(const leniency *markers, uint32_t index) {
    return (neighbours){&markers->placed, markers->left_out, index};
}

static bool move_within(leniency *markers, const scaled_scene *scaled, uint32_t index, float reach,
                        bool wants_room) {
    const free_place_def def = {markers->given.markers[index], reach, wants_room, markers->region,
                                neighbours_of(markers, index)};
    return free_place_find(scaled, &def, &markers->placed.markers[index]);
}

static bool is_among(const layout *layout, vec3 point) {
    bool is_found = false;
    for (uint32_t i = 0; layout && i < layout->marker_count; i++) {
        is_found |= vec3_distance(layout->markers[i], point) == 0.0f;
    }
    return is_found;
}

/* The region with the most checkpoints, where the main one has a start of one and a half. */
static uint16_t choose_region(const scaled_scene *scaled, const uint16_t *regions, uint32_t count) {
    uint16_t chosen = scaled->voxels.main_region;
    int most = 3;
    for (uint32_t i = 0; i < count; i++) {
        int half_votes = regions[i] == scaled->voxels.main_region ? 3 : 0;
        for (uint32_t j = 0; j < count; j++) {
            half_votes += regions[i] != NO_REGION && regions[j] == regions[i] ? 2 : 0;
        }
        chosen = half_votes > most ? regions[i] : chosen;
        most = int_max(most, half_votes);
    }
    return chosen;
}

static void admit_in_place(leniency *markers, const uint16_t *regions, uint32_t wanted) {
    for (uint32_t i = 0; i < markers->given.marker_count; i++) {
        neighbours others = neighbours_of(markers, i);
        if (has(wanted, i) && regions[i] == markers->region &&
            neighbour_crowding(&others, markers->given.markers[i]) == NO_MARKER) {
            markers->left_out &= ~(1U << i);
        }
    }
}

static void admit_moved(leniency *markers, const scaled_scene *scaled, uint32_t wanted) {
    for (uint32_t i = 0; i < markers->given.marker_count; i++) {
        if (has(wanted & markers->left_out, i) &&
            (move_within(markers, scaled, i, SHORT_MOVE, false) ||
             move_within(markers, scaled, i, LONGEST_MOVE / scaled->scale, false))) {
            markers->left_out &= ~(1U << i);
        }
    }
}

/* Says what is wrong with them as the player placed them. */
static bool refuse_too_few(const leniency *markers, const scaled_scene *scaled, layout_refusal *refusal) {
    layout given = markers->given;
    uint32_t first = (uint32_t)__builtin_ctz(markers->left_out);
    return checkpoints_settle(scaled, &given, refusal) &&
           refuse_at(refusal, REFUSAL_NO_ROUTE, first, markers->given.markers[first],
                     "no road fits through checkpoint %u; move it into open space", first + 1);
}

bool leniency_settle(leniency *markers, const scaled_scene *scaled, const layout *previous,
                     layout_refusal *refusal) {
    if (!checkpoints_are_sound(&markers->given, refusal)) {
        return false;
    }
    uint32_t count = markers->given.marker_count;
    uint32_t wanted = count_used(markers) < FEWEST_CHECKPOINTS ? UINT32_MAX : ~markers->left_out;
    uint16_t regions[LAYOUT_MAX_MARKERS] = {0};
    for (uint32_t i = 0; i < count; i++) {
        vec3 point = markers->given.markers[i];
        if (has(wanted, i) && checkpoint_is_usable(scaled, point)) {
            regions[i] = voxel_grid_region_at(&scaled->voxels, checkpoint_target(scaled, point));
        }
        markers->proven |= (uint32_t)is_among(previous, point) << i;
        markers->left_out |= 1U << i;
    }
    markers->placed = markers->given;
    markers->region = choose_region(scaled, regions, count);
    admit_in_place(markers, regions, wanted & markers->proven);
    admit_in_place(markers, regions, wanted & ~markers->proven);
    admit_moved(markers, scaled, wanted);
    return leniency_has_enough(markers) || refuse_too_few(markers, scaled, refusal);
}

bool leniency_ease(leniency *markers, const scaled_scene *scaled, uint32_t index) {
    bool is_eased = !has(markers->eased | markers->left_out, index) &&
                    move_within(markers, scaled, index, LONGEST_MOVE / scaled->scale, true);
    markers->eased |= (uint32_t)is_eased << index;
    return is_eased;
}

void leniency_ease_dead_ends(leniency *markers, const scaled_scene *scaled) {
    for (uint32_t i = 0; i < markers->given.marker_count; i++) {
        if (!has(markers->left_out | markers->proven, i) &&
            checkpoint_is_in_dead_end(scaled, markers->placed.markers[i]) &&
            !leniency_ease(markers, scaled, i)) {
            leniency_leave_out(markers, scaled, i);
        }
    }
}

float leniency_remoteness(const leniency *markers, const scaled_scene *scaled, uint32_t index) {
    const vec3 *at = markers->placed.markers;
    float total = 0.0f;
    for (uint32_t i = 0; i < markers->placed.marker_count; i++) {
        if (i != index && !has(markers->left_out, i)) {
            total +=
                vec3_distance(at[i], at[index]) * (scaled_scene_sees(scaled, at[i], at[index]) ? 1.0f : 2.0f);
        }
    }
    return total;
}

void leniency_leave_out(leniency *markers, const scaled_scene *scaled, uint32_t index) {
    markers->left_out |= 1U << index;
    if (count_used(markers) >= FEWEST_CHECKPOINTS) {
        markers->spare |= 1U << index;
        return;
    }
    uint32_t substitute = index;
    float least = INFINITY;
    for (uint32_t i = 0; i < markers->placed.marker_count; i++) {
        neighbours others = neighbours_of(markers, i);
        if (has(markers->spare, i) && neighbour_crowding(&others, markers->placed.markers[i]) == NO_MARKER &&
            leniency_remoteness(markers, scaled, i) < least) {
            least = leniency_remoteness(markers, scaled, i);
            substitute = i;
        }
    }
    markers->left_out &= ~(1U << substitute);
    markers->spare &= ~(1U << substitute);
}

layout leniency_outcome(const leniency *markers) {
    layout outcome = markers->placed;
    for (uint32_t i = 0; i < outcome.marker_count; i++) {
        outcome.markers[i] = has(markers->left_out, i) ? markers->given.markers[i] : outcome.markers[i];
    }
    return outcome;
}
