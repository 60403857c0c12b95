/* The scan that a room or a bay has, and the one that is on its way to replace it. */
#pragma once

#include "server/spaces/scan.h"

typedef struct {
    scans *scans;
    const char *owner; /* its name, for the log */
    scan *current;     /* loaded, or NULL */
    scan *incoming;
    int upload_count;
    uint32_t revision;      /* rises with any change */
    uint32_t kept_revision; /* rises when `current` changes */
} scan_slot;

void scan_slot_free(scan_slot *slot);

/* Takes the reference. */
void scan_slot_offer(scan_slot *slot, scan *scan);

void scan_slot_count_upload(scan_slot *slot, int change);

static inline bool scan_slot_is_busy(const scan_slot *slot) {
    return slot->incoming || slot->upload_count > 0;
}

/* Whether there is a stored scan that has yet to load, so that saving now would lose it. */
static inline bool scan_slot_is_awaited(const scan_slot *slot) {
    return slot->incoming && !slot->current;
}

typedef enum { SCAN_WAITING, SCAN_ADOPTED, SCAN_REFUSED } scan_outcome;

/* Adopts the incoming scan if it has loaded. A refused one leaves the current one in place. */
scan_outcome scan_slot_settle(scan_slot *slot, reason *why);

/* Both are NULL when there is no scan. */
blob *scan_slot_whole(const scan_slot *slot);
blob *scan_slot_outline(const scan_slot *slot);
