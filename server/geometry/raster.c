/* Walls, boxes and zones become polygons on the plan, and a polygon blocks each cell whose middle it holds.
 * That alone would let a thin obstacle slip between two middles, which the two kinds of coverage prevent
 * differently:
 *
 *   COVER_EDGES     also blocks the cells along each edge. A mesh is nothing but its edges.
 *   COVER_MIDDLES   grows walls and boxes by half a cell's diagonal, and samples the mesh's faces in 3D. */
#include "server/geometry/raster.h"

#include "common/base/memory.h"
#include "common/math/trig.h"
#include "server/geometry/scan_noise.h"

#define HALF_DIAGONAL \
    0.71f /* of a cell: grown by this, a shape holds the middle of each cell that it touched */

enum {
    EDGE_SAMPLES_PER_CELL = 8,
    MOST_STEPS_A_LINE = 2 * RASTER_MAX_SIDE,
    MOST_MESH_SAMPLES = 100000000, /* a few seconds */
};

/* The heights at which something is in the way. */
typedef struct {
    float low, high;
} height_band;

raster raster_create(raster_def def) {
    return (raster){def, memory_new((size_t)def.columns * (size_t)def.rows, sizeof(bool))};
}

void raster_free(raster *raster) {
    free(raster->is_free);
    raster->is_free = NULL;
}

static vec2 offset_point(vec2 from, vec2 along, vec2 offset) {
    return vec2_add_scaled(vec2_add_scaled(from, offset.x, along), offset.y, (vec2){-along.y, along.x});
}

vec2 raster_cell_middle(const raster *raster, int cell) {
    const raster_def *def = &raster->def;
    int row = cell / def->columns;
    vec2 middle = {(float)(cell % def->columns) + 0.5f, (float)row + 0.5f};
    return offset_point(vec3_on_plan(def->origin), def->along, vec2_scale(middle, def->cell));
}

/* From the scene's plan to columns and rows. */
static vec2 in_cells(const raster_def *def, vec2 point) {
    vec2 offset = vec2_sub(point, vec3_on_plan(def->origin));
    return vec2_scale((vec2){vec2_dot(def->along, offset), vec2_cross(def->along, offset)}, 1 / def->cell);
}

/* Narrows the shares of a line, from `first` to `last`, to those at which it is between 0 and `size`. */
static void clip(float from, float to, float size, float *first, float *last) {
    float run = fabsf(to - from) > 1e-6f ? to - from : 1e-6f;
    *first = float_max(*first, float_min(-from / run, (size - from) / run));
    *last = float_min(*last, float_max(-from / run, (size - from) / run));
}

static void block_line(raster *raster, vec2 from, vec2 to) {
    const raster_def *def = &raster->def;
    vec2 a = in_cells(def, from);
    vec2 b = in_cells(def, to);
    float first = 0.0f;
    float last = 1.0f;
    clip(a.x, b.x, (float)def->columns, &first, &last);
    clip(a.y, b.y, (float)def->rows, &first, &last);
    if (first > last) {
        return;
    }
    int steps = 1 + (int)(EDGE_SAMPLES_PER_CELL * vec2_distance(a, b));
    for (int i = (int)(first * (float)steps); i <= (int)(last * (float)steps); i++) {
        vec2 point = vec2_add_scaled(a, (float)i / (float)steps, vec2_sub(b, a));
        int column = (int)float_clamp(point.x, 0, (float)def->columns - 1);
        int row = (int)float_clamp(point.y, 0, (float)def->rows - 1);
        raster->is_free[row * def->columns + column] = false;
    }
}

void raster_block_outline(raster *raster, const ring *outline) {
    for (uint32_t i = 0; i < outline->count; i++) {
        block_line(raster, outline->points[i], outline->points[(i + 1) % outline->count]);
    }
}

static int clamped(float cells, int count) {
    return (int)float_clamp(cells, 0, (float)count);
}

static void block_polygon(raster *raster, const ring *polygon, raster_coverage coverage) {
    const raster_def *def = &raster->def;
    if (coverage == COVER_EDGES) {
        raster_block_outline(raster, polygon);
    }
    vec2 low = {INFINITY, INFINITY};
    vec2 high = {-INFINITY, -INFINITY};
    for (uint32_t i = 0; i < polygon->count; i++) {
        vec2 at = in_cells(def, polygon->points[i]);
        low = (vec2){float_min(low.x, at.x), float_min(low.y, at.y)};
        high = (vec2){float_max(high.x, at.x), float_max(high.y, at.y)};
    }
    for (int row = clamped(low.y, def->rows); row < clamped(high.y + 1, def->rows); row++) {
        int end = row * def->columns + clamped(high.x + 1, def->columns);
        for (int cell = row * def->columns + clamped(low.x, def->columns); cell < end; cell++) {
            if (raster->is_free[cell] && ring_contains(polygon, raster_cell_middle(raster, cell))) {
                raster->is_free[cell] = false;
            }
        }
    }
}

