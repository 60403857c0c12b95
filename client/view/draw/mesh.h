/* Triangles made in code. Add to a zeroed mesh (shapes.h has the usual shapes), seal it, then draw it. */
#pragma once

#include "client/core/transform.h"
#include "client/view/draw/color.h"

typedef struct {
    vec3 position, normal;
    vec3 pattern; /* for materials that draw one: see draw_list.h */
    color color;  /* its alpha is how much an instance's tint paints it */
} mesh_vertex;

typedef struct mesh {
    mesh_vertex *vertices;
    uint32_t *indices; /* three for each triangle, anticlockwise seen from outside */
    uint32_t vertex_count, index_count;
    uint32_t vertex_capacity, index_capacity;

    /* Set by sealing. The id is a hash of the contents, so it is the revision too: a renderer that has seen
     * an id has the mesh, whoever built it and however often. */
    uint64_t id;
    vec3 low, high;
} mesh;

/* For the parts that keep their colour whatever the tint: tyres and windows. */
#define UNPAINTED(hex) color_faded(RGB(hex), 0)

/* Returns its index. */
uint32_t mesh_add_vertex(mesh *mesh, mesh_vertex vertex);
void mesh_add_triangle(mesh *mesh, uint32_t a, uint32_t b, uint32_t c);

/* Flat, with its corners anticlockwise. Two of them may coincide. */
void mesh_add_quad(mesh *mesh, const vec3 corners[4], color color);

void mesh_seal(mesh *mesh);

/* Keeps its memory, for building again. */
void mesh_clear(mesh *mesh);
void mesh_free(mesh *mesh);
