/* The search's heuristic: the distance to a goal around the furniture, on the voxel grid, ignoring the
 * turning circle and the steepest slope. It keeps the search out of dead ends, and is computed only as far as
 * it is asked. */
#pragma once

#include "server/games/race/scene/voxel_grid.h"
#include "server/games/race/search/bucket_queue.h"

typedef struct {
    const voxel_grid *voxels;
    uint32_t *costs; /* for each cell: 0 until it is reached */
    int *reached;
    uint32_t reached_count;
    bucket_queue open;
    int start[3];
    vec3 goal;
    uint16_t region;
    uint32_t rise_cost, tight_factor;
    uint32_t frontier; /* the cost and estimate of the last cell settled */
    uint32_t horizon;  /* it settles none beyond this */
    int64_t *work_left;
} heuristic;

heuristic heuristic_create(const voxel_grid *voxels, int64_t *work_left);
void heuristic_free(heuristic *heuristic);

typedef struct {
    vec3 start, goal; /* questions near the way between them are the cheapest */
    float rise_cost;  /* how many metres a metre of rise or fall counts as */
    float leeway;     /* off the shortest way by more than this, distances are only lower bounds */
    int wariness;     /* from 0: of tight places, where a road may not fit after all */
} heuristic_def;

/* Forgets the last goal. */
void heuristic_set_goal(heuristic *heuristic, heuristic_def def);

/* INFINITY where the grid knows no way. */
float heuristic_distance(heuristic *heuristic, vec3 point);

/* The next on the way to the goal from a cell whose distance has been asked for; at the goal, the same. */
int heuristic_next_cell(const heuristic *heuristic, int cell);

/* The points of the shortest way from `start` that lie about `reach` from either end of it. Where there is no
 * way, or it is shorter than that, they keep their values. */
void heuristic_landmarks(heuristic *heuristic, vec3 start, float reach, vec3 *first, vec3 *last);
