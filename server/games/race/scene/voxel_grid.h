/* The free space as a coarse grid, sorted into regions that no road can pass between. */
#pragma once

#include "server/games/race/scene/lanes.h"

#define SPACE_CELL 0.1f

enum { NO_REGION = 0 };

/* The heart is the largest body of open cells: a road can go anywhere in it without a squeeze. */
typedef enum { CELL_BLOCKED, CELL_TIGHT, CELL_OPEN, CELL_HEART } cell_state;

/* Its outermost cells are blocked, so every free cell has all its neighbours. */
typedef struct {
    vec3 origin; /* the road surface that cell 0 stands for */
    int size[3];
    int count;
    uint8_t *states;      /* of cell_state */
    uint16_t *regions;    /* NO_REGION where blocked */
    uint16_t main_region; /* the one that holds the heart, or NO_REGION */
    float heart_area;     /* on the plan */
} space;

space space_build(const scene *scene, const ground *ground, const field *field, const lanes *lanes);
void space_free(space *space);

vec3 space_position(const space *space, int cell);

/* A free cell beside a point of road surface, the nearest if that is free; else a blocked one. */
int space_cell_near(const space *space, vec3 point);

uint16_t space_region_at(const space *space, vec3 point);
