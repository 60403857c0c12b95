/* Each wall has two ends, numbered 2n and 2n + 1. Ends are paired with the nearest free end of another wall,
 * within a reach that doubles, so true corners pair first and what is left faces a missing wall. Going along
 * a wall, over to the partner of its far end, and so on, then traces loops. The largest is the floor. */
#include "common/import/wall_loop.h"

#define FIRST_REACH 0.005f
#define CORNER_GAP 0.05f /* ends nearer than this are one corner */

enum { UNPAIRED = -1, MAX_ENDS = 2 * WALL_LOOP_MAX_WALLS, REACH_DOUBLINGS = 16 };

typedef struct {
    const scene_wall *walls;
    int count;
    int partners[MAX_ENDS];
} wall_ends;

typedef struct {
    vec2 corners[MAX_ENDS];
    uint32_t corner_count, wall_count;
    float foot_y;
    float area; /* 0 unless it closes */
    bool is_bridged;
} loop;

static vec2 end_point(const wall_ends *ends, int end) {
    return end % 2 ? ends->walls[end / 2].b : ends->walls[end / 2].a;
}

static void pair_with_nearest(wall_ends *ends, int end, float reach) {
    int nearest = UNPAIRED;
    for (int other = 0; other < ends->count; other++) {
        float gap = vec2_distance(end_point(ends, end), end_point(ends, other));
        if (gap < reach && ends->partners[other] == UNPAIRED && other / 2 != end / 2) {
            nearest = other;
            reach = gap;
        }
    }
    if (nearest != UNPAIRED) {
        ends->partners[end] = nearest;
        ends->partners[nearest] = end;
    }
}

static void pair_ends(wall_ends *ends) {
    for (int end = 0; end < ends->count; end++) {
        ends->partners[end] = UNPAIRED;
    }
    for (int doublings = 0; doublings < REACH_DOUBLINGS; doublings++) {
        for (int end = 0; end < ends->count; end++) {
            if (ends->partners[end] == UNPAIRED) {
                pair_with_nearest(ends, end, ldexpf(FIRST_REACH, doublings));
            }
        }
    }
}

/* The loop through a wall. It is traced only from its first wall, so that each is found once. */
static loop trace(const wall_ends *ends, int first_wall) {
    loop found = {0};
    int end = 2 * first_wall;
    do {
        int next = ends->partners[end ^ 1];
        if (next == UNPAIRED || next / 2 < first_wall) {
            return found;
        }
        vec2 from = end_point(ends, end ^ 1);
        vec2 to = end_point(ends, next);
        if (vec2_distance(from, to) < CORNER_GAP) {
            found.corners[found.corner_count++] = vec2_scale(vec2_add(from, to), 0.5f);
        } else {
            found.corners[found.corner_count++] = from;
            found.corners[found.corner_count++] = to;
            found.is_bridged = true;
        }
        found.foot_y += (ends->walls[end / 2].y0 - found.foot_y) / (float)++found.wall_count;
        end = next;
    } while (end != 2 * first_wall);
    found.area = found.wall_count >= 3 ? ring_area(&(ring){found.corners, found.corner_count}) : 0;
    return found;
}

bool wall_loop_add_floor(scene *scene, float least_area) {
    if (scene->wall_count > WALL_LOOP_MAX_WALLS) {
        return false;
    }
    int wall_count = (int)scene->wall_count;
    wall_ends ends = {.walls = scene->walls, .count = 2 * wall_count};
    pair_ends(&ends);
    loop largest = {0};
    for (int wall = 0; wall < wall_count; wall++) {
        loop found = trace(&ends, wall);
        largest = found.area > largest.area ? found : largest;
    }
    if (largest.area <= least_area) {
        return false;
    }
    scene_add_floor(scene, largest.foot_y, largest.corners, largest.corner_count);
    scene_floor *floor = &scene->floors[scene->floor_count - 1];
    for (int wall = 0; wall < wall_count; wall++) {
        loop found = trace(&ends, wall);
        bool is_pillar = found.area > 0 && found.area < largest.area && !found.is_bridged;
        if (is_pillar && ring_contains(&floor->outline, found.corners[0])) {
            scene_add_hole(floor, found.corners, found.corner_count);
        }
    }
    return true;
}
