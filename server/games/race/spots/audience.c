/* Spots are taken one at a time, each where it keeps most of what all the earlier ones see. That puts them
 * side by side along a wall, or among furniture, where a road could not have gone anyway. */
#include "server/games/race/spots/audience.h"

#include <string.h>

#include "common/base/memory.h"
#include "server/games/race/road/work.h"
#include "server/games/race/spots/sight.h"

#define FURTHEST_CAR 8.0f /* beyond that it is too small to drive */
#define FOOTPRINT 0.55f   /* from a spot to the middle of a road that passes it */
#define FIRST_WHIM 0.15f  /* these three are shares of what is seen */
#define LATER_WHIM 0.04f
#define STRAYING_COST 0.02f /* for each metre from the first spot */

enum { LANDMARKS = 64 * VIEW_WORDS, DRAWS = 4000 };

static bool can_drive(const prepared_scene *prepared, vec3 spot, vec3 road) {
    return vec3_plan_distance(spot, road) < FURTHEST_CAR &&
           sight_is_clear(prepared, spot, vec3_raised(road, CAR_HEIGHT));
}

/* In metres. Each is the lowest open cell of its column, which may be above furniture. */
static int spread_landmarks(const scaled_scene *scaled, vec3 landmarks[LANDMARKS]) {
    const voxel_grid *voxels = &scaled->voxels;
    rng rng = rng_seeded(0);
    int count = 0;
    for (int draw = 0; draw < DRAWS && count < LANDMARKS; draw++) {
        int x = (int)rng_below(&rng, (uint32_t)voxels->size[0]);
        int sheet = (int)rng_below(&rng, (uint32_t)voxels->size[2]) * voxels->size[1];
        int layers = int_min(voxels->size[1], 2 + draw * 16 / DRAWS); /* the floor first */
        for (int y = 0; y < layers; y++) {
            int cell = (sheet + y) * voxels->size[0] + x;
            if (voxels->states[cell] == CELL_CORE) {
                landmarks[count++] = vec3_scale(voxel_grid_position(voxels, cell), scaled->scale);
                break;
            }
        }
    }
    return count;
}

vantages vantages_build(const scaled_scene *scaled) {
    vantages made = {.floor = standing_floor_build(scaled->prepared)};
    made.views = memory_new(made.floor.count, sizeof *made.views);
    vec3 landmarks[LANDMARKS];
    int count = spread_landmarks(scaled, landmarks);
    for (uint32_t i = 0; i < made.floor.count; i++) {
        vec3 place = made.floor.places[i];
        for (int j = 0; j < count; j++) {
            bool is_useful = vec3_plan_distance(place, landmarks[j]) > FOOTPRINT &&
                             can_drive(scaled->prepared, place, landmarks[j]);
            made.views[i].words[j / 64] |= (uint64_t)is_useful << j % 64;
        }
    }
    return made;
}

void vantages_free(vantages *vantages) {
    standing_floor_free(&vantages->floor);
    free(vantages->views);
}

static floor_view overlap(floor_view a, floor_view b) {
    for (int i = 0; i < VIEW_WORDS; i++) {
        a.words[i] &= b.words[i];
    }
    return a;
}

static int size_of(floor_view view) {
    int size = 0;
    for (int i = 0; i < VIEW_WORDS; i++) {
        size += __builtin_popcountll(view.words[i]);
    }
    return size;
}

/* The count of places if none is left. */
static uint32_t best_place(const vantages *vantages, const driver_spots *taken, floor_view shared_view,
                           rng *rng) {
    uint32_t best = vantages->floor.count;
    float most = -INFINITY;
    for (uint32_t i = 0; i < vantages->floor.count; i++) {
        vec3 place = vantages->floor.places[i];
        float worth = (float)size_of(overlap(shared_view, vantages->views[i])) *
                      (1.0f + rng_between(rng, 0.0f, taken->count ? LATER_WHIM : FIRST_WHIM) -
                       (taken->count ? STRAYING_COST * vec3_plan_distance(place, taken->places[0]) : 0.0f));
        if (worth > most && spots_leave_room_for(taken, place)) {
            most = worth;
            best = i;
        }
    }
    return best;
}

driver_spots audience_choose(const vantages *vantages, uint32_t players, rng *rng) {
    driver_spots spots = {0};
    floor_view shared_view;
    memset(&shared_view, UINT8_MAX, sizeof shared_view);
    while (spots.count < players) {
        uint32_t best = best_place(vantages, &spots, shared_view, rng);
        if (best == vantages->floor.count) {
            break;
        }
        shared_view = overlap(shared_view, vantages->views[best]);
        spots.places[spots.count++] = vantages->floor.places[best];
    }
    return spots;
}

bool audience_sees(const driver_spots *audience, const scaled_scene *scaled, vec3 point) {
    bool is_seen = true;
    for (uint32_t i = 0; i < audience->count && is_seen; i++) {
        *scaled->work_left -= WORK_SIGHT;
        is_seen = can_drive(scaled->prepared, audience->places[i], vec3_scale(point, scaled->scale));
    }
    return is_seen;
}
