#include "proto/stored/maze_codec.h"

#include "common/games/maze/world.h"

static void wire_area(wire *wire, maze_area *area) {
    wire_vec3(wire, &area->corner);
    wire_float(wire, &area->east.x);
    wire_float(wire, &area->east.y);
    wire_float(wire, &area->size.x);
    wire_float(wire, &area->size.y);
}

static void wire_tuning(wire *wire, maze_tuning *tuning) {
    wire_count(wire, &tuning->top_speed, UINT16_MAX);
    wire_count(wire, &tuning->acceleration, UINT16_MAX);
    wire_count(wire, &tuning->reach, UINT16_MAX);
    wire_count(wire, &tuning->seconds, UINT16_MAX);
}

/* A passage is sent once, by the cell to its west or north. */
static void wire_grid(wire *wire, maze_grid *grid) {
    wire_count(wire, &grid->columns, MAZE_MAX_SIDE);
    wire_count(wire, &grid->rows, MAZE_MAX_SIDE);
    if (!wire_require(wire, maze_cell_count(grid) <= MAZE_MAX_CELLS)) {
        return;
    }
    for (uint32_t cell = 0; cell < maze_cell_count(grid); cell++) {
        for (maze_way way = MAZE_EAST; way <= MAZE_SOUTH; way++) {
            bool leads = maze_leads(grid, cell, way);
            wire_bool(wire, &leads);
            if (leads && wire_require(wire, maze_has_neighbour(grid, cell, way))) {
                maze_join(grid, cell, way);
            }
        }
    }
}

static void wire_design(wire *wire, maze_design *design) {
    wire_area(wire, &design->area);
    wire_tuning(wire, &design->tuning);
    wire_grid(wire, &design->grid);
    wire_count(wire, &design->coin_count, MAZE_MAX_COINS);
    for (uint32_t coin = 0; coin < design->coin_count; coin++) {
        wire_count(wire, &design->coins[coin], MAZE_MAX_CELLS - 1);
    }
    for (int i = 0; i < MAX_SEATS; i++) {
        wire_count(wire, &design->starts[i], MAZE_MAX_CELLS - 1);
    }
}

void maze_world_write(wire *wire, const game_world *world) {
    maze_design design = *maze_design_of(world);
    wire_design(wire, &design);
}

game_world *maze_world_read(wire *wire, reason *why) {
    maze_design design = {0};
    wire_design(wire, &design);
    if (wire->failed) {
        reason_set(why, "the maze is damaged or cut short");
        return NULL;
    }
    return maze_world_create(&design, why);
}
