/* What is underneath a point, for things that have to stand on something. A zeroed terrain has nothing in it.
 */
#pragma once

#include "client/view/draw/mesh.h"

enum { TERRAIN_CELLS = 64 }; /* along each side of the plan */

typedef struct {
    vec3 corners[3];
} terrain_triangle;

typedef struct {
    terrain_triangle *triangles;
    uint32_t *members; /* of each cell in turn */
    uint32_t cell_ends[TERRAIN_CELLS * TERRAIN_CELLS];
    vec2 low, cells_per_metre;
} terrain;

/* Replaces what it had. It copies from the meshes, which are sealed. */
void terrain_build(terrain *terrain, const mesh *const *meshes, int mesh_count);
void terrain_free(terrain *terrain);

/* The height of the highest surface that is straight below a point; false where there is none. */
bool terrain_below(const terrain *terrain, vec3 point, float *y);
