/* A constrained Delaunay triangulation of lattice points, inside a square frame.
 *
 * An edge is two half-edges, `e` and `e ^ 1`, each with its triangle on its left. A flip turns an edge but
 * keeps its number, so other arrays may be indexed by it. A pinned edge is never flipped. */
#pragma once

#include "server/geometry/lists.h"
#include "server/geometry/triangulation/lattice.h"

typedef struct {
    lattice_point at;
    uint32_t edge; /* any that leaves it */
} mesh_vertex;

typedef struct {
    uint32_t origin;
    uint32_t next; /* round its triangle; NO_INDEX outside the frame */
} half_edge;

typedef struct {
    mesh_vertex *vertices;
    half_edge *edges;
    uint32_t *pins; /* for each whole edge: its owner's number for it, or NO_INDEX */
    uint32_t vertex_count, edge_count, vertex_capacity;
    index_stack pending;
    uint64_t work; /* steps taken so far, for the owner to limit */
} triangulation;

/* The inner side of one of the frame's edges. */
enum { FRAME_EDGE = 0 };

triangulation triangulation_new(uint32_t expected_vertices);
void triangulation_free(triangulation *mesh);

static inline uint32_t edge_next(const triangulation *mesh, uint32_t edge) {
    return mesh->edges[edge].next;
}

static inline uint32_t edge_previous(const triangulation *mesh, uint32_t edge) {
    return edge_next(mesh, edge_next(mesh, edge));
}

static inline uint32_t edge_origin(const triangulation *mesh, uint32_t edge) {
    return mesh->edges[edge].origin;
}

static inline lattice_point edge_start(const triangulation *mesh, uint32_t edge) {
    return mesh->vertices[edge_origin(mesh, edge)].at;
}

static inline lattice_point edge_end(const triangulation *mesh, uint32_t edge) {
    return edge_start(mesh, edge ^ 1);
}

/* The third corner of its triangle. */
static inline lattice_point edge_apex(const triangulation *mesh, uint32_t edge) {
    return edge_end(mesh, edge_next(mesh, edge));
}

static inline bool edge_is_pinned(const triangulation *mesh, uint32_t edge) {
    return mesh->pins[edge / 2] != NO_INDEX;
}

static inline double edge_distance_squared(const triangulation *mesh, uint32_t edge, vec2d point) {
    return vec2d_segment_distance_squared(lattice_real(edge_start(mesh, edge)),
                                          lattice_real(edge_end(mesh, edge)), point);
}

/* An edge of the triangle that holds a point, found by walking from any edge. */
uint32_t triangulation_locate(const triangulation *mesh, lattice_point point, uint32_t start);

/* Adds a vertex in the triangle of `edge`. It may lie on a side that is not pinned, but on no corner. */
uint32_t triangulation_insert(triangulation *mesh, lattice_point point, uint32_t edge);

/* Flips the edges that cross the segment between two vertices, until one of them is that segment; returns it,
 * leaving `from`. None may be pinned. Pin the result, then relax them all. */
uint32_t triangulation_connect(triangulation *mesh, uint32_t from, uint32_t to, index_stack *crossing);

/* Restores the Delaunay property around an edge. */
void triangulation_relax(triangulation *mesh, uint32_t edge);
