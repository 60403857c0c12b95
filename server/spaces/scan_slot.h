/* The scan that a room or a bay has, its keep-out zones, and the scan that is on its way to replace it. */
#pragma once

#include "server/spaces/scan.h"
#include "server/store/store.h"

typedef struct {
    scans *scans;
    const char *owner; /* its name, for the log */

    scan *current; /* loaded, or NULL */
    blob *zones;   /* NULL for those that came with it */
    blob *outline; /* its shapes with those zones and no mesh, for clients; or NULL */

    scan *incoming;
    blob *incoming_zones;
    bool carries_zones; /* a scan that is offered without zones of its own choosing gets the present ones, if
                           any */
    int upload_count;

    uint32_t revision;      /* rises with any change */
    uint32_t kept_revision; /* rises with one that should outlive a restart */
} scan_slot;

void scan_slot_free(scan_slot *slot);

/* Takes the reference. */
void scan_slot_offer(scan_slot *slot, scan *scan);

/* Whether another slot has a loaded scan, or zones, that this one lacks; and offering them to it if so. */
bool scan_slot_lags(const scan_slot *slot, const scan_slot *leader);
void scan_slot_follow(scan_slot *slot, const scan_slot *leader);

/* Slow: for start-up. */
void scan_slot_restore(scan_slot *slot, const stored_scene *stored);

void scan_slot_count_upload(scan_slot *slot, int change);

static inline bool scan_slot_is_busy(const scan_slot *slot) {
    return slot->incoming || slot->upload_count > 0;
}

/* Whether it has more than a bare floor. */
static inline bool scan_slot_is_scanned(const scan_slot *slot) {
    return slot->current && !slot->current->is_bare;
}

typedef enum { SCAN_WAITING, SCAN_ADOPTED, SCAN_REFUSED } scan_outcome;

/* Adopts the incoming scan if it has loaded. A refused one leaves the current one in place. */
scan_outcome scan_slot_settle(scan_slot *slot, reason *why);

/* Gives the current scan the keep-outs of `zones`. A refusal, of one that is badly shaped, changes nothing.
 */
bool scan_slot_set_zones(scan_slot *slot, const scene *zones, reason *why);

/* For zones that the current scan has had before. */
void scan_slot_restore_zones(scan_slot *slot, blob *zones);

/* These borrow its blobs. The second is what it will have once an incoming scan that has loaded is adopted.
 */
stored_scene scan_slot_current(const scan_slot *slot);
stored_scene scan_slot_latest(const scan_slot *slot);

/* Names a scan and its zones together; none if there is no scan. */
content_id scene_version(stored_scene scene);
