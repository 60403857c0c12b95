/* The shadow of many small polygons, as a few outlines. A scanned wall is thousands of triangles that fold
 * over one another by a centimetre or two, so their exact union would be slow to find and mostly noise. They
 * are drawn into a fine bitmap instead, whose outlines are traced and straightened. The bitmap is laid along
 * the room's own floor, so turning the room turns the result with it. */
#pragma once

#include "common/scene/scene.h"
#include "server/geometry/triangulation/segment_soup.h"

enum { SHADOW_MAX_CORNERS = 5 };

typedef struct {
    vec2d origin, along; /* of the rows; `along` is a unit vector */
    double cell;
    int columns, rows, row_words;
    uint64_t *bits;
    float *lefts, *rights; /* by row, for the polygon being drawn */
    uint64_t work;         /* words drawn so far, for the owner to limit */
} shadow;

/* Empty, and covering the scene's floors. */
shadow shadow_new(const scene *scene);
void shadow_free(shadow *shadow);

/* Covers every cell that a convex polygon touches, even one with no area. */
void shadow_draw(shadow *shadow, const vec2 *corners, int count);

/* Adds the outlines, with the shadow on their left. Stops once the segment soup has more than `most`
 * segments. */
void shadow_trace(const shadow *shadow, segment_tag tag, uint32_t most, segment_soup *soup);
