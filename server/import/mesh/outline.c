/* 1. Walk round the cells. Each step gives a point: on the wall beyond it, or else on the cell's edge.
 * 2. Split the points into straight runs (Douglas and Peucker).
 * 3. Fit a line to each run, and drop the short ones that only round off a corner.
 * 4. The corners are where the lines meet, so they are the room's own even where a cupboard hides them. */
#include "server/import/mesh/outline.h"

#include "server/geometry/lists.h"

#define STRAIGHT 0.08f
#define ROUNDED_CORNER 0.3f /* no longer than this */
#define LEAST_SINE 0.3f     /* of a corner's angle, for its lines to meet anywhere definite */
#define LOW_WALL 0.4f
#define LEAST_WALL_SHARE 0.35f

typedef struct {
    vec2 at;
    bool is_wall;
} border_point;

typedef struct {
    border_point *points;
    uint32_t count;
} border;

typedef struct {
    vec2 start, end;     /* points of the border */
    vec2 through, along; /* its line */
    bool is_wall;
} run;

static bool has_low_wall(const column *column) {
    return slices_height(column->upright) >= LOW_WALL;
}

/* A wall that is too low to stop the floor, as under a roof, is in its last cell. */
static border_point point_beyond(const columns *columns, int cell, int side) {
    int step = columns->grid->steps[side];
    const column *own = &columns->items[cell];
    for (int ahead = 1; ahead <= 2; ahead++) {
        int offset = ahead * step;
        if (own[offset].is_wall) {
            return (border_point){columns_upright_place(columns, cell + offset), true};
        }
    }
    for (int behind = 0; behind <= 1 && !own[step].has_surface; behind++) {
        int offset = -behind * step;
        if (has_low_wall(&own[offset])) {
            return (border_point){columns_upright_place(columns, cell + offset), true};
        }
    }
    vec2 middles = vec2_add(grid_middle(columns->grid, cell), grid_middle(columns->grid, cell + step));
    return (border_point){vec2_scale(middles, 0.5f), false};
}

enum { IN_PIECE = 1 << 4 }; /* the bits below it are for the sides of a cell that have been walked */

static border walk_border(const columns *columns, uint8_t *marks, int cell, int side) {
    const int *steps = columns->grid->steps;
    border walked = {0};
    while (!(marks[cell] >> side & 1)) {
        marks[cell] |= (uint8_t)(1 << side);
        walked.points = memory_grow(walked.points, walked.count, sizeof *walked.points);
        walked.points[walked.count++] = point_beyond(columns, cell, side);
        int ahead = cell + steps[(side + 1) % 4];
        if (!marks[ahead]) {
            side = (side + 1) % 4;
        } else if (marks[ahead + steps[side]]) {
            cell = ahead + steps[side];
            side = (side + 3) % 4;
        } else {
            cell = ahead;
        }
    }
    return walked;
}

/* Indices run on past the end, round the ring. */
static vec2 point_at(const border *border, uint32_t index) {
    return border->points[index % border->count].at;
}

static uint32_t farthest_between(const border *border, uint32_t first, uint32_t last, float *distance) {
    uint32_t farthest = first;
    *distance = 0;
    for (uint32_t i = first + 1; i < last; i++) {
        vec2 point = point_at(border, i);
        float own = vec2_distance(
            point, segment_nearest_point(point_at(border, first), point_at(border, last), point));
        farthest = own > *distance ? i : farthest;
        *distance = float_max(*distance, own);
    }
    return farthest;
}

/* By least squares, without the ends, which curve into the next run. */
static run fit_run(const border *border, uint32_t first, uint32_t last) {
    run fitted = {.start = point_at(border, first), .end = point_at(border, last)};
    uint32_t trim = (last - first) / 8;
    float count = (float)(last - first - 2 * trim + 1);
    float walls = 0;
    vec2 mean = {0};
    for (uint32_t i = first + trim; i <= last - trim; i++) {
        mean = vec2_add_scaled(mean, 1 / count, vec2_sub(point_at(border, i), fitted.start));
        walls += border->points[i % border->count].is_wall ? 1 : 0;
    }
    fitted.through = vec2_add(fitted.start, mean);
    vec2 doubled = {0}; /* the direction, at twice its angle */
    for (uint32_t i = first + trim; i <= last - trim; i++) {
        vec2 d = vec2_sub(point_at(border, i), fitted.through);
        doubled = vec2_add(doubled, (vec2){d.x * d.x - d.y * d.y, 2 * d.x * d.y});
    }
    float angle = atan2f(doubled.y, doubled.x) / 2;
    fitted.along = (vec2){cosf(angle), sinf(angle)};
    fitted.is_wall = walls >= LEAST_WALL_SHARE * count;
    return fitted;
}

