/* Faces at one height make a level. Within a level, an edge that two triangles share is inside the floor, so
 * sorting the edges and cancelling pairs leaves the boundary. Corners are matched by position, since faces
 * need not share vertices. The boundary is walked into rings; taken largest first, a ring that lies on a
 * floor of its level is a hole in it, and any other is a floor. */
#include "common/import/floor_tracer.h"

#include <string.h>

#include "common/base/memory.h"

#define SAME_LEVEL 0.02f
#define GRID 8192.0f      /* corners are matched to one such part of a metre */
#define SLIVER_AREA 1e-4f /* a triangle this small has no direction worth trusting */

typedef struct {
    int32_t x, z;
} corner;

/* No padding, and its corners in a fixed order: equal edges have equal bytes. */
typedef struct floor_edge {
    uint32_t level;
    corner a, b;
} edge;

typedef struct {
    ring ring;
    uint32_t level;
    float area;
} boundary;

static bool is_riser(const vec3 *triangle) {
    vec3 normal = vec3_cross(vec3_sub(triangle[1], triangle[0]), vec3_sub(triangle[2], triangle[0]));
    float twice_area = vec3_length(normal);
    return twice_area > 2 * SLIVER_AREA && fabsf(normal.y) < twice_area / 2;
}

static corner corner_at(vec3 point) {
    return (corner){(int32_t)lrintf(point.x * GRID), (int32_t)lrintf(point.z * GRID)};
}

static int compare_corners(corner a, corner b) {
    return a.x != b.x ? a.x - b.x : a.z - b.z;
}

static void add_edge(floor_tracer *tracer, uint32_t level, corner a, corner b) {
    int order = compare_corners(a, b);
    if (order != 0) {
        tracer->edges = memory_grow(tracer->edges, tracer->edge_count, sizeof(edge));
        tracer->edges[tracer->edge_count++] = order < 0 ? (edge){level, a, b} : (edge){level, b, a};
    }
}

/* Halfway between the lowest and the highest corner: a scanned floor is never quite level. */
static bool face_height(const vec3 *corners, uint32_t triangle_count, float *y) {
    float low = INFINITY;
    float high = -INFINITY;
    for (size_t i = 0; i < 3 * (size_t)triangle_count; i++) {
        if (!is_riser(corners + i - i % 3)) {
            low = float_min(low, corners[i].y);
            high = float_max(high, corners[i].y);
        }
    }
    *y = (low + high) / 2;
    return low <= high;
}

bool floor_tracer_add_face(floor_tracer *tracer, const vec3 *corners, uint32_t triangle_count) {
    float y = 0;
    if (!face_height(corners, triangle_count, &y)) {
        return true;
    }
    uint32_t level = 0;
    while (level < tracer->level_count && fabsf(tracer->levels[level] - y) > SAME_LEVEL) {
        level++;
    }
    if (level == SCENE_MAX_FLOORS) {
        return false;
    }
    if (level == tracer->level_count) {
        tracer->levels[tracer->level_count++] = y;
    }
    for (size_t i = 0; i < triangle_count; i++) {
        const vec3 *triangle = &corners[3 * i];
        for (int j = 0; j < 3 && !is_riser(triangle); j++) {
            add_edge(tracer, level, corner_at(triangle[j]), corner_at(triangle[(j + 1) % 3]));
        }
    }
    return true;
}

static int compare_edges(const void *a, const void *b) {
    return memcmp(a, b, sizeof(edge));
}

static void cancel_shared_edges(floor_tracer *tracer) {
    if (tracer->edge_count > 0) {
        qsort(tracer->edges, tracer->edge_count, sizeof(edge), compare_edges);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < tracer->edge_count; i++) {
        if (kept > 0 && compare_edges(&tracer->edges[kept - 1], &tracer->edges[i]) == 0) {
            kept--;
        } else {
            tracer->edges[kept++] = tracer->edges[i];
        }
    }
    tracer->edge_count = kept;
}

/* Removes an edge that touches `at`, and moves `at` to its other end. */
static bool follow_edge(floor_tracer *tracer, uint32_t level, corner *at) {
    for (uint32_t i = 0; i < tracer->edge_count; i++) {
        edge next = tracer->edges[i];
        bool starts_here = compare_corners(next.a, *at) == 0;
        if (next.level == level && (starts_here || compare_corners(next.b, *at) == 0)) {
            *at = starts_here ? next.b : next.a;
            tracer->edges[i] = tracer->edges[--tracer->edge_count];
            return true;
        }
    }
    return false;
}

static boundary take_boundary(floor_tracer *tracer) {
    boundary found = {.level = tracer->edges[0].level};
    corner start = tracer->edges[0].a;
    corner at = start;
    do {
        found.ring.points = memory_grow(found.ring.points, found.ring.count, sizeof(vec2));
        found.ring.points[found.ring.count++] = (vec2){(float)at.x / GRID, (float)at.z / GRID};
    } while (follow_edge(tracer, found.level, &at) && compare_corners(at, start) != 0);
    found.area = ring_area(&found.ring);
    return found;
}

static int compare_boundaries(const void *first, const void *second) {
    const boundary *a = first;
    const boundary *b = second;
    return a->level != b->level ? (int)a->level - (int)b->level : (a->area < b->area) - (a->area > b->area);
}

/* Floors from `first_floor` on are of the ring's level. */
static void add_ring(scene *room, uint32_t first_floor, float y, const ring *ring) {
    vec2 on_edge = vec2_scale(vec2_add(ring->points[0], ring->points[1]), 0.5f);
    for (uint32_t i = first_floor; i < room->floor_count; i++) {
        const scene one_floor = {.floors = &room->floors[i], .floor_count = 1};
        if (scene_floor_at(&one_floor, on_edge, &(float){0})) {
            scene_add_hole(&room->floors[i], ring->points, ring->count);
            return;
        }
    }
    scene_add_floor(room, y, ring->points, ring->count);
}

static void add_floors(floor_tracer *tracer, scene *scene) {
    boundary *boundaries = memory_new(tracer->edge_count, sizeof *boundaries);
    size_t count = 0;
    while (tracer->edge_count > 0) {
        boundaries[count++] = take_boundary(tracer);
    }
    qsort(boundaries, count, sizeof *boundaries, compare_boundaries);
    uint32_t first_floor = scene->floor_count;
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && boundaries[i].level != boundaries[i - 1].level) {
            first_floor = scene->floor_count;
        }
        if (boundaries[i].ring.count >= 3 && boundaries[i].area > SLIVER_AREA) {
            add_ring(scene, first_floor, tracer->levels[boundaries[i].level], &boundaries[i].ring);
        }
        free(boundaries[i].ring.points);
    }
    free(boundaries);
}

bool floor_tracer_finish(floor_tracer *tracer, scene *scene) {
    cancel_shared_edges(tracer);
    bool fits = tracer->edge_count <= SCENE_MAX_RING_POINTS;
    if (fits) {
        add_floors(tracer, scene);
    }
    free(tracer->edges);
    memset(tracer, 0, sizeof *tracer);
    return fits;
}
