/* Incremental: a point is located by walking through the triangles, splits the one that holds it, and
 * Lawson's flips restore the Delaunay property. An edge is forced in by flipping those that cross it (Sloan's
 * method). */
#include "server/geometry/triangulation/triangulation.h"

enum { HALF_EDGES_PER_VERTEX = 6 };

static void reserve(triangulation *mesh, uint32_t vertices) {
    size_t half_edges = (size_t)vertices * HALF_EDGES_PER_VERTEX;
    mesh->vertex_capacity = vertices;
    mesh->vertices = memory_resize(mesh->vertices, vertices, sizeof *mesh->vertices);
    mesh->edges = memory_resize(mesh->edges, half_edges, sizeof *mesh->edges);
    mesh->pins = memory_resize(mesh->pins, half_edges / 2, sizeof *mesh->pins);
}

static uint32_t add_edge(triangulation *mesh, uint32_t from, uint32_t to) {
    uint32_t edge = mesh->edge_count;
    mesh->edge_count += 2;
    mesh->edges[edge] = (half_edge){from, NO_INDEX};
    mesh->edges[edge + 1] = (half_edge){to, NO_INDEX};
    mesh->pins[edge / 2] = NO_INDEX;
    return edge;
}

static void link_triangle(triangulation *mesh, uint32_t a, uint32_t b, uint32_t c) {
    mesh->edges[a].next = b;
    mesh->edges[b].next = c;
    mesh->edges[c].next = a;
}

triangulation triangulation_new(uint32_t expected_vertices) {
    triangulation mesh = {.vertex_count = 4};
    reserve(&mesh, expected_vertices + 4);
    for (uint32_t i = 0; i < 4; i++) {
        lattice_point at = {i == 1 || i == 2 ? LATTICE_FRAME : -LATTICE_FRAME,
                            i < 2 ? -LATTICE_FRAME : LATTICE_FRAME};
        mesh.vertices[i] = (mesh_vertex){at, add_edge(&mesh, i, (i + 1) % 4)};
    }
    uint32_t diagonal = add_edge(&mesh, 2, 0);
    link_triangle(&mesh, 0, 2, diagonal);
    link_triangle(&mesh, 4, 6, diagonal ^ 1);
    return mesh;
}

void triangulation_free(triangulation *mesh) {
    free(mesh->vertices);
    free(mesh->edges);
    free(mesh->pins);
    free(mesh->pending.items);
    *mesh = (triangulation){0};
}

static bool is_behind(const triangulation *mesh, uint32_t edge, lattice_point point) {
    return lattice_side(edge_start(mesh, edge), edge_end(mesh, edge), point) < 0;
}

/* Among pinned edges, a walk that always tried the same side first could go round in circles. */
uint32_t triangulation_locate(const triangulation *mesh, lattice_point point, uint32_t start) {
    uint32_t edge = is_behind(mesh, start, point) ? start ^ 1 : start;
    for (uint32_t dice = 1;; dice = dice * 1664525 + 1013904223) {
        uint32_t others[] = {edge_next(mesh, edge), edge_previous(mesh, edge)};
        uint32_t first = dice >> 31;
        if (is_behind(mesh, others[first], point)) {
            edge = others[first] ^ 1;
        } else if (is_behind(mesh, others[!first], point)) {
            edge = others[!first] ^ 1;
        } else {
            return edge;
        }
    }
}

/* Afterwards the edge runs from the far apex to its own former one. */
static void flip(triangulation *mesh, uint32_t edge) {
    uint32_t twin = edge ^ 1;
    uint32_t near_out = edge_next(mesh, edge);
    uint32_t near_back = edge_next(mesh, near_out);
    uint32_t far_out = edge_next(mesh, twin);
    uint32_t far_back = edge_next(mesh, far_out);
    mesh->vertices[edge_origin(mesh, edge)].edge = far_out;
    mesh->vertices[edge_origin(mesh, twin)].edge = near_out;
    mesh->edges[edge].origin = edge_origin(mesh, far_back);
    mesh->edges[twin].origin = edge_origin(mesh, near_back);
    link_triangle(mesh, edge, near_back, far_out);
    link_triangle(mesh, twin, far_back, near_out);
    mesh->work++;
}

