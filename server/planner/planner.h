/* Turns a scene and checkpoints into a valid track. It touches no file, socket or clock, and has no globals,
 * so any number of worker threads may plan with one planner at once. */
#pragma once

#include "common/scene/layout.h"
#include "common/scene/scene.h"
#include "common/track/track.h"

/* The work that is done once for a scene. It never changes afterwards. */
typedef struct planner planner;

/* The scene must outlive the planner. NULL if the scene is more than it can hold. */
planner *planner_create(const scene *scene, reason *why);
void planner_free(planner *planner);

typedef struct {
    track track;   /* snapped to wire precision, and passed by the validator */
    layout layout; /* as built: with the checkpoints that were chosen, or moved to a valid spot */
} plan;

typedef struct {
    layout layout;
    /* For a preview, or NULL. If it has the same seed and style, the road far from the checkpoints that
     * changed is kept. A preview gives up ten times sooner than a fresh plan. */
    const plan *previous;
} plan_request;

/* Always ends. Fills `plan`, whose track the caller frees, or else `refusal`. */
bool planner_plan(const planner *planner, const plan_request *request, plan *plan, layout_refusal *refusal);
