/* A physical space that headsets stand in. It holds the marks that they align to, the latest scan in that
 * frame, and its keep-out zones, which carry over to the next scan. Its rooms take up each between matches.
 */
#pragma once

#include "proto/net/station.h"
#include "server/spaces/scan_slot.h"
#include "server/store/saving/saver.h"

typedef struct {
    bay_status status; /* see bay_describe for the scene and whether it is busy */
    scan_slot scan;
    uint32_t frame_revision, saved_revision;
    reason saved_summary; /* of the scan that is stored; empty if that is not worth keeping once replaced */
    name_text *former_names; /* which the settings of a headset with the join key may still have */
    uint32_t former_name_count;
} bay;

bay *bay_create(const char *name, scans *scans);
void bay_free(bay *bay);

void bay_tick(bay *bay);

/* Adds it to the open change, if it differs from what was last saved. */
void bay_save(bay *bay, saver *saver);
void bay_restore(bay *bay, const stored_bay *stored);

/* New marks leave every headset unaligned. */
bool bay_set_frame(bay *bay, const bay_frame *frame, reason *why);

/* Takes the reference to a loaded scan. One in a frame of its own clears the marks and the zones, which would
 * no longer mean anything. A refusal changes nothing. */
bool bay_replace_scan(bay *bay, scan *scan, bool is_same_frame, reason *why);

/* Takes the reference to a loaded scan, which gets the zones and marks that were stored with it. */
bool bay_bring_back(bay *bay, scan *scan, const stored_bay *earlier, reason *why);

/* For marks in a new frame: the next scan does not get the present zones. */
void bay_forget_zones(bay *bay);

/* Copies the keep-outs of `zones`. A refusal, of one that is badly shaped, changes nothing. */
bool bay_set_zones(bay *bay, const scene *zones, reason *why);

/* It remembers the old name, which every other bay must forget first. */
void bay_rename(bay *bay, const char *name, saver *saver);
bool bay_was_called(const bay *bay, const char *name);
void bay_forget_name(bay *bay, const char *name);

void bay_set_locked(bay *bay, bool is_locked);

bool bay_has_marks(const bay *bay);

/* Rises whenever bay_describe would say something new. */
uint32_t bay_revision(const bay *bay);
bay_status bay_describe(const bay *bay);