/* It starts from the point that is farthest from the first, which is a corner. */
static run *split_into_runs(const border *border, uint32_t *count) {
    float distance = 0;
    uint32_t first = farthest_between(border, 0, border->count, &distance);
    index_stack ends = {0};
    index_push(&ends, first + border->count);
    run *runs = memory_new(border->count, sizeof *runs);
    while (ends.count > 0) {
        uint32_t last = ends.items[ends.count - 1];
        uint32_t farthest = farthest_between(border, first, last, &distance);
        if (distance > STRAIGHT) {
            index_push(&ends, farthest);
        } else {
            runs[(*count)++] = fit_run(border, first, last);
            first = index_pop(&ends);
        }
    }
    free(ends.items);
    return runs;
}

/* False unless their lines cross clearly, and near where the one run ends and the other starts. */
static bool find_crossing(const run *before, const run *after, vec2 *crossing) {
    float sine = vec2_cross(before->along, after->along);
    if (fabsf(sine) < LEAST_SINE) {
        return false;
    }
    float distance = vec2_cross(vec2_sub(after->through, before->through), after->along) / sine;
    *crossing = vec2_add_scaled(before->through, distance, before->along);
    return vec2_distance(*crossing, before->end) < ROUNDED_CORNER &&
           vec2_distance(*crossing, after->start) < ROUNDED_CORNER;
}

static uint32_t drop_rounded_corners(run *runs, uint32_t count) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const run *before = &runs[kept > 0 ? kept - 1 : count - 1];
        const run *after = &runs[(i + 1) % count];
        bool is_rounding = kept + count - i > 4 &&
                           vec2_distance(runs[i].start, runs[i].end) < ROUNDED_CORNER &&
                           find_crossing(before, after, &(vec2){0});
        if (!is_rounding) {
            runs[kept++] = runs[i];
        }
    }
    return kept;
}

static vec2 onto_line(const run *run, vec2 point) {
    return vec2_add_scaled(run->through, vec2_dot(vec2_sub(point, run->through), run->along), run->along);
}

static outline straighten(const border *border) {
    uint32_t count = 0;
    run *runs = split_into_runs(border, &count);
    count = drop_rounded_corners(runs, count);
    outline made = {{memory_new(count, sizeof(vec2)), count}, memory_new(count, sizeof(bool))};
    for (uint32_t i = 0; i < count; i++) {
        const run *before = &runs[(i + count - 1) % count];
        if (!find_crossing(before, &runs[i], &made.ring.points[i])) {
            made.ring.points[i] = vec2_scale(
                vec2_add(onto_line(before, before->end), onto_line(&runs[i], runs[i].start)), 0.5f);
        }
        made.is_wall[i] = runs[i].is_wall;
    }
    free(runs);
    return made;
}

outlines outlines_of_piece(const columns *columns, const int *cells, int count) {
    uint8_t *marks = memory_new((size_t)columns->grid->count, 1);
    for (int i = 0; i < count; i++) {
        marks[cells[i]] = IN_PIECE;
    }
    outlines made = {0};
    for (int i = 0; i < count; i++) {
        for (int side = 3; side >= 0; side--) {
            if (!marks[cells[i] + columns->grid->steps[side]] && !(marks[cells[i]] >> side & 1)) {
                border walked = walk_border(columns, marks, cells[i], side);
                made.items = memory_grow(made.items, made.count, sizeof *made.items);
                made.items[made.count++] = straighten(&walked);
                free(walked.points);
            }
        }
    }
    free(marks);
    return made;
}

void outlines_free(outlines *outlines) {
    for (uint32_t i = 0; i < outlines->count; i++) {
        free(outlines->items[i].ring.points);
        free(outlines->items[i].is_wall);
    }
    free(outlines->items);
}

float outline_enclosure(const outline *outline) {
    const ring *ring = &outline->ring;
    float walls = 0, all = 1e-6f;
    for (uint32_t i = 0; i < ring->count; i++) {
        float length = vec2_distance(ring->points[i], ring->points[(i + 1) % ring->count]);
        all += length;
        walls += outline->is_wall[i] ? length : 0;
    }
    return walls / all;
}
