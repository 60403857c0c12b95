/* Triangles are written corner by corner, and vertices are numbered in the order of their first use. So a
 * corner is either the next new vertex, given as a step on a grid from the corner before it, or an old one,
 * given as how many vertices ago it was new. Neighbours in a scan's list are mostly neighbours in the room,
 * so both are small.
 *
 * The grid is a power of two, on which floats are exact: that is what makes a second encoding equal the
 * first. */
#include "proto/stored/mesh_codec.h"

#include "common/base/memory.h"

enum {
    GRID = 1024, /* steps in a metre */
    GRID_REACH = GRID * SCENE_MAX_REACH,
    STEP_LOW_BITS = 6,
    AGE_LOW_BITS = 4,
    LEAST_VERTEX_BITS = 3 * (1 + STEP_LOW_BITS),
    LEAST_TRIANGLE_BITS = 3 * (2 + AGE_LOW_BITS),
};

static int32_t on_grid(float coordinate) {
    return (int32_t)lrintf(coordinate * GRID);
}

static void put_step(wire *wire, float from, float to) {
    wire_signed(wire, &(int32_t){on_grid(to) - on_grid(from)}, STEP_LOW_BITS);
}

static float take_step(wire *wire, float from) {
    int32_t step = 0;
    wire_signed(wire, &step, STEP_LOW_BITS);
    int64_t to = (int64_t)on_grid(from) + step;
    return wire_require(wire, to >= -GRID_REACH && to <= GRID_REACH) ? (float)to / GRID : 0;
}

static uint32_t wire_age(wire *wire, uint32_t age) {
    uint32_t high = age >> AGE_LOW_BITS;
    uint32_t low = age % (1U << AGE_LOW_BITS);
    wire_count(wire, &high, SCENE_MAX_VERTICES >> AGE_LOW_BITS);
    wire_bits(wire, &low, AGE_LOW_BITS);
    return high << AGE_LOW_BITS | low;
}

void mesh_encode(wire *wire, const scene_mesh *mesh) {
    uint32_t *ranks = memory_new(mesh->vertex_count, sizeof *ranks); /* from 1, by first use */
    uint32_t used = 0;
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++) {
        if (ranks[mesh->indices[i]] == 0) {
            ranks[mesh->indices[i]] = ++used;
        }
    }
    wire_count(wire, &used, SCENE_MAX_VERTICES);
    wire_count(wire, &(uint32_t){mesh->triangle_count}, SCENE_MAX_TRIANGLES);
    uint32_t written = 0;
    vec3 previous = {0};
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++) {
        vec3 vertex = mesh->vertices[mesh->indices[i]];
        uint32_t rank = ranks[mesh->indices[i]];
        bool is_new = rank > written;
        wire_bool(wire, &is_new);
        if (is_new) {
            put_step(wire, previous.x, vertex.x);
            put_step(wire, previous.y, vertex.y);
            put_step(wire, previous.z, vertex.z);
            written++;
        } else {
            wire_age(wire, written - rank);
        }
        previous = vertex;
    }
    free(ranks);
}

/* Returns the corner's vertex, which it adds if it is new. */
static uint32_t take_corner(wire *wire, scene_mesh *mesh, uint32_t capacity, vec3 previous) {
    bool is_new = false;
    wire_bool(wire, &is_new);
    if (!is_new) {
        uint32_t age = wire_age(wire, 0);
        return wire_require(wire, age < mesh->vertex_count) ? mesh->vertex_count - 1 - age : 0;
    }
    if (!wire_require(wire, mesh->vertex_count < capacity)) {
        return 0;
    }
    vec3 *vertex = &mesh->vertices[mesh->vertex_count];
    vertex->x = take_step(wire, previous.x);
    vertex->y = take_step(wire, previous.y);
    vertex->z = take_step(wire, previous.z);
    return mesh->vertex_count++;
}

void mesh_decode(wire *wire, scene_mesh *mesh) {
    uint32_t vertex_count = 0;
    uint32_t triangle_count = 0;
    wire_count(wire, &vertex_count, SCENE_MAX_VERTICES);
    wire_count(wire, &triangle_count, SCENE_MAX_TRIANGLES);
    bool could_be_there = wire_has_bits(wire, (uint64_t)vertex_count * LEAST_VERTEX_BITS) &&
                          wire_has_bits(wire, (uint64_t)triangle_count * LEAST_TRIANGLE_BITS);
    if (!wire_require(wire, could_be_there && (vertex_count > 0) == (triangle_count > 0)) ||
        vertex_count == 0) {
        return;
    }
    mesh->vertices = memory_new(vertex_count, sizeof *mesh->vertices);
    mesh->indices = memory_new(triangle_count, 3 * sizeof *mesh->indices);
    mesh->triangle_count = triangle_count;
    vec3 previous = {0};
    for (uint32_t i = 0; i < 3 * triangle_count && !wire->failed; i++) {
        mesh->indices[i] = take_corner(wire, mesh, vertex_count, previous);
        previous = mesh->vertices[mesh->indices[i]];
    }
    wire_require(wire, mesh->vertex_count == vertex_count);
}
