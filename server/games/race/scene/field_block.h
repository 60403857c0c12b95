/* A dense block of the field's nodes, in which each one's distance to the nearest solid is worked out. */
#pragma once

#include "server/games/race/scene/solids.h"

#define TILE_CELL 0.05f

typedef struct tile {
    vec3 origin;
    int size[3];    /* in nodes, along x, y and z */
    int row_length; /* a little more than size[0] */
    float *squared; /* each node's distance, squared */
    float *to_solid[3];
} tile;

/* With room for any size up to this. Set `origin` and `size` before each measurement. */
tile tile_create(const int most_size[3]);
void tile_free(tile *tile);

/* A node that is further than `range` from everything is given that. */
void tile_measure(tile *tile, const solids *solids, float range);

static inline int tile_node(const tile *tile, int x, int y, int z) {
    return (z * tile->size[1] + y) * tile->row_length + x;
}
