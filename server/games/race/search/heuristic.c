/* A* from the goal towards the start, resumed whenever a cell is asked for that it has not settled. Its
 * estimate is consistent, so every settled cell has its true distance. */
#include "server/games/race/search/heuristic.h"

#include <string.h>

#include "common/base/memory.h"
#include "server/games/race/road/work.h"

#define SETTLED 0x80000000U

enum { STRAIGHT = 10, DIAGONAL = 14, TIGHT_FACTOR = 2, WARY_FACTOR = 6, GOAL_COST = 1 };

static const int steps[][3] = {{1, 0, 0},  {-1, 0, 0}, {0, 0, 1},   {0, 0, -1}, {1, 0, 1},
                               {-1, 0, 1}, {1, 0, -1}, {-1, 0, -1}, {0, 1, 0},  {0, -1, 0}};

heuristic heuristic_create(const voxel_grid *voxels, int64_t *work_left) {
    return (heuristic){.voxels = voxels,
                       .costs = memory_new((size_t)voxels->count, sizeof(uint32_t)),
                       .reached = memory_resize(NULL, (size_t)voxels->count, sizeof(int)),
                       .work_left = work_left};
}

void heuristic_free(heuristic *heuristic) {
    free(heuristic->costs);
    free(heuristic->reached);
    bucket_queue_free(&heuristic->open);
    memset(heuristic, 0, sizeof *heuristic);
}

static void split_cell(const voxel_grid *voxels, int cell, int at[3]) {
    int row = cell / voxels->size[0];
    at[0] = cell % voxels->size[0];
    at[1] = row % voxels->size[1];
    at[2] = row / voxels->size[1];
}

static int cell_beside(const voxel_grid *voxels, int cell, const int step[3]) {
    return cell + (step[2] * voxels->size[1] + step[1]) * voxels->size[0] + step[0];
}

static uint32_t free_cost(const heuristic *heuristic, int x, int y, int z) {
    int flat = STRAIGHT * int_max(abs(x), abs(z)) + (DIAGONAL - STRAIGHT) * int_min(abs(x), abs(z));
    return (uint32_t)flat + heuristic->rise_cost * (uint32_t)abs(y);
}

static uint32_t cost_from_start(const heuristic *heuristic, const int at[3]) {
    return free_cost(heuristic, at[0] - heuristic->start[0], at[1] - heuristic->start[1],
                     at[2] - heuristic->start[2]);
}

static inline void reach(heuristic *heuristic, int cell, uint32_t cost, uint32_t estimate) {
    if (heuristic->costs[cell] == 0) {
        heuristic->reached[heuristic->reached_count++] = cell;
    }
    heuristic->costs[cell] = cost;
    bucket_queue_push(&heuristic->open, cost + estimate, (uint32_t)cell);
}

void heuristic_set_goal(heuristic *heuristic, heuristic_def def) {
    for (uint32_t i = 0; i < heuristic->reached_count; i++) {
        heuristic->costs[heuristic->reached[i]] = 0;
    }
    heuristic->reached_count = 0;
    bucket_queue_clear(&heuristic->open);
    heuristic->goal = def.goal;
    heuristic->rise_cost = (uint32_t)(def.rise_cost * STRAIGHT);
    heuristic->tight_factor = (uint32_t)(TIGHT_FACTOR + WARY_FACTOR * def.wariness);
    split_cell(heuristic->voxels, voxel_grid_cell_near(heuristic->voxels, def.start), heuristic->start);
    int cell = voxel_grid_cell_near(heuristic->voxels, def.goal);
    heuristic->region = heuristic->voxels->regions[cell];
    if (heuristic->region != NO_REGION) {
        reach(heuristic, cell, GOAL_COST, 0);
    }
    heuristic->frontier = 0;
    heuristic->horizon = UINT32_MAX;
    heuristic_distance(heuristic, def.start);
    heuristic->horizon = heuristic->frontier + (uint32_t)(def.leeway * (STRAIGHT / VOXEL_SIZE));
}

static void settle(heuristic *heuristic, int cell) {
    const voxel_grid *voxels = heuristic->voxels;
    uint32_t cost = heuristic->costs[cell];
    heuristic->costs[cell] |= SETTLED;
    *heuristic->work_left -= WORK_CELL;
    int at[3];
    split_cell(voxels, cell, at);
    heuristic->frontier = cost + cost_from_start(heuristic, at);
#pragma GCC unroll 10
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        const int *step = steps[i];
        int next = cell_beside(voxels, cell, step);
        uint32_t known = heuristic->costs[next];
        if (voxels->states[next] == CELL_BLOCKED || known & SETTLED) {
            continue;
        }
        uint32_t factor = voxels->states[next] == CELL_TIGHT ? heuristic->tight_factor : 1;
        uint32_t total = cost + factor * free_cost(heuristic, step[0], step[1], step[2]);
        if (known == 0 || total < known) {
            reach(heuristic, next, total,
                  cost_from_start(heuristic, (int[]){at[0] + step[0], at[1] + step[1], at[2] + step[2]}));
        }
    }
}

/* A cell that is not settled would have been, if its cost and estimate came to less than the frontier's. */
static float lower_bound(const heuristic *heuristic, int cell, vec3 point) {
    int at[3];
    split_cell(heuristic->voxels, cell, at);
    float by_frontier =
        ((float)heuristic->frontier - (float)cost_from_start(heuristic, at)) * (VOXEL_SIZE / STRAIGHT);
    return float_max(by_frontier, vec3_plan_distance(point, heuristic->goal));
}

float heuristic_distance(heuristic *heuristic, vec3 point) {
    int cell = voxel_grid_cell_near(heuristic->voxels, point);
    if (heuristic->voxels->regions[cell] != heuristic->region) {
        return INFINITY;
    }
    while (!(heuristic->costs[cell] & SETTLED)) {
        if (heuristic->open.count == 0) {
            return INFINITY;
        }
        if (heuristic->frontier > heuristic->horizon) {
            return lower_bound(heuristic, cell, point);
        }
        int next = (int)bucket_queue_pop(&heuristic->open);
        if (!(heuristic->costs[next] & SETTLED)) {
            settle(heuristic, next);
        }
    }
    return (float)((heuristic->costs[cell] & ~SETTLED) - GOAL_COST) * (VOXEL_SIZE / STRAIGHT);
}

int heuristic_next_cell(const heuristic *heuristic, int cell) {
    int best = cell;
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        int next = cell_beside(heuristic->voxels, cell, steps[i]);
        best =
            heuristic->costs[next] & SETTLED && heuristic->costs[next] < heuristic->costs[best] ? next : best;
    }
    return best;
}

void heuristic_landmarks(heuristic *heuristic, vec3 start, float reach, vec3 *first, vec3 *last) {
    if (heuristic_distance(heuristic, start) == INFINITY) {
        return;
    }
    int cell = voxel_grid_cell_near(heuristic->voxels, start);
    bool has_left = false;
    for (int before = -1; cell != before; before = cell, cell = heuristic_next_cell(heuristic, cell)) {
        vec3 position = voxel_grid_position(heuristic->voxels, cell);
        if (!has_left && vec3_plan_distance(position, start) >= reach) {
            *first = position;
            has_left = true;
        }
        if (vec3_plan_distance(position, heuristic->goal) >= reach) {
            *last = position;
        }
    }
}
