/* The order in which to triangulate points: in rounds, each a random sample about eight times the last, and
 * along a Z curve within a round. The samples keep flips few and the curve keeps walks short, whatever the
 * input. */
#pragma once

#include "server/geometry/triangulation/lattice.h"

/* Indices into `points`, with equal points next to each other. Release with free(). */
uint32_t *insertion_order(const lattice_point *points, uint32_t count);