static bool wants_flip(const triangulation *mesh, uint32_t edge) {
    const uint32_t frame_half_edges = 8;
    return edge >= frame_half_edges && !edge_is_pinned(mesh, edge) &&
           lattice_in_circle(edge_start(mesh, edge), edge_end(mesh, edge), edge_apex(mesh, edge),
                             edge_apex(mesh, edge ^ 1));
}

/* Lawson's flips. Around a new vertex, only the edges that face it can need one. */
static void flip_pending(triangulation *mesh, bool only_facing) {
    while (mesh->pending.count > 0) {
        uint32_t edge = index_pop(&mesh->pending);
        if (!wants_flip(mesh, edge)) {
            continue;
        }
        flip(mesh, edge);
        index_push(&mesh->pending, edge_previous(mesh, edge));
        index_push(&mesh->pending, edge_next(mesh, edge ^ 1));
        if (!only_facing) {
            index_push(&mesh->pending, edge_next(mesh, edge));
            index_push(&mesh->pending, edge_previous(mesh, edge ^ 1));
        }
    }
}

/* A point on a side makes a flat triangle, which the first flip removes. */
uint32_t triangulation_insert(triangulation *mesh, lattice_point point, uint32_t edge) {
    if (mesh->vertex_count == mesh->vertex_capacity) {
        reserve(mesh, 2 * mesh->vertex_capacity);
    }
    uint32_t vertex = mesh->vertex_count++;
    uint32_t sides[] = {edge, edge_next(mesh, edge), edge_previous(mesh, edge)};
    uint32_t spokes[3];
    for (int i = 0; i < 3; i++) {
        spokes[i] = add_edge(mesh, vertex, edge_origin(mesh, sides[i]));
    }
    for (int i = 0; i < 3; i++) {
        link_triangle(mesh, sides[i], spokes[(i + 1) % 3] ^ 1, spokes[i]);
        index_push(&mesh->pending, sides[i]);
    }
    mesh->vertices[vertex] = (mesh_vertex){point, spokes[0]};
    flip_pending(mesh, true);
    return vertex;
}

static bool separates(lattice_point a, lattice_point b, lattice_point one, lattice_point other) {
    int64_t first = lattice_side(a, b, one);
    int64_t second = lattice_side(a, b, other);
    return (first < 0 && second > 0) || (first > 0 && second < 0);
}

/* Sloan's method: of the edges that still cross, some edge always has a convex pair of triangles. */
uint32_t triangulation_connect(triangulation *mesh, uint32_t from, uint32_t to, index_stack *crossing) {
    lattice_point a = mesh->vertices[from].at;
    lattice_point b = mesh->vertices[to].at;
    uint32_t *edges = crossing->items;
    uint32_t left = crossing->count;
    for (uint32_t i = 0; left > 0; i = i + 1 < left ? i + 1 : 0) {
        uint32_t edge = edges[i];
        mesh->work++;
        if (!separates(edge_apex(mesh, edge), edge_apex(mesh, edge ^ 1), edge_start(mesh, edge),
                       edge_end(mesh, edge))) {
            continue;
        }
        flip(mesh, edge);
        if (!separates(a, b, edge_start(mesh, edge), edge_end(mesh, edge))) {
            edges[i] = edges[--left];
            edges[left] = edge;
        }
    }
    /* Nothing can cross the segment once it is an edge, so it was the last to be made. */
    return edge_origin(mesh, edges[0]) == from ? edges[0] : edges[0] ^ 1;
}

void triangulation_relax(triangulation *mesh, uint32_t edge) {
    index_push(&mesh->pending, edge);
    flip_pending(mesh, false);
}
