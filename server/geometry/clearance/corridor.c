/* A corridor of constant width is equally narrow all along, and the search finds it at whichever end rounding
 * favours. Its gap is shown half way along instead, which is the same however the room is turned. */
#include "server/geometry/clearance/skeleton.h"

enum { MOST_WALLS = 256 }; /* followed from one neck in one direction */

/* One side of a corridor. Distances run from the neck, forwards as the walls of this side do. */
typedef struct {
    const skeleton *skeleton;
    const neck_end *end;
    vec2d forwards;
    double largest_sine; /* of the angle between a wall and `forwards` */
} flank;

static double distance_to(const flank *flank, uint32_t wall) {
    return vec2d_dot(vec2d_sub(flank->skeleton->walls[wall].start, flank->end->at), flank->forwards);
}

static bool runs_along(const flank *flank, uint32_t wall) {
    vec2d along = flank->skeleton->walls[wall].along;
    return fabs(vec2d_cross(along, flank->forwards)) <= flank->largest_sine &&
           vec2d_dot(along, flank->forwards) > 0;
}

static double reach_forwards(const flank *flank) {
    uint32_t wall = flank->end->wall;
    for (int i = 0; i < MOST_WALLS && runs_along(flank, wall); i++) {
        wall = flank->skeleton->walls[wall].next;
    }
    return distance_to(flank, wall);
}

static double reach_backwards(const flank *flank) {
    const skeleton_wall *walls = flank->skeleton->walls;
    uint32_t wall = flank->end->wall;
    for (int i = 0; i < MOST_WALLS && runs_along(flank, walls[wall].previous); i++) {
        wall = walls[wall].previous;
    }
    return -distance_to(flank, wall);
}

/* The distance must be within the flank's reach. */
static neck_end end_at(const flank *flank, double distance) {
    const skeleton_wall *walls = flank->skeleton->walls;
    uint32_t wall = flank->end->wall;
    while (distance_to(flank, wall) > distance) {
        wall = walls[wall].previous;
    }
    while (distance_to(flank, walls[wall].next) < distance) {
        wall = walls[wall].next;
    }
    double place = distance - distance_to(flank, wall);
    return (neck_end){.at = wall_point(&walls[wall], place), .place = place, .wall = wall};
}

skeleton_neck skeleton_centered_neck(const skeleton *skeleton, const skeleton_neck *neck) {
    flank flanks[2];
    for (int i = 0; i < 2; i++) {
        vec2d forwards = vec2d_left(vec2d_sub(neck->ends[i].at, neck->ends[!i].at));
        flanks[i] = (flank){skeleton, &neck->ends[i], vec2d_scale(forwards, 1 / neck->width),
                            2 * skeleton->ripple / neck->width};
    }
    double ahead = fmin(reach_forwards(&flanks[0]), reach_backwards(&flanks[1]));
    double behind = fmin(reach_backwards(&flanks[0]), reach_forwards(&flanks[1]));
    double shift = (ahead - behind) / 2;
    if (neck->width <= skeleton->weld || fabs(shift) <= skeleton->weld) {
        return *neck;
    }
    skeleton_neck centered = {{end_at(&flanks[0], shift), end_at(&flanks[1], -shift)}, neck->width};
    bool is_constant =
        fabs(vec2d_distance(centered.ends[0].at, centered.ends[1].at) - neck->width) <= skeleton->ripple / 2;
    return is_constant ? centered : *neck;
}
