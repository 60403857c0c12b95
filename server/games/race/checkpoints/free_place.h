/* Finds the place nearest to a checkpoint that a road could pass through. */
#pragma once

#include "server/games/race/scene/scaled_scene.h"

#define LEAST_CHECKPOINT_GAP 0.3f /* between neighbours in the lap */

/* The checkpoints that number `own` must keep its distance from. A zeroed one has none. */
typedef struct {
    const layout *layout;
    uint32_t ignored; /* a bit for each */
    uint32_t own;
} neighbours;

/* The first that it would be too near at a point, or NO_MARKER. */
int32_t neighbour_crowding(const neighbours *others, vec3 point);

/* Whether a road could pass through a point, and go on for `runway` moves either way. */
bool place_is_free(const scaled_scene *scaled, vec3 point, int runway);

typedef struct {
    vec3 centre;
    float reach;
    bool wants_room; /* the most open place, rather than the nearest */
    uint16_t region; /* NO_REGION for any, though the main one by preference */
    neighbours others;
} free_place_def;

/* One that is in no dead end. It leaves `place` alone if it finds none. */
bool free_place_find(const scaled_scene *scaled, const free_place_def *def, vec3 *place);
