/* A floor and its obstacles as loose segments, in metres. They may cross, overlap, touch and repeat. Free
 * floor is where the floor's segments wind round and the solids' do not. A zeroed soup is empty. */
#pragma once

#include <stdint.h>

#include "server/geometry/vec2d.h"

typedef struct {
    int32_t floors, solids; /* how many more of each there are on the segment's left than on its right */
    uint32_t side;          /* what it belongs to: an index of a clearance_side */
    bool is_wall;           /* an obstacle in itself, even with free floor on both sides */
} segment_tag;

typedef struct {
    vec2d a, b;
    segment_tag tag;
} soup_segment;

typedef struct {
    soup_segment *segments;
    uint32_t count;
} segment_soup;

void segment_soup_add(segment_soup *soup, vec2d a, vec2d b, segment_tag tag);

/* In either winding: the tag counts for the ring's inside. */
void segment_soup_add_ring(segment_soup *soup, const vec2 *points, uint32_t count, segment_tag tag);

void segment_soup_free(segment_soup *soup);

/* The same tag on a segment that runs the other way. */
static inline segment_tag segment_tag_reversed(segment_tag tag) {
    tag.floors = -tag.floors;
    tag.solids = -tag.solids;
    return tag;
}
