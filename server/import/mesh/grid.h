/* Square cells over a mesh's plan, lined up with its walls, and masks over those cells. Cells are numbered
 * row by row. Nothing lies in the outermost few, so a cell that is in use has all its neighbours. */
#pragma once

#include "server/import/mesh/surfels.h"

enum { GRID_MARGIN = 8, NO_CELL = -1 };

typedef struct {
    vec2 origin; /* the outer corner of the first cell */
    vec2 along;  /* a row; unit length. Rows follow each other a quarter turn from it, from x towards z. */
    float cell;  /* its side */
    int columns, count;
    int steps[4]; /* to the neighbours: along the row, and on by quarter turns */
} grid;

/* Cells of 5 cm, or larger ones in a hall. There must be surfels. */
grid grid_over(const surfels *surfels);

/* Or NO_CELL. */
int grid_cell_at(const grid *grid, vec3 point);

vec2 grid_middle(const grid *grid, int cell);

static inline float grid_area(const grid *grid, int cell_count) {
    return (float)cell_count * grid->cell * grid->cell;
}

/* All false. Release with free(). */
bool *mask_new(const grid *grid);

/* By a square that reaches so many cells to each side. */
void mask_grow(const grid *grid, bool *mask, int reach);
void mask_shrink(const grid *grid, bool *mask, int reach);

/* Sets whatever it surrounds. */
void mask_fill_holes(const grid *grid, bool *mask);

/* Moves the piece that `seed` is in out of the mask and into `cells`, which has room for all, and counts it.
 */
int mask_take_piece(const grid *grid, bool *mask, int seed, int *cells);
