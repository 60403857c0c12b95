/* One frame's picture as plain data: the view and the menus fill it, and the renderer draws it for each eye.
 *
 * It holds two kinds of thing. Solids are instances of meshes, which the renderer keeps between frames and
 * draws with one call for each mesh and material. Flat things (panels, text, decals) are quads on sheets: see
 * sheet.h. Everything is in the scene's frame, in metres. Once a frame:
 *
 *     draw_list_begin(list, head);
 *     view_show(view, &view_input, list, &sounds);
 *     ...menus and handles...
 *     renderer_draw(renderer, list, eye, target, &why);
 */
#pragma once

#include "client/core/transform.h"
#include "client/view/draw/color.h"

/* MATERIAL_ROAD's markings repeat after this many metres along, and its start line begins at 0. */
#define ROAD_PATTERN_LENGTH 0.6f

typedef struct draw_list draw_list;
typedef struct mesh mesh;

/* In the order of drawing. */
typedef enum {
    MATERIAL_OCCLUDER, /* depth only: real furniture, which hides what is behind it */
    MATERIAL_MATTE,
    MATERIAL_PLASTIC,
    MATERIAL_PLANKS, /* floorboards, laid out by position */
    MATERIAL_ROAD, /* the pattern is metres from the middle, metres along and half the width; alpha is kerb */
    MATERIAL_GLOW, /* unlit */
    MATERIAL_SHADE,  /* nothing but the shadows that fall on it: the real floor */
    MATERIAL_GHOST,  /* see-through, by the tint's alpha */
    MATERIAL_SCREEN, /* the picture of draw_list_set_camera, hidden by nothing; the pattern is from -1 to 1 */
    MATERIAL_COUNT,
} material;

typedef struct {
    rigid pose;
    vec3 scale; /* zero means 1 along every axis */
    color tint; /* of the mesh's painted parts; zero means white */
    material material;
    bool casts_shadow;   /* for what seldom moves: any change to one of these redraws all their shadows */
    bool has_silhouette; /* where anything hides it, its shape shows through in the tint */
    bool is_filmed;      /* by the second camera */
} mesh_instance;

draw_list *draw_list_create(void);
void draw_list_free(draw_list *list);

/* Empties it and keeps its memory. The viewer is the camera, or the point between the eyes. */
void draw_list_begin(draw_list *list, rigid viewer);

rigid draw_list_viewer(const draw_list *list);

/* A second camera, for this frame, whose picture goes on MATERIAL_SCREEN. It sees decals, and only those
 * solids that are marked `is_filmed`, because a whole scene is too dear to draw twice. */
#define SCREEN_ASPECT 1.6f
void draw_list_set_camera(draw_list *list, rigid pose, float vertical_angle);

/* The mesh must stay as it is until the list has been drawn. */
void draw_mesh(draw_list *list, const mesh *mesh, mesh_instance instance);

/* Ready-made solids, for handles and pointers. They are plastic, or ghosts when the colour is not opaque. */
void draw_sphere(draw_list *list, vec3 center, float radius, color color);
void draw_line(draw_list *list, vec3 from, vec3 to, float radius, color color);

/* A hoop around the pose's Z axis. Its tube is a tenth of its radius thick. */
void draw_ring(draw_list *list, rigid pose, float radius, color color);
