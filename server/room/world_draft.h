/* The half of world_build.h that changes what is asked for: requests, options, edits and their history.
 * These are what it shares with world_build.c, which runs the builds. */
#pragma once

#include "server/room/world_build.h"

#define NO_WORLD ((built_world){0})

/* Retains the world, and releases the one that was there. */
void built_world_hold(built_world *place, built_world world);

/* These borrow. The second is a world that is to be kept, and is on its way; or NULL. */
built_world world_draft_present(const world_build *build);
const built_world *world_draft_coming(const world_build *build);

/* Of the options that shape the world. */
bool world_draft_has_shape(const world_build *build, const game_options *options);
void world_draft_take_shape(world_build *build, const game_options *options);

/* A bit for each marker that the present world leaves out. */
uint32_t world_draft_skipped(const world_build *build);

/* As world_build_request, but it is no step in the history. */
void world_draft_ask_for(world_build *build, const layout *layout);
