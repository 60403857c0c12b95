/* How far a goal is, around the furniture, for something that can turn on the spot and rise straight up.
 * It keeps the search for a road out of dead ends, and is worked out only as far as it is asked. */
#pragma once

#include "server/games/race/scene/voxel_grid.h"
#include "server/geometry/heap.h"

typedef struct {
    const space *space;
    uint32_t *costs; /* for each cell: 0 until it is reached */
    int *reached;
    uint32_t reached_count;
    heap open;
    int start[3];
    vec3 goal;
    uint16_t region;
    uint32_t rise_cost, tight_factor;
    uint32_t frontier;     /* the cost and estimate of the last cell settled */
    uint32_t horizon;      /* it settles none beyond this */
    int64_t cells_settled; /* since it was created */
} guide;

guide guide_create(const space *space);
void guide_free(guide *guide);

typedef struct {
    vec3 start, goal; /* questions near the way between them are the cheapest */
    float rise_cost;  /* how many metres a metre of rise or fall counts as */
    float leeway;     /* off the shortest way by more than this, distances are only lower bounds */
    int wariness;     /* from 0: of tight places, where a road may not fit after all */
} guide_def;

/* Forgets the last goal. */
void guide_aim(guide *guide, guide_def def);

/* INFINITY where the grid knows no way. */
float guide_distance(guide *guide, vec3 point);

/* The next on the way to the goal from a cell whose distance has been asked for; at the goal, the same. */
int guide_next_cell(const guide *guide, int cell);

/* The points of the shortest way from `start` that lie about `reach` from either end of it. Where there is no
 * way, or it is shorter than that, they keep their values. */
void guide_landmarks(guide *guide, vec3 start, float reach, vec3 *first, vec3 *last);
