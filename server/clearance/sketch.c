#include "server/clearance/sketch.h"

#include "common/base/memory.h"

void sketch_add(sketch *sketch, vec2d a, vec2d b, ink ink) {
    sketch->strokes = memory_grow(sketch->strokes, sketch->count, sizeof *sketch->strokes);
    sketch->strokes[sketch->count++] = (stroke){a, b, ink};
}

void sketch_add_ring(sketch *sketch, const vec2 *points, uint32_t count, ink ink) {
    double area = 0;
    for (uint32_t i = 0; i < count; i++) {
        area += vec2d_cross(vec2d_of(points[i]), vec2d_of(points[(i + 1) % count]));
    }
    for (uint32_t i = 0; i < count; i++) {
        sketch_add(sketch, vec2d_of(points[i]), vec2d_of(points[(i + 1) % count]),
                   area < 0 ? ink_reversed(ink) : ink);
    }
}

void sketch_free(sketch *sketch) {
    free(sketch->strokes);
    sketch->strokes = NULL;
    sketch->count = 0;
}
