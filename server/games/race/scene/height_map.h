/* The height of the floor, on a grid over the plan: quick, and exact to within a cell of any edge. */
#pragma once

#include "common/scene/scene.h"

#define GROUND_CELL 0.05f

typedef struct {
    vec2 origin;
    int columns, rows;
    float highest;
    float *heights; /* -INFINITY where there is no floor, and in keep-out zones */
} ground;

ground ground_build(const scene *scene, vec2 low, vec2 high);
void ground_free(ground *ground);

/* The highest floor within a cell of the point; -INFINITY if there is none. */
float ground_height(const ground *ground, vec2 point);

/* The lowest and the highest floor in and around a rectangle; false if there is none. */
bool ground_range(const ground *ground, vec2 low, vec2 high, float *lowest, float *highest);
