/* What the operator does to bays, which the console and the API call scenes. */
#pragma once

#include "server/venue/core/conflict.h"
#include "server/venue/core/venue_state.h"

/* NULL with a reason. */
bay *bay_admin_create(venue *venue, const char *name, reason *why);

/* NULL leaves a part as it is. */
typedef struct {
    const char *name;
    const bool *is_locked;
    const marks *marks;
    const scene *zones; /* only its keep-outs are used */
} bay_change;

/* Whole or not at all. A locked bay's zones change only as it is unlocked. */
bool bay_admin_change(venue *venue, bay *bay, const bay_change *change, conflict *conflict);

/* Takes a scan from scan_create. Between matches, and not in a locked bay. */
bool bay_admin_replace_scan(venue *venue, bay *bay, scan *created, bool is_same_frame, reason *why);

/* The same into a new bay, which a refusal does not leave behind. */
bool bay_admin_create_scanned(venue *venue, const char *name, scan *created, conflict *conflict);

/* The same for an earlier scan, with its marks and zones. What it replaces can be brought back in turn. */
bool bay_admin_bring_back(venue *venue, bay *bay, scan *created, const stored_bay *earlier, reason *why);

/* With its saved tracks. Only one that is unlocked, and that no room or headset is in. */
bool bay_admin_delete(venue *venue, bay *unwanted, reason *why);
