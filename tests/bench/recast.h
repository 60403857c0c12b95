/* Debian's Recast, as the yardstick for the clearance map. */
#pragma once

/* Builds one navigation mesh from triangles that face up, and returns its number of polygons; 0 on failure.
 */
int recast_build(const float *vertices, int vertex_count, const int *triangles, int triangle_count,
                 float cell);
