/* Holes in walls that a road or a person can pass through: archways and open doors. */
#pragma once

#include "common/scene/scene.h"

typedef struct {
    scene_wall hole;
    uint32_t first_wall, wall_count; /* the walls that it belongs to; with none, any that it lies in */
} doorway;

/* Replaces each wall that has a doorway by its parts: those to either side, the lintel and any sill. */
void doorways_cut(scene *room, const doorway *doorways, uint32_t count);
