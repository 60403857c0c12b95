/* A* from the goal towards the start, resumed whenever a cell is asked for that it has not settled. Its
 * estimate is consistent, so every settled cell has its true distance. */
#include "server/games/race/search/heuristic.h"

#include <string.h>

#include "common/base/memory.h"

#define SETTLED 0x80000000U

enum { STRAIGHT = 10, DIAGONAL = 14, TIGHT_FACTOR = 2, WARY_FACTOR = 6, GOAL_COST = 1 };

static const int steps[][3] = {{1, 0, 0},  {-1, 0, 0}, {0, 0, 1},   {0, 0, -1}, {1, 0, 1},
                               {-1, 0, 1}, {1, 0, -1}, {-1, 0, -1}, {0, 1, 0},  {0, -1, 0}};

guide guide_create(const space *space) {
    return (guide){.space = space, .costs = memory_new((size_t)space->count, sizeof(uint32_t))};
}

void guide_free(guide *guide) {
    free(guide->costs);
    free(guide->reached);
    heap_free(&guide->open);
    memset(guide, 0, sizeof *guide);
}

static void split_cell(const space *space, int cell, int at[3]) {
    int row = cell / space->size[0];
    at[0] = cell % space->size[0];
    at[1] = row % space->size[1];
    at[2] = row / space->size[1];
}

static int cell_beside(const space *space, int cell, const int step[3]) {
    return cell + (step[2] * space->size[1] + step[1]) * space->size[0] + step[0];
}

static uint32_t free_cost(const guide *guide, int x, int y, int z) {
    int flat = STRAIGHT * int_max(abs(x), abs(z)) + (DIAGONAL - STRAIGHT) * int_min(abs(x), abs(z));
    return (uint32_t)flat + guide->rise_cost * (uint32_t)abs(y);
}

static uint32_t cost_from_start(const guide *guide, const int at[3]) {
    return free_cost(guide, at[0] - guide->start[0], at[1] - guide->start[1], at[2] - guide->start[2]);
}

static void reach(guide *guide, int cell, uint32_t cost, uint32_t estimate) {
    if (guide->costs[cell] == 0) {
        guide->reached = memory_grow(guide->reached, guide->reached_count, sizeof *guide->reached);
        guide->reached[guide->reached_count++] = cell;
    }
    guide->costs[cell] = cost;
    heap_push(&guide->open, cost + estimate, (uint32_t)cell);
}

void guide_aim(guide *guide, guide_def def) {
    for (uint32_t i = 0; i < guide->reached_count; i++) {
        guide->costs[guide->reached[i]] = 0;
    }
    guide->reached_count = 0;
    guide->open.count = 0;
    guide->goal = def.goal;
    guide->rise_cost = (uint32_t)(def.rise_cost * STRAIGHT);
    guide->tight_factor = (uint32_t)(TIGHT_FACTOR + WARY_FACTOR * def.wariness);
    split_cell(guide->space, space_cell_near(guide->space, def.start), guide->start);
    int cell = space_cell_near(guide->space, def.goal);
    guide->region = guide->space->regions[cell];
    if (guide->region != NO_REGION) {
        reach(guide, cell, GOAL_COST, 0);
    }
    guide->frontier = 0;
    guide->horizon = UINT32_MAX;
    guide_distance(guide, def.start);
    guide->horizon = guide->frontier + (uint32_t)(def.leeway * (STRAIGHT / SPACE_CELL));
}

static void settle(guide *guide, int cell) {
    const space *space = guide->space;
    uint32_t cost = guide->costs[cell];
    guide->costs[cell] |= SETTLED;
    guide->cells_settled++;
    int at[3];
    split_cell(space, cell, at);
    guide->frontier = cost + cost_from_start(guide, at);
#pragma GCC unroll 10
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        const int *step = steps[i];
        int next = cell_beside(space, cell, step);
        uint32_t known = guide->costs[next];
        if (space->states[next] == CELL_BLOCKED || known & SETTLED) {
            continue;
        }
        uint32_t factor = space->states[next] == CELL_TIGHT ? guide->tight_factor : 1;
        uint32_t total = cost + factor * free_cost(guide, step[0], step[1], step[2]);
        if (known == 0 || total < known) {
            reach(guide, next, total,
                  cost_from_start(guide, (int[]){at[0] + step[0], at[1] + step[1], at[2] + step[2]}));
        }
    }
}

/* A cell that is not settled would have been, if its cost and estimate came to less than the frontier's. */
static float lower_bound(const guide *guide, int cell, vec3 point) {
    int at[3];
    split_cell(guide->space, cell, at);
    float by_frontier =
        ((float)guide->frontier - (float)cost_from_start(guide, at)) * (SPACE_CELL / STRAIGHT);
    return float_max(by_frontier, vec3_plan_distance(point, guide->goal));
}

float guide_distance(guide *guide, vec3 point) {
    int cell = space_cell_near(guide->space, point);
    if (guide->space->regions[cell] != guide->region) {
        return INFINITY;
    }
    while (!(guide->costs[cell] & SETTLED)) {
        if (guide->open.count == 0) {
            return INFINITY;
        }
        if (guide->frontier > guide->horizon) {
            return lower_bound(guide, cell, point);
        }
        int next = (int)heap_pop(&guide->open).item;
        if (!(guide->costs[next] & SETTLED)) {
            settle(guide, next);
        }
    }
    return (float)((guide->costs[cell] & ~SETTLED) - GOAL_COST) * (SPACE_CELL / STRAIGHT);
}

int guide_next_cell(const guide *guide, int cell) {
    int best = cell;
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        int next = cell_beside(guide->space, cell, steps[i]);
        best = guide->costs[next] & SETTLED && guide->costs[next] < guide->costs[best] ? next : best;
    }
    return best;
}

void guide_landmarks(guide *guide, vec3 start, float reach, vec3 *first, vec3 *last) {
    if (guide_distance(guide, start) == INFINITY) {
        return;
    }
    int cell = space_cell_near(guide->space, start);
    bool has_left = false;
    for (int before = -1; cell != before; before = cell, cell = guide_next_cell(guide, cell)) {
        vec3 position = space_position(guide->space, cell);
        if (!has_left && vec3_plan_distance(position, start) >= reach) {
            *first = position;
            has_left = true;
        }
        if (vec3_plan_distance(position, guide->goal) >= reach) {
            *last = position;
        }
    }
}
