/* Asking of a scene, before anything is changed, whether a world fits it or could be built in it. */
#pragma once

#include "server/spaces/scan_slot.h"

typedef struct {
    stored_scene scene;
    job_lane lane;
    loaded_scene *loaded; /* NULL until it is needed, unless the scan was loaded already */
} world_trial;

/* On the loop, for a slot that has a scan. The trial then outlives any change to the slot. */
world_trial world_trial_begin(const scan_slot *slot);
void world_trial_end(world_trial *trial);

/* These are slow: for a worker in the trial's lane. */
bool world_trial_fits(world_trial *trial, const blob *world, const layout *layout,
                      const game_options *options);
bool world_trial_builds(world_trial *trial, const game *game, const layout *wanted,
                        const game_options *options, reason *why);
