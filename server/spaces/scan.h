/* A scene as it was scanned once: bytes that never change, named by their hash. Rooms and bays with the same
 * bytes share one. Keep-out zones are kept beside it, in scan_slot.h; any that came with it are only the
 * first choice.
 *
 * Loaded and prepared for a race, a scan takes twenty times its bytes. So only those in recent use stay
 * loaded, and the next build in any other loads it again. */
#pragma once

#include "server/base/jobs.h"
#include "server/spaces/loaded_scene.h"

enum {
    SCANS_MAX_BYTES = 200 * 1000 * 1000,      /* of all of them together, as uploaded */
    SCANS_KEPT_LOADED = 3,                    /* the most recently used, however long ago */
    SCAN_LOADED_TICKS = 5 * TICKS_PER_SECOND, /* and any other, for this long */
    SCANS_KEPT_BULKY = 1,                     /* but never more of these */
};

typedef struct scan scan;

struct scan {
    job loading;
    content_id id;
    size_t size;
    int references;
    scan *next;
    buffer unread; /* an upload's bytes, until a worker has hashed them */

    /* Only once `loading.is_done`. */
    blob *whole;
    blob *outline;        /* without the mesh; NULL if the scan was refused */
    reason summary;       /* what it holds, or why it was refused */
    bool is_bare;         /* nothing but floor, so it could be anywhere */
    job_lane lane;        /* for any further work on it */
    loaded_scene *loaded; /* or NULL */
    uint32_t ticks_unused;
};

typedef struct {
    jobs *jobs;
    scan *first;           /* the most recently used */
    size_t bytes_arriving; /* of the uploads that are under way */
} scans;

/* For a scene that has passed scene_check. Slow: for a worker, or for start-up. Keep it or discard it. */
scan *scan_create(const scene *scene);
scan *scan_create_stored(blob *whole); /* likewise, from the very bytes that one had */
void scan_discard(scan *created);

/* Each of these six returns a reference. */
scan *scans_find(scans *scans, content_id id);

/* Takes one from scan_create, and may give its twin instead. */
scan *scans_keep(scans *scans, scan *created);

/* Takes the bytes, and loads them on a worker, which checks them against the id. */
scan *scans_add_upload(scans *scans, content_id id, buffer *bytes);

/* Slow: for start-up. */
scan *scans_add_stored(scans *scans, blob *whole);

/* Stands for a scan that was turned away, so that its room hears why. */
scan *scans_add_refusal(scans *scans, const reason *why);

/* An empty room, to build in when nobody has scanned one. */
scan *scans_open_floor(scans *scans);

/* Accepts NULL. */
void scans_release(scans *scans, scan *scan);

int scans_loading_count(const scans *scans);

/* One that is held already takes no more room. */
bool scans_have_room_for(const scans *scans, content_id id, size_t size, reason *why);

/* A reference to it loaded with these zones, which may be NULL; or NULL if it must be loaded again. */
loaded_scene *scan_borrow_loaded(scan *scan, const blob *zones);

/* Notes that it was just built in, and keeps it loaded like that. `loaded` may be NULL. */
void scans_note_use(scans *scans, scan *scan, loaded_scene *loaded);

void scans_tick(scans *scans);
