/* Spots are taken one at a time, each where it keeps most of what all the earlier ones see. That puts them
 * side by side along a wall, or among furniture, where a road could not have gone anyway. */
#include "server/games/race/spots/audience.h"

#include <string.h>

#include "common/base/memory.h"
#include "server/games/race/road/work.h"
#include "server/games/race/spots/sight.h"

#define FURTHEST_CAR 8.0f /* beyond that it is too small to drive */
#define FOOTPRINT 0.55f   /* from a spot to the middle of a road that passes it */
#define SAME_VIEW 0.3f    /* places this near to each other */

/* In shares of what is seen. */
#define FRONTAGE_WORTH 0.2f /* or players would stand in the middle, and spin to follow their cars */
#define FIRST_WHIM 0.15f
#define LATER_WHIM 0.04f
#define STRAYING_COST 0.02f /* for each metre from the first spot */

enum { LANDMARKS = 64 * VIEW_WORDS, DRAWS = 4000 };

static sight_line line_to_road(vec3 spot, vec3 road) {
    return (sight_line){.spot = spot, .car = vec3_raised(road, CAR_HEIGHT)};
}

static bool can_drive(const sight_line *line) {
    return line->is_clear && vec3_plan_distance(line->spot, line->car) < FURTHEST_CAR;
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

static int size_of(floor_view view) {
    int size = 0;
    for (int i = 0; i < VIEW_WORDS; i++) {
        size += __builtin_popcountll(view.words[i]);
    }
    return size;
}

/* The landmarks that can be seen from a place. It stands in for those beside it, which see much the same. */
typedef struct {
    vec3 place;
    floor_view view;
} viewpoint;

static viewpoint viewpoint_at(const prepared_scene *prepared, vec3 place, const vec3 *landmarks, int count) {
    sight_line lines[LANDMARKS];
    for (int i = 0; i < count; i++) {
        lines[i] = line_to_road(place, landmarks[i]);
    }
    sight_follow(prepared, lines, (uint32_t)count);
    viewpoint made = {.place = place};
    for (int i = 0; i < count; i++) {
        made.view.words[i / 64] |= (uint64_t)can_drive(&lines[i]) << i % 64;
    }
    return made;
}

static vantage vantage_at(vec3 place, floor_view seen, const vec3 *landmarks, int count) {
    floor_view view = {0};
    vec2 facing = {0};
    for (int i = 0; i < count; i++) {
        if (seen.words[i / 64] >> i % 64 & 1U && vec3_plan_distance(place, landmarks[i]) > FOOTPRINT) {
            view.words[i / 64] |= 1ULL << i % 64;
            facing = vec2_add(facing, vec2_toward(place, landmarks[i]));
        }
    }
    return (vantage){view, vec2_length(facing) / (float)int_max(size_of(view), 1)};
}

vantages vantages_build(const scaled_scene *scaled) {
    vantages made = {.floor = standing_floor_build(scaled->prepared)};
    made.items = memory_new(made.floor.count, sizeof *made.items);
    vec3 landmarks[LANDMARKS];
    int count = spread_landmarks(scaled, landmarks);
    viewpoint *viewpoints = memory_new(made.floor.count, sizeof *viewpoints);
    uint32_t viewpoint_count = 0;
    for (uint32_t i = 0; i < made.floor.count; i++) {
        vec3 place = made.floor.places[i];
        uint32_t near = 0;
        while (near < viewpoint_count && vec3_distance(viewpoints[near].place, place) > SAME_VIEW) {
            near++;
        }
        if (near == viewpoint_count) {
            viewpoints[viewpoint_count++] = viewpoint_at(scaled->prepared, place, landmarks, count);
        }
        made.items[i] = vantage_at(place, viewpoints[near].view, landmarks, count);
    }
    free(viewpoints);
    return made;
}

void vantages_free(vantages *vantages) {
    standing_floor_free(&vantages->floor);
    free(vantages->items);
}

static floor_view overlap(floor_view a, floor_view b) {
    for (int i = 0; i < VIEW_WORDS; i++) {
        a.words[i] &= b.words[i];
    }
    return a;
}

/* The count of places if none is left. */
static uint32_t best_place(const vantages *vantages, const driver_spots *taken, floor_view shared_view,
                           rng *rng) {
    uint32_t best = vantages->floor.count;
    float most = -INFINITY;
    for (uint32_t i = 0; i < vantages->floor.count; i++) {
        vec3 place = vantages->floor.places[i];
        float worth = (float)size_of(overlap(shared_view, vantages->items[i].view)) *
                      (1.0f + FRONTAGE_WORTH * vantages->items[i].frontage +
                       rng_between(rng, 0.0f, taken->count ? LATER_WHIM : FIRST_WHIM) -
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
        shared_view = overlap(shared_view, vantages->items[best].view);
        spots.places[spots.count++] = vantages->floor.places[best];
    }
    return spots;
}

/* Each spot looks only at the points that those before it saw. */
void audience_look(const driver_spots *audience, const scaled_scene *scaled, look *looks, uint32_t count) {
    sight_line *lines = memory_resize(NULL, count, sizeof *lines);
    for (uint32_t i = 0; i < count; i++) {
        looks[i].is_seen = true;
    }
    for (uint32_t spot = 0; spot < audience->count; spot++) {
        uint32_t line_count = 0;
        for (uint32_t i = 0; i < count; i++) {
            lines[line_count] =
                line_to_road(audience->places[spot], vec3_scale(looks[i].point, scaled->scale));
            line_count += looks[i].is_seen;
        }
        sight_follow(scaled->prepared, lines, line_count);
        *scaled->work_left -= WORK_SIGHT * line_count;
        for (uint32_t i = 0, line = 0; i < count; i++) {
            looks[i].is_seen = looks[i].is_seen && can_drive(&lines[line++]);
        }
    }
    free(lines);
}
