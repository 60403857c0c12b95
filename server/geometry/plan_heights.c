#include "server/geometry/plan_heights.h"

#include "common/base/memory.h"

enum { MOST_CELLS_PER_FACE = 16 }; /* on average; long faces get a coarser grid */

typedef struct {
    uint32_t x0, y0, x1, y1;
} cell_range;

static uint32_t cell_of(const plan_heights *heights, double offset) {
    return (uint32_t)fmin(fmax(offset / extent_span(heights->bounds) * heights->side, 0), heights->side - 1);
}

static cell_range cells_of(const plan_heights *heights, uint32_t face) {
    const floor_plan *plan = heights->plan;
    extent box = EXTENT_EMPTY;
    for (uint32_t i = floor_plan_face_start(plan, face); i < plan->face_ends[face]; i++) {
        extent_add(&box, vec2d_sub(plan->vertices[plan->corners[i]].at, heights->bounds.low));
    }
    return (cell_range){cell_of(heights, box.low.x), cell_of(heights, box.low.y),
                        cell_of(heights, box.high.x), cell_of(heights, box.high.y)};
}

static uint64_t count_entries(const plan_heights *heights) {
    uint64_t count = 0;
    for (uint32_t face = 0; face < heights->plan->face_count; face++) {
        cell_range range = cells_of(heights, face);
        count += (uint64_t)(range.x1 - range.x0 + 1) * (range.y1 - range.y0 + 1);
    }
    return count;
}

/* Advances each cell's mark past its faces, and files them if there is somewhere to. */
static void file_faces(const plan_heights *heights, uint32_t *marks, uint32_t *faces) {
    for (uint32_t face = 0; face < heights->plan->face_count; face++) {
        cell_range range = cells_of(heights, face);
        for (uint32_t y = range.y0; y <= range.y1; y++) {
            for (uint32_t x = range.x0; x <= range.x1; x++) {
                uint32_t slot = marks[y * heights->side + x]++;
                if (faces) {
                    faces[slot] = face;
                }
            }
        }
    }
}

plan_heights plan_heights_build(const floor_plan *plan, extent bounds) {
    plan_heights heights = {.plan = plan, .bounds = bounds, .side = (uint32_t)sqrt(plan->face_count) + 1};
    while (count_entries(&heights) > (uint64_t)MOST_CELLS_PER_FACE * plan->face_count) {
        heights.side /= 2;
    }
    uint32_t cells = heights.side * heights.side;
    heights.stops = memory_new(cells + 1, sizeof *heights.stops);
    file_faces(&heights, heights.stops + 1, NULL);
    for (uint32_t cell = 0; cell < cells; cell++) {
        heights.stops[cell + 1] += heights.stops[cell];
    }
    heights.faces = memory_new(heights.stops[cells], sizeof *heights.faces);
    file_faces(&heights, heights.stops, heights.faces);
    return heights;
}

void plan_heights_free(plan_heights *heights) {
    free(heights->stops);
    free(heights->faces);
    *heights = (plan_heights){0};
}

/* The face's plane comes from Newell's normal. */
double plan_heights_on_face(const floor_plan *plan, uint32_t face, vec2d point) {
    uint32_t first = floor_plan_face_start(plan, face);
    const plan_vertex *from = &plan->vertices[plan->corners[plan->face_ends[face] - 1]];
    bool is_inside = false;
    double area = 0;
    vec2d slope = {0};
    for (uint32_t i = first; i < plan->face_ends[face]; i++) {
        const plan_vertex *to = &plan->vertices[plan->corners[i]];
        vec2d a = vec2d_sub(from->at, point);
        vec2d b = vec2d_sub(to->at, point);
        is_inside ^= (a.y > 0) != (b.y > 0) && (vec2d_cross(a, b) > 0) == (b.y > 0);
        area += vec2d_cross(a, b);
        slope = vec2d_add_scaled(slope, from->y + to->y, vec2d_left(vec2d_sub(a, b)));
        from = to;
    }
    return is_inside && area != 0 ? from->y + vec2d_dot(slope, vec2d_sub(point, from->at)) / area : NAN;
}

double plan_heights_at(const plan_heights *heights, vec2d point) {
    vec2d offset = vec2d_sub(point, heights->bounds.low);
    uint32_t cell = cell_of(heights, offset.y) * heights->side + cell_of(heights, offset.x);
    double highest = NAN;
    for (uint32_t i = cell ? heights->stops[cell - 1] : 0; i < heights->stops[cell]; i++) {
        highest = fmax(highest, plan_heights_on_face(heights->plan, heights->faces[i], point));
    }
    return highest;
}
