/* Smooth shapes to build meshes from. Each is placed in the mesh by a pose. */
#pragma once

#include "client/view/draw/mesh.h"

/* A point of an outline that is turned about Z. Give a point twice for a sharp edge. */
typedef struct {
    float radius, z;
} lathe_point;

/* A cross-section of a body that runs along Z: between an ellipse and a rectangle. */
typedef struct {
    float z, half_width, bottom, top;
} loft_section;

/* The outside is to the right of an outline drawn with the radius across and z up. */
void shape_lathe(mesh *mesh, rigid pose, const lathe_point *outline, int count, int sides, color color);

/* Sections by rising z. One of no size closes an end. */
void shape_loft(mesh *mesh, rigid pose, const loft_section *sections, int count, color color);

/* The rounding is held to what the box has room for. */
void shape_rounded_box(mesh *mesh, rigid pose, vec3 half, float rounding, color color);

void shape_box(mesh *mesh, rigid pose, vec3 half, color color);

/* With flat ends. */
void shape_rod(mesh *mesh, vec3 from, vec3 to, float radius, int sides, color color);

/* An open tube along a path that lies in the pose's XY plane. */
void shape_tube(mesh *mesh, rigid pose, const vec2 *path, int count, float radius, color color);

void shape_sphere(mesh *mesh, vec3 center, float radius, int sides, color color);
