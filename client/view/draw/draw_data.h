/* The inside of a draw list: what sheets and effects write, and what a renderer reads. */
#pragma once

#include "client/view/draw/font.h"
#include "client/view/draw/mesh.h"

/* A mesh's axes and origin in the scene. */
typedef struct {
    vec3 x, y, z, origin;
    color tint;
} draw_instance;

typedef struct {
    const mesh *mesh;
    material material;
    bool casts_shadow, has_silhouette, is_filmed;
    uint32_t first_instance, instance_count;
} draw_batch;

typedef enum { QUAD_PANEL, QUAD_GLYPH, QUAD_IMAGE } quad_kind;

/* A panel's, a glyph's or the image's parallelogram. */
typedef struct {
    vec3 origin, across, down; /* a corner and two whole edges */
    rect source;               /* texels; for a panel, sheet units from its middle */
    vec2 half;                 /* of a panel */
    float radius, border, blur;
    float outset; /* how many texels bolder a glyph is drawn */
    float kind;   /* a quad_kind */
    color color;
} draw_quad;

typedef struct {
    bool is_on;
    rigid pose;
    field_of_view fov;
} draw_camera;

/* Good until the list changes. */
typedef struct {
    const draw_batch *batches; /* by material */
    const draw_instance *instances;
    uint32_t batch_count, instance_count;

    const draw_quad *quads; /* in the order of drawing */
    uint32_t layer_starts[LAYER_COUNT + 1];

    font_atlas atlas;
    draw_image image; /* with no pixels if none is drawn */
    draw_camera camera;
} draw_data;

/* Quads of one group are sorted as one. Returns the group. */
uint32_t draw_list_add_group(draw_list *list, draw_layer layer, vec3 position);

/* Room for a quad, to be filled at once. */
draw_quad *draw_list_new_quad(draw_list *list, uint32_t group);

/* Inline, so that the quad is built where it stays: WebAssembly copies a struct this large by a slow call. */
static inline void draw_list_add_quad(draw_list *list, uint32_t group, draw_quad quad) {
    if (quad.color.a > 0) {
        *draw_list_new_quad(list, group) = quad;
    }
}

void draw_list_set_image(draw_list *list, draw_image image);

font *draw_list_font(draw_list *list);

draw_data draw_list_sort(draw_list *list);
