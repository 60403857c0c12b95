/* A dense block of the field's nodes, in which each one's distance to the nearest solid is worked out. */
#pragma once

#include "server/games/race/scene/solids.h"

#define FIELD_CELL 0.05f

/* Lengths are whole steps, which are as fine as lets a square fit in 16 bits. */
enum { STEPS_PER_CELL = 30, RANGE_CELLS = 7, RANGE_STEPS = RANGE_CELLS * STEPS_PER_CELL };

typedef struct field_block {
    vec3 origin;
    int size[3];           /* in nodes, along x, y and z */
    int row_length;        /* a little more than size[0] */
    uint16_t *squared;     /* each node's distance, squared */
    uint16_t *to_solid[3]; /* in two's complement */
    void *memory;          /* that holds those */
} field_block;

/* With room for any size up to this. Set `origin` and `size` before each measurement. */
field_block field_block_create(const int most_size[3]);
void field_block_free(field_block *block);

/* A node that is further than RANGE_STEPS from everything is given that. */
void field_block_measure(field_block *block, const solids *solids);

static inline int field_block_node(const field_block *block, int x, int y, int z) {
    return (z * block->size[1] + y) * block->row_length + x;
}
