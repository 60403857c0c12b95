/* The triangles that show a road: a slab with a rail on each side. Each client builds its own. */
#pragma once

#include "common/track/road.h"

/* Zero means the default. The defaults stay within the margin that the planner leaves around a road. */
typedef struct {
    float width_scale; /* of the width that cars drive on: 1 */
    float thickness;   /* below the surface: 6 mm */
    float rail_height; /* 16 mm */
    float rail_width;  /* outside the surface: 8 mm */
    float tile_length; /* along the road, of one repeat of a texture: 30 cm */
    bool without_rails;
} road_mesh_def;

typedef struct {
    vec3 position, normal;
    /* x runs from 0 to 1 across each face, and on the surface from left to right. y counts tiles from the
     * start line. The tiles are stretched so that a whole number makes a lap, which leaves no seam. */
    vec2 texture;
} road_vertex;

typedef enum { ROAD_PART_SURFACE, ROAD_PART_RAILS, ROAD_PART_UNDERSIDE, ROAD_PART_COUNT } road_part;

typedef struct {
    road_vertex *vertices;
    uint32_t *indices; /* three for each triangle, anticlockwise seen from outside */
    uint32_t vertex_count, index_count;
    struct {
        uint32_t first_index, index_count;
    } parts[ROAD_PART_COUNT];
} road_mesh;

road_mesh road_mesh_build(const road *road, road_mesh_def def);
void road_mesh_free(road_mesh *mesh);
