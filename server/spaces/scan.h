/* A scene as it was scanned once. Rooms that upload the same bytes share one, so it is held in memory once.
 *
 * Prepared for building, a room's scan takes twenty times its bytes. So only those in recent use stay
 * prepared, and the next build in any other prepares it again. */
#pragma once

#include "common/games/game.h"
#include "server/base/blob.h"
#include "server/base/jobs.h"
#include "server/games/race/planner.h"

enum {
    SCANS_MAX_BYTES = 200 * 1000 * 1000,        /* of all of them together, as uploaded */
    SCANS_KEPT_PREPARED = 3,                    /* the most recently used, however long ago */
    SCAN_PREPARED_TICKS = 5 * TICKS_PER_SECOND, /* and any other, for this long */
    SCANS_KEPT_BULKY = 1,                       /* but never more of these */
};

/* It never changes. Only the loop's thread takes and drops references. */
typedef struct {
    scene scene;
    planner *planner;
    road_gauge broadest_gauge;
    int references;
} prepared_scene;

/* Slow: for a worker. NULL if the scene is refused. */
prepared_scene *prepared_scene_create(const blob *whole, reason *why);

/* These accept NULL. */
prepared_scene *prepared_scene_retain(prepared_scene *prepared);
void prepared_scene_release(prepared_scene *prepared);

typedef struct scan scan;

struct scan {
    job loading;
    content_id id;
    size_t size;

    int references;
    scan *next;

    /* Only once `loading.is_done`. */
    blob *whole;
    blob *outline;            /* NULL if the scene was refused */
    reason summary;           /* what it holds, or why it was refused */
    bool is_bare;             /* nothing but floor, so it could be anywhere */
    prepared_scene *prepared; /* or NULL */
    uint32_t ticks_unused;

    buffer unread;
};

/* Where to do any further work on it. Only once `loading.is_done`. */
static inline job_lane scan_lane(const scan *scan) {
    return scan->loading.lane;
}

typedef struct {
    jobs *jobs;
    scan *first;           /* the most recently used */
    size_t bytes_arriving; /* of the uploads that are under way */
} scans;

/* Each of these five returns a reference. */
scan *scans_find(scans *scans, content_id id);

/* Takes the bytes, which scene_encode made. Loading checks them against the id. */
scan *scans_add(scans *scans, content_id id, buffer *bytes);

scan *scans_add_scene(scans *scans, const scene *scene);

/* Stands for a scan that was turned away, so that its room hears why. */
scan *scans_add_refusal(scans *scans, const reason *why);

/* An empty room, to build in when nobody has scanned one. */
scan *scans_open_floor(scans *scans);

/* Also of one that is still loading, if it is that empty room. */
bool scan_is_known_bare(const scan *scan);

/* Accepts NULL. */
void scans_release(scans *scans, scan *scan);

int scans_loading_count(const scans *scans);

/* One that is held already takes no more room. */
bool scans_have_room_for(const scans *scans, content_id id, size_t size, reason *why);

/* Notes that a loaded scan was just built in, and keeps this preparation of it if it has none. */
void scans_note_use(scans *scans, scan *scan, prepared_scene *prepared);

void scans_tick(scans *scans);
