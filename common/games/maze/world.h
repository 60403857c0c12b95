/* What never changes in a maze: where it lies, its passages, its coins and how fast its runners are.
 *
 * The rules know only the grid. Columns run east and rows south, whichever way those point in the room, and
 * cells are numbered row by row. The open cells and their passages are a tree. */
#pragma once

#include "common/games/game.h"

enum {
    MAZE_MAX_SIDE = 64, /* cells */
    MAZE_MAX_CELLS = 1024,
    MAZE_FEWEST_CELLS = 16, /* that are open */
    MAZE_MAX_COINS = 32,
    MAZE_CELL = 4096, /* the units of a runner's position, from one cell's middle to the next */
    MAZE_UNREACHED = UINT16_MAX,
};

/* Clockwise, seen from above. */
typedef enum { MAZE_EAST, MAZE_SOUTH, MAZE_WEST, MAZE_NORTH, MAZE_NO_WAY } maze_way;

/* A level rectangle in the scene. */
typedef struct {
    vec3 corner; /* the north-west one */
    vec2 east;   /* on the plan, of unit length */
    vec2 size;   /* eastward and southward */
} maze_area;

typedef struct {
    uint32_t columns, rows;
    uint8_t ways[MAZE_MAX_CELLS]; /* a bit for each maze_way that leads out; none in a solid cell */
} maze_grid;

typedef struct {
    uint32_t top_speed;    /* units a tick */
    uint32_t acceleration; /* added to that each tick */
    uint32_t reach;        /* for a coin, in units */
    uint32_t seconds;      /* that a match may last */
} maze_tuning;

#define MAZE_DEFAULT_TUNING \
    ((maze_tuning){.top_speed = 120, .acceleration = 12, .reach = 1400, .seconds = 600})

typedef struct {
    maze_area area;
    maze_tuning tuning;
    maze_grid grid;
    uint32_t coin_count;
    uint32_t coins[MAZE_MAX_COINS]; /* their cells */
    uint32_t starts[MAX_SEATS];     /* a match of N uses the first N */
} maze_design;

typedef struct {
    maze_design design;
    uint16_t steps_to_coin[MAZE_MAX_COINS][MAZE_MAX_CELLS]; /* for computer players only */
} maze_world;

/* NULL unless every number is in range, the passages are one tree, and every coin and start is on it.
 * Release the world with `maze_game.free_world`. */
game_world *maze_world_create(const maze_design *design, reason *why);

static inline const maze_world *maze_world_of(const game_world *world) {
    return (const maze_world *)world;
}

static inline const maze_design *maze_design_of(const game_world *world) {
    return &maze_world_of(world)->design;
}

static inline int maze_way_east(maze_way way) {
    return (way == MAZE_EAST) - (way == MAZE_WEST);
}

static inline int maze_way_south(maze_way way) {
    return (way == MAZE_SOUTH) - (way == MAZE_NORTH);
}

static inline maze_way maze_way_back(maze_way way) {
    return (way + 2) % MAZE_NO_WAY;
}

static inline uint32_t maze_cell_count(const maze_grid *grid) {
    return grid->columns * grid->rows;
}

static inline bool maze_leads(const maze_grid *grid, uint32_t cell, maze_way way) {
    return (uint32_t)grid->ways[cell] >> way & 1U;
}

/* Whether the grid goes on that way, wall or no wall. */
bool maze_has_neighbour(const maze_grid *grid, uint32_t cell, maze_way way);

static inline uint32_t maze_neighbour(const maze_grid *grid, uint32_t cell, maze_way way) {
    return (uint32_t)((int)cell + maze_way_east(way) + maze_way_south(way) * (int)grid->columns);
}

/* Opens a passage from both of its ends. */
void maze_join(maze_grid *grid, uint32_t cell, maze_way way);

/* Fills in the steps to each cell, or MAZE_UNREACHED. Returns how many cells it reached. */
uint32_t maze_measure(const maze_grid *grid, uint32_t from, uint16_t steps[MAZE_MAX_CELLS]);

static inline vec2 maze_area_south(const maze_area *area) {
    return (vec2){-area->east.y, area->east.x};
}

/* A direction on the plan, as how far east and south it goes. */
static inline vec2 maze_area_resolve(const maze_area *area, vec2 direction) {
    return (vec2){vec2_dot(direction, area->east), vec2_dot(direction, maze_area_south(area))};
}

/* Metres east and south of the corner, to the scene and back. */
vec3 maze_area_point(const maze_area *area, vec2 offset);
vec2 maze_area_offset(const maze_area *area, vec3 point);

/* In metres. A cell is as near to square as lets the grid fill the area. */
static inline vec2 maze_cell_size(const maze_design *design) {
    return (vec2){design->area.size.x / (float)design->grid.columns,
                  design->area.size.y / (float)design->grid.rows};
}

/* The shorter side of a cell, which the walls, the coins and the runners are sized by. */
static inline float maze_scale(const maze_design *design) {
    return float_min(maze_cell_size(design).x, maze_cell_size(design).y);
}

/* The point of the scene that is so many cells east and south of the first cell's middle. */
vec3 maze_point(const maze_design *design, vec2 cells);
vec3 maze_cell_middle(const maze_design *design, uint32_t cell);
