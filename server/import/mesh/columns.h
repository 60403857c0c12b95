/* What one storey of a mesh has over each cell of the grid. */
#pragma once

#include "server/import/mesh/storeys.h"

#define SLICE 0.05f /* the height that one bit of a column stands for, from the storey's lowest floor up */

enum { NO_LEVEL = -1 };

typedef struct {
    uint64_t filled, upright; /* the slices that have any surface, and an upright one */
    vec2 upright_sum;         /* of the places of upright surfels, from the cell's middle */
    uint32_t upright_count;
    float ceiling;    /* the lowest surface overhead, above the lowest floor; 0 for none */
    int8_t level;     /* of the floor that was seen here, or NO_LEVEL */
    bool has_surface; /* at any height of the storey */
    bool has_drop;    /* a level surface well below the floor */
    bool is_wall;     /* or something as tall */
} column;

typedef struct {
    const surfels *surfels;
    const grid *grid;
    storey storey;
    float base;    /* the lowest floor */
    column *items; /* release with free() */
} columns;

columns columns_of_storey(const surfels *surfels, const grid *grid, storey storey);

/* The bits for heights from `low` up to `high`. */
uint64_t slices_between(float low, float high);

static inline float slices_height(uint64_t slices) {
    return SLICE * (float)__builtin_popcountll(slices);
}

/* Where its upright surfels are, on average. It must have some. */
vec2 columns_upright_place(const columns *columns, int cell);
