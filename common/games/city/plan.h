/* A town as it travels and is stored: a grid of tiles, and where that grid lies on the floor.
 *
 * The whole game is played on this grid, with a tile as the unit of length, so a town drives the same at any
 * scale. Tile (column, row) covers [column, column + 1) by [row, row + 1). */
#pragma once

#include <stdint.h>

#include "common/base/reason.h"
#include "common/games/game.h"

enum {
    CITY_MAX_SIDE = 64,
    CITY_MAX_TILES = CITY_MAX_SIDE * CITY_MAX_SIDE,
    CITY_MAX_NODES = 160, /* junctions, dead ends and garages */
    CITY_WAYS = 4,        /* +x, +y, -x, -y: each is a right turn from the one before */
};

#define CITY_SMALLEST_TILE 0.05f /* metres */
#define CITY_LARGEST_TILE 1.0f

/* These numbers travel on the wire and are stored. */
typedef enum {
    TILE_NONE, /* furniture, or floor that the town does not use */
    TILE_LOT,  /* for a building or a garden */
    TILE_STREET,
    TILE_DEAD_END,
    TILE_GARAGE,
    TILE_ALL_WAY_STOP,
    TILE_MAIN_ALONG_X, /* those who come along the other axis must stop */
    TILE_MAIN_ALONG_Y,
    TILE_LIGHTS,
    TILE_KIND_COUNT,
} city_tile_kind;

typedef struct {
    uint8_t kind;
    uint8_t arms; /* a bit for each way in which a street leaves it */
} city_tile;

typedef struct {
    vec3 origin;     /* the grid's corner, on the floor */
    float angle;     /* from the scene's x toward its z, to the grid's x */
    float tile_size; /* metres */
    uint32_t seed;   /* of the addresses and the buildings */
    uint32_t columns, rows;
    city_tile tiles[CITY_MAX_TILES]; /* row by row */
} city_plan;

/* Every street must meet another, and no street may reach the grid's edge. A tile next to a node is a
 * straight street. */
bool city_plan_check(const city_plan *plan, reason *why);

vec3 city_plan_point(const city_plan *plan, vec2 point);
vec3 city_plan_direction(const city_plan *plan, vec2 direction);

static inline int way_turned(int way, int right_turns) {
    return (way + right_turns) & (CITY_WAYS - 1);
}

static inline int way_back(int way) {
    return way_turned(way, 2);
}

static inline vec2 way_vector(int way) {
    static const vec2 vectors[CITY_WAYS] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    return vectors[way];
}

static inline vec2 right_of(vec2 heading) {
    return (vec2){-heading.y, heading.x};
}

static inline bool tile_has_arm(city_tile tile, int way) {
    return tile.arms >> way & 1;
}

static inline int tile_arm_count(city_tile tile) {
    return __builtin_popcount(tile.arms);
}

/* The arm that is not `way`, of a tile with two; or the only arm of an end. */
static inline int tile_other_arm(city_tile tile, int way) {
    unsigned others = tile.arms & ~(1U << way);
    return others ? __builtin_ctz(others) : way;
}

static inline bool tile_is_straight(city_tile tile) {
    return tile.arms == 0x5 || tile.arms == 0xA;
}

static inline bool tile_is_junction(city_tile tile) {
    return tile.kind >= TILE_ALL_WAY_STOP;
}

static inline bool tile_is_node(city_tile tile) {
    return tile.kind > TILE_STREET;
}

static inline int city_tile_count(const city_plan *plan) {
    return (int)(plan->columns * plan->rows);
}

/* The tile must not be on the grid's edge. */
static inline int city_neighbour(const city_plan *plan, int tile, int way) {
    int stride = way & 1 ? (int)plan->columns : 1;
    return way < 2 ? tile + stride : tile - stride;
}

static inline vec2 city_tile_center(const city_plan *plan, int tile) {
    int row = tile / (int)plan->columns;
    return (vec2){(float)(tile % (int)plan->columns) + 0.5f, (float)row + 0.5f};
}

/* The nearest tile, for a point beyond the grid. */
static inline int city_tile_at(const city_plan *plan, vec2 point) {
    int column = (int)float_clamp(point.x, 0, (float)plan->columns - 1);
    return (int)float_clamp(point.y, 0, (float)plan->rows - 1) * (int)plan->columns + column;
}

static inline bool city_tile_is_on_edge(const city_plan *plan, int tile) {
    uint32_t column = (uint32_t)tile % plan->columns;
    uint32_t row = (uint32_t)tile / plan->columns;
    return column == 0 || row == 0 || column == plan->columns - 1 || row == plan->rows - 1;
}
