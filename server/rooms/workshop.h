/* Where a room's world comes from: its scene, the markers that players edit, and the builds between them.
 *
 * Requests only change the draft. One build runs at a time, on a worker, from the draft as it stands then. So
 * a newer request replaces a waiting one, and a hand that drags a marker gets worlds as fast as they can be
 * made. The world changes only in workshop_tick, only while the workshop is busy, and never for a refusal. */
#pragma once

#include "proto/message.h"
#include "server/rooms/builders.h"

typedef enum { WANT_NOTHING, WANT_PREVIEW, WANT_AFRESH } build_wish;

typedef struct build_job build_job;

typedef struct {
    const char *room_name; /* for the log */
    const game *game;
    scans *scans;

    scan *scan;     /* loaded, or NULL */
    scan *incoming; /* replaces it once loaded */

    game_world *world; /* or NULL */
    blob *world_bytes;
    layout world_layout;
    content_id world_scene;

    layout_status draft;
    build_wish wish;
    build_job *building;

    uint32_t revision;      /* rises with any change that clients should hear of */
    uint32_t kept_revision; /* rises with any that should outlive a restart */
} workshop;

/* Only while no build is running. */
void workshop_free(workshop *workshop);

/* Takes the reference. A world that was built in another scene is built again from the same markers. */
void workshop_set_scan(workshop *workshop, scan *scan);

/* Takes a world that was stored with that scene. */
void workshop_restore(workshop *workshop, game_world *world, blob *bytes, const layout *layout,
                      content_id scene);

void workshop_build(workshop *workshop, const layout *layout);
bool workshop_edit(workshop *workshop, const edit_message *edit, reason *why);

bool workshop_is_busy(const workshop *workshop);
void workshop_tick(workshop *workshop);
