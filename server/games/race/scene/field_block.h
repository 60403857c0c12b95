/* A dense block of the field's nodes, in which each one's distance to the nearest solid is worked out. */
#pragma once

#include "server/games/race/scene/solids.h"

#define FIELD_CELL 0.05f

typedef struct field_block {
    vec3 origin;
    int size[3];    /* in nodes, along x, y and z */
    int row_length; /* a little more than size[0] */
    float *squared; /* each node's distance, squared */
    float *to_solid[3];
} field_block;

/* With room for any size up to this. Set `origin` and `size` before each measurement. */
field_block field_block_create(const int most_size[3]);
void field_block_free(field_block *block);

/* A node that is further than `range` from everything is given that. */
void field_block_measure(field_block *block, const solids *solids, float range);

static inline int field_block_node(const field_block *block, int x, int y, int z) {
    return (z * block->size[1] + y) * block->row_length + x;
}
