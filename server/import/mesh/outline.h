/* The borders of a piece of floor as polygons, with their edges laid on the walls that the mesh shows. */
#pragma once

#include "server/import/mesh/columns.h"

typedef struct {
    ring ring;
    bool *is_wall; /* for the edge from each corner to the next */
} outline;

typedef struct {
    outline *items; /* the outer one, and then the holes; a thin hole may have only two corners */
    uint32_t count;
} outlines;

/* For the cells that mask_take_piece gave, from a seed that was the piece's first cell. */
outlines outlines_of_piece(const columns *columns, const int *cells, int count);
void outlines_free(outlines *outlines);

/* The share of its length that is wall. */
float outline_enclosure(const outline *outline);
