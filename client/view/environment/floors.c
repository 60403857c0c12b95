/* A floor is cut into bands at the z of each of its corners. Within a band no edge begins or ends, so the
 * edges that cross it pair up from left to right into trapezoids. Holes and winding need no care. */
#include "client/view/environment/floors.h"

#include "common/base/memory.h"

typedef struct {
    float near_x, far_x;
} crossing;

static int by_value(const void *first, const void *second) {
    float a = *(const float *)first;
    float b = *(const float *)second;
    return (a > b) - (a < b);
}

static int by_middle(const void *first, const void *second) {
    const crossing *a = first;
    const crossing *b = second;
    return by_value(&(float){a->near_x + a->far_x}, &(float){b->near_x + b->far_x});
}

static uint32_t find_crossings(const scene_floor *floor, float near, float far, crossing *crossings) {
    uint32_t count = 0;
    for (uint32_t r = 0; r <= floor->hole_count; r++) {
        const ring *ring = scene_floor_ring(floor, r);
        for (uint32_t i = 0; i < ring->count; i++) {
            vec2 a = ring->points[i];
            vec2 b = ring->points[(i + 1) % ring->count];
            if (float_min(a.y, b.y) <= near && float_max(a.y, b.y) >= far) {
                crossings[count++] = (crossing){float_lerp(a.x, b.x, (near - a.y) / (b.y - a.y)),
                                                float_lerp(a.x, b.x, (far - a.y) / (b.y - a.y))};
            }
        }
    }
    qsort(crossings, count, sizeof *crossings, by_middle);
    return count;
}

static void add_top(mesh *mesh, const scene_floor *floor, color color) {
    float *cuts = memory_new(scene_floor_corner_count(floor), sizeof *cuts);
    uint32_t cut_count = 0;
    for (uint32_t r = 0; r <= floor->hole_count; r++) {
        for (uint32_t i = 0; i < scene_floor_ring(floor, r)->count; i++) {
            cuts[cut_count++] = scene_floor_ring(floor, r)->points[i].y;
        }
    }
    qsort(cuts, cut_count, sizeof *cuts, by_value);
    crossing *crossings = memory_new(cut_count, sizeof *crossings);
    float y = floor->y - FLOOR_DROP;
    for (uint32_t cut = 1; cut < cut_count; cut++) {
        float near = cuts[cut - 1];
        float far = cuts[cut];
        uint32_t count = far > near ? find_crossings(floor, near, far, crossings) : 0;
        for (uint32_t i = 1; i < count; i += 2) {
            crossing left = crossings[i - 1];
            crossing right = crossings[i];
            mesh_add_quad(mesh,
                          (vec3[]){{left.near_x, y, near},
                                   {left.far_x, y, far},
                                   {right.far_x, y, far},
                                   {right.near_x, y, near}},
                          color);
        }
    }
    free(crossings);
    free(cuts);
}

void floors_add_tops(mesh *mesh, const scene *scene, color color) {
    for (uint32_t i = 0; i < scene->floor_count; i++) {
        add_top(mesh, &scene->floors[i], color);
    }
}

/* Each edge gets a face on both sides, since a ring may run either way. */
static void add_sides(mesh *mesh, const ring *ring, float top, float bottom, color color) {
    for (uint32_t i = 0; i < 2 * ring->count; i++) {
        vec2 a = ring->points[(i / 2 + i % 2) % ring->count];
        vec2 b = ring->points[(i / 2 + 1 - i % 2) % ring->count];
        mesh_add_quad(
            mesh, (vec3[]){{a.x, bottom, a.y}, {b.x, bottom, b.y}, {b.x, top, b.y}, {a.x, top, a.y}}, color);
    }
}

void floors_add_sides(mesh *mesh, const scene *scene, float bottom, color color) {
    for (uint32_t i = 0; i < scene->floor_count; i++) {
        const scene_floor *floor = &scene->floors[i];
        for (uint32_t r = 0; r <= floor->hole_count; r++) {
            add_sides(mesh, scene_floor_ring(floor, r), floor->y - FLOOR_DROP, bottom, color);
        }
    }
}
