#include "server/geometry/triangulation/segment_soup.h"

#include "common/base/memory.h"

void segment_soup_add(segment_soup *soup, vec2d a, vec2d b, ink ink) {
    soup->strokes = memory_grow(soup->strokes, soup->count, sizeof *soup->strokes);
    soup->strokes[soup->count++] = (stroke){a, b, ink};
}

void segment_soup_add_ring(segment_soup *soup, const vec2 *points, uint32_t count, ink ink) {
    double area = 0;
    for (uint32_t i = 0; i < count; i++) {
        area += vec2d_cross(vec2d_of(points[i]), vec2d_of(points[(i + 1) % count]));
    }
    for (uint32_t i = 0; i < count; i++) {
        segment_soup_add(soup, vec2d_of(points[i]), vec2d_of(points[(i + 1) % count]),
                         area < 0 ? ink_reversed(ink) : ink);
    }
}

void segment_soup_free(segment_soup *soup) {
    free(soup->strokes);
    soup->strokes = NULL;
    soup->count = 0;
}
