/* The height of a plan's floor at any point, for plans that are not level. */
#pragma once

#include "server/geometry/floor_plan.h"

/* Faces are filed under each cell of a square grid that their bounds touch. */
typedef struct {
    const floor_plan *plan;
    extent bounds;
    uint32_t side;
    uint32_t *stops; /* where each cell's part of `faces` ends */
    uint32_t *faces;
} plan_heights;

/* Borrows the plan, whose faces must lie within `bounds`. */
plan_heights plan_heights_build(const floor_plan *plan, extent bounds);
void plan_heights_free(plan_heights *heights);

/* Of the highest face over the point; NAN where there is none. */
double plan_heights_at(const plan_heights *heights, vec2d point);

/* NAN outside the face. */
double plan_heights_on_face(const floor_plan *plan, uint32_t face, vec2d point);
