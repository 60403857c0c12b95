#include "server/geometry/triangulation/segment_soup.h"

#include "common/base/memory.h"

void segment_soup_add(segment_soup *soup, vec2d a, vec2d b, segment_tag tag) {
    soup->segments = memory_grow(soup->segments, soup->count, sizeof *soup->segments);
    soup->segments[soup->count++] = (soup_segment){a, b, tag};
}

void segment_soup_add_ring(segment_soup *soup, const vec2 *points, uint32_t count, segment_tag tag) {
    double area = 0;
    for (uint32_t i = 0; i < count; i++) {
        area += vec2d_cross(vec2d_of(points[i]), vec2d_of(points[(i + 1) % count]));
    }
    for (uint32_t i = 0; i < count; i++) {
        segment_soup_add(soup, vec2d_of(points[i]), vec2d_of(points[(i + 1) % count]),
                         area < 0 ? segment_tag_reversed(tag) : tag);
    }
}

void segment_soup_free(segment_soup *soup) {
    free(soup->segments);
    soup->segments = NULL;
    soup->count = 0;
}
