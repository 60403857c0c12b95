/* A draw list's meshes, instances, quads and glyphs on the GPU, and the calls that draw them. */
#pragma once

#include <GLES3/gl3.h>

#include "client/render/renderer.h"
#include "client/view/draw/draw_data.h"

typedef struct {
    uint64_t id;
    uint32_t last_frame;
    GLuint vertex_array, vertices, indices;
    uint32_t first_instance; /* that the vertex array points at */
} cached_mesh;

typedef struct {
    cached_mesh *meshes;
    uint32_t mesh_count;
    uint32_t frame;

    GLuint instances, quads, quad_array, bare_array;
    GLuint atlas, picture;
    uint64_t atlas_revision, picture_id;

    render_stats stats; /* since the latest upload */
} geometry;

void geometry_init(geometry *geometry);
void geometry_free(geometry *geometry);

/* Begins a frame. Meshes that have not been drawn for a while are dropped. */
void geometry_upload(geometry *geometry, const draw_data *data);

/* These use the program and the state that the caller has set. */
void geometry_draw_batch(geometry *geometry, const draw_batch *batch);
void geometry_draw_layer(geometry *geometry, const draw_data *data, draw_layer layer);
void geometry_draw_cover(geometry *geometry);
