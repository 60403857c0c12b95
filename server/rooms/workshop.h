/* Where a room's world comes from: its scene, the markers that players edit, and the builds between them.
 *
 * Requests only change the draft. One build runs at a time, on a worker, from the draft as it stands then. So
 * a newer request replaces a waiting one, and a hand that drags a marker gets worlds as fast as they can be
 * made. The world changes only in workshop_tick, only while the workshop is busy, and never for a refusal. */
#pragma once

#include "proto/net/message.h"
#include "server/rooms/builders.h"
#include "server/rooms/scan_slot.h"

typedef enum { WANT_NOTHING, WANT_PREVIEW, WANT_AFRESH } build_wish;

typedef struct build_job build_job;

typedef struct {
    const game *game;
    scan_slot scan; /* a world that was built in another scene is built again from the same markers */

    game_world *world; /* or NULL */
    blob *world_bytes;
    layout world_layout;
    game_options world_options;
    content_id world_scene;

    layout_status draft;
    bool are_markers_automatic; /* nobody placed them, so a scan that refuses them gets others */
    game_options options;
    build_wish wish;
    blob *kept; /* a world for the next build to keep if it can; or NULL */
    build_job *building;

    uint32_t revision, kept_revision;
} workshop;

/* Only while no build is running. */
void workshop_free(workshop *workshop);

/* Takes a world that was stored with that scene. */
void workshop_restore(workshop *workshop, game_world *world, blob *bytes, const layout *layout,
                      content_id scene);

void workshop_build(workshop *workshop, const layout *layout);

/* For a saved world: the very same if it fits the scene, and otherwise a new one from its markers. */
void workshop_reuse(workshop *workshop, blob *world, const layout *layout, const game_options *options);

/* Builds the world again, from the same markers, if the option shapes it. */
void workshop_set_option(workshop *workshop, int index, int32_t value);

bool workshop_edit(workshop *workshop, const edit_message *edit, reason *why);

/* These rise with any change that clients should hear of, and with any that should outlive a restart. */
uint32_t workshop_revision(const workshop *workshop);
uint32_t workshop_kept_revision(const workshop *workshop);

bool workshop_is_busy(const workshop *workshop);
bool workshop_is_being_read(const workshop *workshop); /* by a worker */
void workshop_tick(workshop *workshop);
