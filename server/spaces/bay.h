/* A physical space that headsets stand in. It holds the frame that they align to and the latest scan in that
 * frame; its rooms take up each new scan between matches. Its keep-out zones are part of that scan, and
 * are carried over to the next. */
#pragma once

#include "proto/net/station.h"
#include "server/spaces/archive.h"
#include "server/spaces/save_timer.h"
#include "server/spaces/scan_slot.h"
#include "server/spaces/zoning.h"

typedef struct {
    bay_status status; /* see bay_describe for the scene and whether it is busy */
    scan_slot scan;
    scene zones;         /* only its keep-outs are used */
    zoning_job *zoning;  /* or NULL */
    content_id zoned_id; /* the latest scan that needs no zones added */
    archive *archive;
    uint32_t frame_revision;
    save_timer saving;
} bay;

bay *bay_create(const char *name, scans *scans, archive *archive);
void bay_free(bay *bay);

void bay_tick(bay *bay);

/* Queues a save of whatever has changed, without the usual wait. */
void bay_save(bay *bay);

/* Takes the stored scene. */
void bay_restore(bay *bay, stored_bay *stored);

/* New marks leave every headset unaligned. */
bool bay_set_frame(bay *bay, const bay_frame *frame, reason *why);

/* For a scan in a frame of its own: the marks and the zones no longer mean anything. */
void bay_forget_frame(bay *bay);
void bay_forget_zones(bay *bay);

/* Takes the keep-outs of `zones`. A refusal, of one that is badly shaped, changes nothing. */
bool bay_set_zones(bay *bay, scene *zones, reason *why);
void bay_set_locked(bay *bay, bool is_locked);

/* The present scan without its mesh. False if there is none. */
bool bay_outline(const bay *bay, scene *outline, reason *why);

bool bay_has_marks(const bay *bay);

/* Rises whenever bay_describe would say something new. */
uint32_t bay_revision(const bay *bay);
bay_status bay_describe(const bay *bay);
