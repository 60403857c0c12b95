/* A physical space that headsets stand in. It holds the frame that they align to and the latest scan in that
 * frame; its rooms take up each new scan between matches. */
#pragma once

#include "proto/station.h"
#include "server/rooms/archive.h"
#include "server/rooms/scan_slot.h"

typedef struct {
    bay_status status; /* see bay_describe for the scene and whether it is busy */
    scan_slot scan;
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

bool bay_has_marks(const bay *bay);

/* Rises whenever bay_describe would say something new. */
uint32_t bay_revision(const bay *bay);
bay_status bay_describe(const bay *bay);
