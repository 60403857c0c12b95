/* A scene as it was scanned once, ready to build in. Rooms that upload the same bytes share one: it is
 * decoded, prepared and held in memory once. */
#pragma once

#include "server/net/blob.h"
#include "server/planner/planner.h"
#include "server/rooms/jobs.h"

typedef struct scan scan;

struct scan {
    job loading;
    content_id id;
    bool is_stand_in; /* the open floor, which is no real place */
    int references;
    scan *next;

    /* Only once `loading.is_done`. */
    planner *planner; /* NULL if the scene was refused */
    reason why;
    scene scene;
    blob *whole, *outline;

    buffer unread;
};

typedef struct {
    jobs *jobs;
    scan *first;
} scans;

/* Each of these four returns a reference. */
scan *scans_find(scans *scans, content_id id);

/* Takes the bytes, which scene_encode made. Loading checks them against the id. */
scan *scans_add(scans *scans, content_id id, buffer *bytes);

scan *scans_add_scene(scans *scans, const scene *scene);

/* An empty room, to build in when nobody has scanned one. */
scan *scans_open_floor(scans *scans);

/* Accepts NULL. */
void scans_release(scans *scans, scan *scan);

int scans_loading_count(const scans *scans);
