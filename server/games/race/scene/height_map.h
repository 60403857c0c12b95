/* The height of the floor, on a grid over the plan: quick, and exact to within a cell of any edge. */
#pragma once

#include "common/scene/scene.h"

#define HEIGHT_MAP_CELL 0.05f

typedef struct {
    vec2 origin;
    int columns, rows;
    float highest;
    float *heights; /* -INFINITY where there is no floor, and in keep-out zones */
} height_map;

height_map height_map_build(const scene *scene, vec2 low, vec2 high);
void height_map_free(height_map *ground);

/* The highest floor within a cell of the point; -INFINITY if there is none. */
float height_map_at(const height_map *ground, vec2 point);

/* The lowest and the highest floor in and around a rectangle; false if there is none. */
bool height_map_range(const height_map *ground, vec2 low, vec2 high, float *lowest, float *highest);
