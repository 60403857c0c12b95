#include "common/games/maze/world.h"

#include "common/base/memory.h"
#include "common/scene/scene.h"

#define SHORTEST_SIDE 0.1f

enum { LONGEST_MATCH_SECONDS = 3600 }; /* so that times fit 32 bits of microseconds */

bool maze_has_neighbour(const maze_grid *grid, uint32_t cell, maze_way way) {
    int column = (int)(cell % grid->columns) + maze_way_east(way);
    int row = (int)(cell / grid->columns) + maze_way_south(way);
    return column >= 0 && column < (int)grid->columns && row >= 0 && row < (int)grid->rows;
}

void maze_join(maze_grid *grid, uint32_t cell, maze_way way) {
    grid->ways[cell] |= (uint8_t)(1U << way);
    grid->ways[maze_neighbour(grid, cell, way)] |= (uint8_t)(1U << maze_way_back(way));
}

uint32_t maze_measure(const maze_grid *grid, uint32_t from, uint16_t steps[MAZE_MAX_CELLS]) {
    for (uint32_t cell = 0; cell < MAZE_MAX_CELLS; cell++) {
        steps[cell] = MAZE_UNREACHED;
    }
    uint32_t queue[MAZE_MAX_CELLS] = {from};
    uint32_t count = 1;
    steps[from] = 0;
    for (uint32_t i = 0; i < count; i++) {
        for (maze_way way = 0; way < MAZE_NO_WAY; way++) {
            uint32_t next = maze_neighbour(grid, queue[i], way);
            if (maze_leads(grid, queue[i], way) && steps[next] == MAZE_UNREACHED) {
                steps[next] = (uint16_t)(steps[queue[i]] + 1);
                queue[count++] = next;
            }
        }
    }
    return count;
}

vec3 maze_area_point(const maze_area *area, vec2 offset) {
    vec2 plan = vec2_add_scaled(vec2_scale(area->east, offset.x), offset.y, maze_area_south(area));
    return vec3_add(area->corner, (vec3){plan.x, 0.0f, plan.y});
}

vec2 maze_area_offset(const maze_area *area, vec3 point) {
    return maze_area_resolve(area, vec3_on_plan(vec3_sub(point, area->corner)));
}

vec3 maze_point(const maze_design *design, vec2 cells) {
    vec2 size = maze_cell_size(design);
    return maze_area_point(&design->area, (vec2){(cells.x + 0.5f) * size.x, (cells.y + 0.5f) * size.y});
}

vec3 maze_cell_middle(const maze_design *design, uint32_t cell) {
    uint32_t row = cell / design->grid.columns;
    return maze_point(design, (vec2){(float)(cell % design->grid.columns), (float)row});
}

/* Every comparison here is false for NaN. */
static bool area_is_sound(const maze_area *area) {
    return vec3_length(area->corner) <= 2 * SCENE_MAX_REACH &&
           fabsf(vec2_length(area->east) - 1.0f) <= 0.001f && area->size.x >= SHORTEST_SIDE &&
           area->size.y >= SHORTEST_SIDE && vec2_length(area->size) <= SCENE_MAX_SPAN;
}

static bool is_from_one_to(uint32_t value, uint32_t most) {
    return value >= 1 && value <= most;
}

/* A runner can neither step over a coin, nor reach one from the next cell. */
static bool tuning_is_sound(const maze_tuning *tuning) {
    return is_from_one_to(tuning->reach, MAZE_CELL / 2 - 1) &&
           is_from_one_to(tuning->top_speed, tuning->reach) &&
           is_from_one_to(tuning->acceleration, tuning->top_speed) &&
           is_from_one_to(tuning->seconds, LONGEST_MATCH_SECONDS);
}

static bool is_open_cell(const maze_grid *grid, uint32_t cell) {
    return cell < maze_cell_count(grid) && grid->ways[cell] != 0;
}

static bool is_tree(const maze_grid *grid, uint32_t root) {
    uint32_t open_cells = 0;
    uint32_t passage_ends = 0;
    for (uint32_t cell = 0; cell < maze_cell_count(grid); cell++) {
        open_cells += is_open_cell(grid, cell);
        for (maze_way way = 0; way < MAZE_NO_WAY; way++) {
            bool leads_back = maze_has_neighbour(grid, cell, way) &&
                              maze_leads(grid, maze_neighbour(grid, cell, way), maze_way_back(way));
            if (maze_leads(grid, cell, way) != leads_back) {
                return false;
            }
            passage_ends += leads_back;
        }
    }
    uint16_t steps[MAZE_MAX_CELLS];
    return is_open_cell(grid, root) && passage_ends == 2 * (open_cells - 1) &&
           maze_measure(grid, root, steps) == open_cells;
}

static bool places_are_sound(const maze_design *design) {
    bool has_coin[MAZE_MAX_CELLS] = {0};
    for (uint32_t coin = 0; coin < design->coin_count; coin++) {
        if (!is_open_cell(&design->grid, design->coins[coin]) || has_coin[design->coins[coin]]) {
            return false;
        }
        has_coin[design->coins[coin]] = true;
    }
    for (int i = 0; i < MAX_SEATS; i++) {
        if (!is_open_cell(&design->grid, design->starts[i]) || has_coin[design->starts[i]]) {
            return false;
        }
    }
    return true;
}

static bool check(const maze_design *design, reason *why) {
    const maze_grid *grid = &design->grid;
    if (!area_is_sound(&design->area)) {
        return refuse(why, "the maze's place or size is out of range");
    }
    if (!tuning_is_sound(&design->tuning)) {
        return refuse(why, "the maze's tuning is out of range");
    }
    if (!is_from_one_to(grid->columns, MAZE_MAX_SIDE) || !is_from_one_to(grid->rows, MAZE_MAX_SIDE) ||
        maze_cell_count(grid) > MAZE_MAX_CELLS) {
        return refuse(why, "the maze is %u by %u cells; expected at most %d a side and %d in all",
                      grid->columns, grid->rows, MAZE_MAX_SIDE, MAZE_MAX_CELLS);
    }
    if (!is_tree(grid, design->starts[0])) {
        return refuse(why, "the maze's passages do not give exactly one route to each open cell");
    }
    return (is_from_one_to(design->coin_count, MAZE_MAX_COINS) && places_are_sound(design)) ||
           refuse(why, "the maze's coins and starts are not on open cells of their own");
}

game_world *maze_world_create(const maze_design *design, reason *why) {
    if (!check(design, why)) {
        return NULL;
    }
    maze_world *world = memory_new(1, sizeof *world);
    world->design = *design;
    for (uint32_t coin = 0; coin < design->coin_count; coin++) {
        maze_measure(&design->grid, design->coins[coin], world->steps_to_coin[coin]);
    }
    return (game_world *)world;
}
