/* The scene to draw: its outline at once, and its mesh from the cache or, failing that, from the server. */
#pragma once

#include "client/app/io/app_def.h"

typedef struct {
    scene_cache cache;
    content_id id; /* from client_scene_id */
    scene whole;
    bool is_whole;
    uint32_t asked_on; /* the connection's `open_count`, or 0 */
    uint32_t seen_revision;
    uint64_t revision; /* of `id` and `whole` */
} scenery;

void scenery_update(scenery *scenery, client *client);
void scenery_free(scenery *scenery);

/* Or NULL. */
const scene *scenery_scene(const scenery *scenery, const client *client);

/* Changes whenever that does. */
uint64_t scenery_revision(const scenery *scenery, const client *client);

static inline bool scenery_is_complete(const scenery *scenery) {
    return scenery->is_whole || content_id_is_none(scenery->id);
}
