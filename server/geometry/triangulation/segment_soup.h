/* A floor and its obstacles as loose strokes, in metres. They may cross, overlap, touch and repeat. Free
 * floor is where the floor's strokes wind round and the solids' do not. A zeroed sketch is empty. */
#pragma once

#include <stdint.h>

#include "server/geometry/vec2d.h"

typedef struct {
    int32_t floors, solids; /* how many more of each there are on the stroke's left than on its right */
    uint32_t side;          /* what it belongs to: an index of a clearance_side */
    bool is_wall;           /* an obstacle in itself, even with free floor on both sides */
} ink;

typedef struct {
    vec2d a, b;
    ink ink;
} stroke;

typedef struct {
    stroke *strokes;
    uint32_t count;
} segment_soup;

void segment_soup_add(segment_soup *soup, vec2d a, vec2d b, ink ink);

/* In either winding: the ink counts for the ring's inside. */
void segment_soup_add_ring(segment_soup *soup, const vec2 *points, uint32_t count, ink ink);

void segment_soup_free(segment_soup *soup);

/* The same ink on a stroke that runs the other way. */
static inline ink ink_reversed(ink ink) {
    ink.floors = -ink.floors;
    ink.solids = -ink.solids;
    return ink;
}
