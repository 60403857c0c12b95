/* The nodes beside solids are measured exactly. Along each axis in turn, every node is then offered the
 * nearest points of others, eight nodes of a row at once. */
#include "server/games/race/scene/field_block.h"

#include <string.h>

#include "common/base/memory.h"
#include "server/base/huge_pages.h"
#include "server/games/race/scene/field_seeding.h"

enum { OCTET = 8, LONGEST_HOP = 4, ARRAYS = 4 };

typedef uint16_t octet __attribute__((vector_size(OCTET * sizeof(uint16_t))));

/* It ends in an octet that nothing seeds, which is more than all hops together can cross. */
static int row_length_for(int nodes) {
    return (nodes + SEEDED_PAST_ROW + 2 * OCTET - 1) / OCTET * OCTET;
}

field_block field_block_create(const int most_size[3]) {
    size_t count = (size_t)row_length_for(most_size[0]) * (size_t)most_size[1] * (size_t)most_size[2];
    size_t size = ARRAYS * count * sizeof(uint16_t) + 2 * (size_t)HUGE_PAGE_SIZE;
    void *memory = memory_resize(NULL, size, 1);
    uint16_t *arrays = huge_pages_within(memory, size); /* small ones take longer to fault in than to fill */
    return (field_block){.memory = memory,
                         .squared = arrays,
                         .to_solid = {arrays + count, arrays + 2 * count, arrays + 3 * count}};
}

void field_block_free(field_block *block) {
    free(block->memory);
}

static inline octet octet_load(const uint16_t *values) {
    octet loaded;
    memcpy(&loaded, values, sizeof loaded);
    return loaded;
}

static inline void keep_where(octet mask, uint16_t *values, octet offered) {
    octet kept = (mask & offered) | (~mask & octet_load(values));
    memcpy(values, &kept, sizeof kept);
}

/* Offers the nodes at `to` the nearest points of those at `from`, which lie `cells` beyond them on an axis.
 * The axes before that one are done, so their parts of the way are not carried. */
static inline void pass_on(const field_block *block, int to, int from, int axis, int cells) {
    int step = cells * STEPS_PER_CELL;
    int furthest = UINT8_MAX - abs(step); /* or the square would overflow */
    octet squared = octet_load(&block->squared[from]);
    octet along = octet_load(&block->to_solid[axis][from]);
    octet offered = squared + along * (uint16_t)(2 * step) + (uint16_t)(step * step);
    octet is_nearer = (octet)(offered < octet_load(&block->squared[to]));
    if (furthest < RANGE_STEPS) {
        is_nearer &= (octet)(squared < (uint16_t)(furthest * furthest));
    }
    keep_where(is_nearer, &block->squared[to], offered);
    keep_where(is_nearer, &block->to_solid[axis][to], along + (uint16_t)step);
    for (int later = axis + 1; later < 3; later++) {
        keep_where(is_nearer, &block->to_solid[later][to], octet_load(&block->to_solid[later][from]));
    }
}

/* In a sweep along x each node would wait for the one before it. Hops of 4, 2 and 1 cells reach as far. */
static void hop_along_rows(field_block block, int first, int count) {
    int last = first + count - 2 * OCTET;
#pragma GCC unroll 3
    for (int hop = LONGEST_HOP; hop > 0; hop /= 2) {
        for (int node = first; node <= last; node += OCTET) {
            pass_on(&block, node, node + hop, 0, hop);
        }
        for (int node = last; node >= first; node -= OCTET) {
            pass_on(&block, node + hop, node, 0, -hop);
        }
    }
}

/* There and back through the layers across an axis, which begin at `first` and are `stride` nodes apart. */
static inline void sweep(field_block block, int axis, int first, int stride) {
    int end = first + block.size[axis] * stride;
    for (int node = first + stride; node < end; node += OCTET) {
        pass_on(&block, node, node - stride, axis, -1);
    }
    for (int node = end - stride - OCTET; node >= first; node -= OCTET) {
        pass_on(&block, node, node + stride, axis, 1);
    }
}

static void clear(field_block block, int count) {
    const octet far = (octet){0} + RANGE_STEPS * RANGE_STEPS;
    for (int node = 0; node < count; node += OCTET) {
        memcpy(&block.squared[node], &far, sizeof far);
    }
    for (int axis = 0; axis < 3; axis++) {
        memset(block.to_solid[axis], 0, (size_t)count * sizeof *block.to_solid[axis]);
    }
}

void field_block_measure(field_block *block, const solids *solids) {
    block->row_length = row_length_for(block->size[0]);
    int sheet =
        block->row_length * block->size[1]; /* of nodes, which fits in the cache as a block does not */
    clear(*block, sheet * block->size[2]);
    field_block_seed(block, solids);
    for (int z = 0; z < block->size[2]; z++) {
        hop_along_rows(*block, z * sheet, sheet);
        sweep(*block, 1, z * sheet, block->row_length);
    }
    sweep(*block, 2, 0, sheet);
}
