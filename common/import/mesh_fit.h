/* Whether a scan's mesh shows the same room as its floors, walls and boxes. One in another unit or frame
 * would let tracks run through real furniture. */
#pragma once

#include "common/scene/scene.h"

typedef enum {
    MESH_FITS, /* or there is none */
    MESH_IS_DOUBTFUL,
    MESH_CANNOT_FIT,
} mesh_fit;

/* For a scene that has passed scene_check. Says why, unless it fits. */
mesh_fit mesh_fit_judge(const scene *room, reason *why);
