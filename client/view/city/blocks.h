/* Flat-sided shapes of few triangles, for a town that has hundreds of each thing.
 *
 * The town is modelled in tiles, with the plan's (x, y) as (x, z), and scaled as it is drawn. A thing is made
 * in a frame of its own, whose front is -z. */
#pragma once

#include "client/view/draw/draw_list.h"
#include "client/view/draw/mesh.h"
#include "common/games/city/path.h"

#define ROAD_LEVEL 0.02f
#define PAINT_LEVEL 0.028f
#define GROUND_LEVEL 0.05f /* of pavements and lots */

typedef struct {
    mesh *mesh;
    rigid frame;
} block_site;

/* A level rectangle about (x, y, z). */
typedef struct {
    float x, y, z;
    float half_x, half_z;
} slab;

block_site block_site_at(mesh *mesh, vec2 position, float height, vec2 front);

/* Anticlockwise from outside. Two corners that coincide make it one triangle. */
void block_face(block_site site, const vec3 corners[4], color color);

void block_flat(block_site site, slab area, color color);

/* The sides between two rectangles, and the upper one. It may be a line, for a ridge, or a point. */
void block_taper(block_site site, slab lower, slab upper, color sides, color top);
void block_box(block_site site, slab base, float height, color sides, color top);

/* Upright, facing -z. */
void block_pane(block_site site, vec3 center, vec2 half, color color);

/* The same place, facing a quarter turn further round for each turn. */
block_site block_site_turned(block_site site, int turns);

/* For a mesh of the whole town. */
mesh_instance block_town_instance(const city_plan *plan, material material);

/* For a mesh of one thing, standing at a height in tiles. */
mesh_instance block_instance_at(const city_plan *plan, city_place place, float height, material material);