/* `half` is half of its size, along and across. */
static void block_rectangle(raster *raster, vec2 middle, vec2 along, vec2 half, raster_coverage coverage) {
    static const vec2 sides[] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    float margin = coverage == COVER_MIDDLES ? HALF_DIAGONAL * raster->def.cell : 0.0f;
    vec2 corners[COUNT_OF(sides)];
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        vec2 offset = {sides[i].x * (half.x + margin), sides[i].y * (half.y + margin)};
        corners[i] = offset_point(middle, along, offset);
    }
    block_polygon(raster, &(ring){corners, COUNT_OF(sides)}, coverage);
}

static void block_wall(raster *raster, const scene_wall *wall, raster_coverage coverage) {
    vec2 run = vec2_sub(wall->b, wall->a);
    if (coverage == COVER_EDGES) {
        block_line(raster, wall->a, wall->b);
    } else {
        block_rectangle(raster, vec2_add_scaled(wall->a, 0.5f, run), trig_direction(trig_atan2(run.y, run.x)),
                        (vec2){vec2_length(run) / 2, 0.0f}, coverage);
    }
}

static bool reaches_into(height_band band, float bottom, float top) {
    return top > band.low && bottom < band.high;
}

static void block_triangle_edges(raster *raster, const vec3 corners[3], height_band band) {
    for (int i = 0; i < 3; i++) {
        vec3 a = corners[i];
        vec3 b = corners[(i + 1) % 3];
        if (reaches_into(band, float_min(a.y, b.y), float_max(a.y, b.y))) {
            block_line(raster, vec3_on_plan(a), vec3_on_plan(b));
        }
    }
}

static bool is_near_grid(const raster_def *def, vec2 at, float cells) {
    return at.x >= -cells && at.y >= -cells && at.x < (float)def->columns + cells &&
           at.y < (float)def->rows + cells;
}

/* About one for each cell, but no more than it takes to cross the grid. */
static int steps_between(const raster_def *def, vec3 from, vec3 to) {
    return 1 + (int)float_min(vec3_distance(from, to) / def->cell, MOST_STEPS_A_LINE);
}

/* Returns how many samples it took. */
static int sample_line(raster *raster, vec3 from, vec3 to, height_band band) {
    const raster_def *def = &raster->def;
    int steps = steps_between(def, from, to);
    for (int i = 0; i <= steps; i++) {
        vec3 point = vec3_lerp(from, to, (float)i / (float)steps);
        vec2 at = in_cells(def, vec3_on_plan(point));
        if (reaches_into(band, point.y, point.y) && is_near_grid(def, at, 0.0f)) {
            raster->is_free[(int)at.y * def->columns + (int)at.x] = false;
        }
    }
    return steps + 1;
}

/* Line by line, from one corner to the side opposite. Returns how many samples it took. */
static int sample_triangle(raster *raster, vec3 a, vec3 b, vec3 c, height_band band) {
    const raster_def *def = &raster->def;
    float reach = float_max(vec3_distance(a, b), vec3_distance(a, c)) / def->cell;
    if (!reaches_into(band, float_min(a.y, float_min(b.y, c.y)), float_max(a.y, float_max(b.y, c.y))) ||
        !is_near_grid(def, in_cells(def, vec3_on_plan(a)), reach)) {
        return 0;
    }
    int lines = int_max(steps_between(def, a, b), steps_between(def, a, c));
    int samples = 0;
    for (int i = 0; i <= lines; i++) {
        float share = (float)i / (float)lines;
        samples += sample_line(raster, vec3_lerp(a, b, share), vec3_lerp(a, c, share), band);
    }
    return samples;
}

static bool block_mesh(raster *raster, const scene_mesh *mesh, height_band band, raster_coverage coverage) {
    int samples_left = MOST_MESH_SAMPLES;
    for (size_t i = 0; i < mesh->triangle_count && samples_left > 0; i++) {
        const uint32_t *indices = &mesh->indices[3 * i];
        const vec3 corners[] = {mesh->vertices[indices[0]], mesh->vertices[indices[1]],
                                mesh->vertices[indices[2]]};
        if (coverage == COVER_EDGES) {
            block_triangle_edges(raster, corners, band);
        } else {
            samples_left -= sample_triangle(raster, corners[0], corners[1], corners[2], band);
        }
    }
    return samples_left > 0;
}

bool raster_block_obstacles(raster *raster, const scene *scene, obstacle_def obstacles) {
    float surface = raster->def.origin.y;
    const height_band band = {surface + SCAN_SURFACE_NOISE, surface + obstacles.headroom};
    const height_band box_band = {surface + obstacles.lowest_box, band.high};
    for (uint32_t i = 0; i < scene->wall_count; i++) {
        const scene_wall *wall = &scene->walls[i];
        if (reaches_into(band, wall->y0, wall->y1)) {
            block_wall(raster, wall, obstacles.coverage);
        }
    }
    for (uint32_t i = 0; i < scene->box_count; i++) {
        const scene_box *box = &scene->boxes[i];
        if (reaches_into(box_band, box->center.y - box->half.y, box->center.y + box->half.y)) {
            block_rectangle(raster, vec3_on_plan(box->center), trig_direction(-box->yaw),
                            (vec2){box->half.x, box->half.z}, obstacles.coverage);
        }
    }
    for (uint32_t i = 0; i < scene->keep_out_count; i++) {
        block_polygon(raster, &scene->keep_outs[i].outline, obstacles.coverage);
    }
    return block_mesh(raster, &scene->mesh, band, obstacles.coverage);
}
