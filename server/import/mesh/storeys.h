/* The heights at which a mesh has floors: large level surfaces with free space above them. */
#pragma once

#include "server/import/mesh/grid.h"

#define FLOOR_RIPPLE 0.06f /* a scanned floor strays this far from its height */

enum { MAX_STOREYS = 8, MAX_LEVELS = 4 };

typedef struct {
    float levels[MAX_LEVELS]; /* the largest floor, and then any a step above or below it */
    int level_count;
    float top; /* where the mesh ends, or the next storey begins */
} storey;

/* Lists what may be storeys, from below, and counts them. Each reaches to the top of the mesh. */
int storeys_find(const surfels *surfels, const grid *grid, storey storeys[MAX_STOREYS]);

float storey_lowest(const storey *storey);
