/* What never changes during a race: the track, the handling, and tables that are worked out from them.
 *
 * The race lives in road coordinates. A `distance` runs along the middle of the road from the start line (a
 * road's own distances run from the first checkpoint), and an `offset` is to the right of the middle. A vec2
 * holds (along the road, to its right), and angles are positive to the right. */
#pragma once

#include "common/games/game.h"
#include "common/games/race/classes.h"
#include "common/games/race/fixtures.h"
#include "common/track/road.h"

/* The road as tyres feel it. */
typedef struct {
    float turn, dip; /* as in road_sample, but never so sharp that an edge folds over */
    float half_width;
    float level;   /* the share of gravity that presses a car onto the road */
    vec2 downhill; /* and the shares that pull it along the surface */
} race_surface;

/* A stunt as the step knows it. But for `from`, its distances are metres past that. */
typedef struct {
    stunt_kind kind;
    float from, length;
    float carry_from, carry_to; /* where the road itself moves cars on: a ramp, or all that is steep */
    float carry_speed;          /* the least that it brings them to */
    float takeoff, landing;     /* the lips of a jump's gap */
    float flattest;             /* the least slope that a flight loses in a metre, however fast it is */
} race_stunt;

typedef struct race_line race_line;

typedef struct race_world {
    race_handling handling;
    race_class car_class;
    race_class largest_class; /* that its scene has space for */
    track track;
    road road;
    race_surface *surfaces; /* from the start line: `road.count` of them, then the first again */
    float surfaces_per_metre;
    race_line *line;                     /* for computer drivers only */
    race_stunt stunts[TRACK_MAX_STUNTS]; /* `road.stunt_count` of them */
    race_fixtures fixtures;
    bool has_boosts; /* in a Pure race too */
} race_world;

/* Copies the track, which must be sound, and snaps the copy. The handling must pass its check.
 * Release the world with `race_game.free_world`. */
game_world *race_world_create_within(const track *track, const race_handling *handling,
                                     race_class largest_class, bool has_boosts);

/* The same, with space for any class, and no boosts. */
game_world *race_world_create(const track *track, const race_handling *handling);

/* That again, without the racing line, which takes most of the time and which only a computer driver reads.
 */
game_world *race_world_create_for_step(const track *track, const race_handling *handling);
void race_world_free(game_world *world);

static inline const race_world *race_world_of(const game_world *world) {
    return (const race_world *)world;
}

/* `distance` is from 0 to the lap's length. */
static inline race_surface race_surface_at(const race_world *world, float distance) {
    float steps = distance * world->surfaces_per_metre;
    int index = int_min((int)steps, (int)world->road.count - 1);
    float t = steps - (float)index;
    const race_surface *a = &world->surfaces[index];
    const race_surface *b = a + 1;
    return (race_surface){
        .turn = float_lerp(a->turn, b->turn, t),
        .dip = float_lerp(a->dip, b->dip, t),
        .half_width = float_lerp(a->half_width, b->half_width, t),
        .level = float_lerp(a->level, b->level, t),
        .downhill = {float_lerp(a->downhill.x, b->downhill.x, t),
                     float_lerp(a->downhill.y, b->downhill.y, t)},
    };
}

/* Metres driven at an offset for each metre of the middle: less than one on the inside of a bend. */
static inline float race_stretch(float turn, float offset) {
    return float_max(1.0f - turn * offset, 0.2f);
}

/* How far one distance is ahead of another, the shorter way round the lap. */
static inline float race_gap(const race_world *world, float from, float to) {
    float gap = to - from;
    float length = world->road.length;
    return 2 * fabsf(gap) <= length ? gap : gap - copysignf(length, gap);
}
