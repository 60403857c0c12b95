/* A mesh as points that each stand for the same area, so that how it was triangulated no longer matters. */
#pragma once

#include "common/scene/scene.h"

typedef struct {
    vec3 at;
    vec3 normal; /* to either side: exporters do not agree on winding */
} surfel;

typedef struct {
    surfel *items; /* release with free() */
    uint32_t count;
    float area; /* of each */
} surfels;

#define LEVEL_COSINE 0.9f   /* of a normal with the vertical: at least this for a floor */
#define UPRIGHT_COSINE 0.5f /* and at most this for a wall */

/* One for each `area`, or for as much more as keeps them to `most`. Always the same for one mesh. */
surfels surfels_of_mesh(const scene_mesh *mesh, float area, uint32_t most);

typedef struct {
    float low, high;
} interval;

/* How far they reach along a direction, but for a few strays. There must be some. */
interval surfels_reach(const surfels *surfels, vec3 direction);

/* The value that this share of them are below. Reorders them. There must be some. */
float quantile(float *values, uint32_t count, float share);
