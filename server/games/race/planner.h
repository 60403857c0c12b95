/* Turns a scene and checkpoints into a valid track. It touches no file, socket or clock, and any number of
 * worker threads may plan with one planner at once. */
#pragma once

#include "common/scene/layout.h"
#include "common/scene/scene.h"
#include "common/track/gauge.h"
#include "common/track/track.h"

/* The work that is done once for a scene. */
typedef struct planner planner;

/* The scene must outlive the planner. NULL if the scene is more than it can hold. */
planner *planner_create(const scene *scene, reason *why);
void planner_free(planner *planner);

/* A quick guess at whether a planner would take more than a few tens of megabytes. No ordinary room's does.
 */
bool planner_scene_is_bulky(const scene *scene);

/* Does now the part of that work which the first plan at this gauge would otherwise do. */
void planner_prepare(const planner *planner, road_gauge gauge);

typedef struct {
    track track;   /* snapped to wire precision, and passed by the validator */
    layout layout; /* as built: with the checkpoints that were chosen, moved or left out */
    road_gauge gauge;
    driver_spots spots; /* as many as fit, if any players were asked for */
} plan;

/* A bit for each checkpoint that the track leaves out. It is read from the track, so it needs no storing. */
uint32_t plan_skipped(const plan *plan);

/* Likewise, for each that it passes without the stunt that was wished for there. */
uint32_t plan_unmet(const plan *plan);

typedef struct {
    layout layout;
    /* For a preview, or NULL. If it has the same seed, style and gauge, the road far from the checkpoints
     * that changed is kept. A preview gives up three times sooner than a fresh plan. */
    const plan *previous;
    road_gauge gauge;
    bool is_lenient; /* moves a checkpoint by up to 50 cm, or leaves it out, rather than refuse it */
    bool needs_every_checkpoint; /* then it only moves them, and refuses as soon as one would be left out */
    uint32_t players; /* up to MAX_DRIVER_SPOTS; an automatic track is planned around their spots */
    uint32_t
        least_spots; /* it is planned around so many even for fewer players, with a fair view from the rest */
} plan_request;

/* Ends within about half a second. Fills `plan`, whose track the caller frees, or else `refusal`. */
bool planner_plan(const planner *planner, const plan_request *request, plan *plan, layout_refusal *refusal);

/* Gives a finished plan its spots, and keeps those that it has where they still serve. */
void planner_find_spots(const planner *planner, uint32_t players, plan *plan);

/* Whether a plan that was made elsewhere is valid in this scene. */
bool planner_accepts(const planner *planner, const plan *plan);

/* The broadest gauge for which the scene has space: for a track with a straight for its grid. Where that is
 * in doubt, it makes a brief trial. The narrowest, if none does. */
road_gauge planner_broadest_gauge(const planner *planner);
