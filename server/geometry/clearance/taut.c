#include "server/geometry/clearance/taut.h"

#define SMOOTH_COSINE 0.9925 /* a turn of 7 degrees */
#define FINEST_MOVE 0.01     /* of the radius */

enum { PULLING_ROUNDS = 4, ROUNDING_ROUNDS = 8, MOST_HALVINGS = 16 };

typedef struct puller {
    probe probe;
    double radius;
} puller;

/* The two ends of a new segment, each of which slides along a leg of the old line. */
typedef struct {
    vec2d from[2], to[2];
} slide;

void polyline_add(polyline *line, vec2d point) {
    if (line->count == 0 || vec2d_distance_squared(line->points[line->count - 1], point) > 0) {
        line->points = memory_grow(line->points, line->count, sizeof point);
        line->points[line->count++] = point;
    }
}

static bool can_slide(puller *puller, const slide *slide, double share) {
    return probe_is_clear(&puller->probe, vec2d_lerp(slide->from[0], slide->to[0], share),
                          vec2d_lerp(slide->from[1], slide->to[1], share), puller->radius);
}

/* How much of the way it can go, by halving. Most slides cannot start, which one test shows. */
static double furthest_slide(puller *puller, const slide *slide) {
    double length = vec2d_distance(slide->from[1], slide->to[1]);
    double finest = fmax(FINEST_MOVE * puller->radius / length, ldexp(1, -MOST_HALVINGS));
    if (!(finest < 1) || !can_slide(puller, slide, finest)) {
        return 0;
    }
    double clear = finest;
    double blocked = 1;
    while (blocked - clear > finest) {
        double middle = (clear + blocked) / 2;
        *(can_slide(puller, slide, middle) ? &clear : &blocked) = middle;
    }
    return clear;
}

/* Moves a corner towards the next, for as long as the one before can see it. */
static void pull_corner(puller *puller, polyline *line, vec2d corner, vec2d after) {
    vec2d before = line->points[line->count - 1];
    slide slide = {{before, corner}, {before, after}};
    polyline_add(line, vec2d_lerp(corner, after, furthest_slide(puller, &slide)));
}

/* Cuts across a sharp corner, as deeply as the walls allow. */
static void round_corner(puller *puller, polyline *line, vec2d corner, vec2d after) {
    vec2d before = line->points[line->count - 1];
    double in = vec2d_distance(before, corner);
    double out = vec2d_distance(corner, after);
    if (vec2d_dot(vec2d_sub(corner, before), vec2d_sub(after, corner)) >= SMOOTH_COSINE * in * out) {
        polyline_add(line, corner);
        return;
    }
    double leg = fmin(in, out);
    slide slide = {{corner, corner},
                   {vec2d_lerp(corner, before, leg / in), vec2d_lerp(corner, after, leg / out)}};
    double share = furthest_slide(puller, &slide);
    polyline_add(line, vec2d_lerp(corner, slide.to[0], share));
    polyline_add(line, vec2d_lerp(corner, slide.to[1], share));
}

/* Drops each corner that is not needed, and moves the others. Works backwards, and so reverses the line. */
static void sweep(puller *puller, polyline *line, void (*move)(struct puller *, polyline *, vec2d, vec2d)) {
    polyline swept = {0};
    polyline_add(&swept, line->points[line->count - 1]);
    for (uint32_t i = line->count - 2; i > 0; i--) {
        if (!probe_is_clear(&puller->probe, swept.points[swept.count - 1], line->points[i - 1],
                            puller->radius)) {
            move(puller, &swept, line->points[i], line->points[i - 1]);
        }
    }
    polyline_add(&swept, line->points[0]);
    free(line->points);
    *line = swept;
}

static void sweep_both_ways(puller *puller, polyline *line,
                            void (*move)(struct puller *, polyline *, vec2d, vec2d)) {
    for (int i = 0; i < 2 && line->count > 1; i++) {
        sweep(puller, line, move);
    }
}

void pull_taut(const skeleton *skeleton, polyline *line, double radius) {
    puller puller = {{.skeleton = skeleton}, radius};
    for (int round = 0; round < ROUNDING_ROUNDS; round++) {
        if (round < PULLING_ROUNDS) {
            sweep_both_ways(&puller, line, pull_corner);
        }
        sweep_both_ways(&puller, line, round_corner);
    }
    probe_free(&puller.probe);
}
