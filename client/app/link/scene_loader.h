/* Loads the scene to draw: its outline at once, and its mesh from the cache or else from the server. */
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
} scene_loader;

void scene_loader_update(scene_loader *scene_loader, client *client);
void scene_loader_free(scene_loader *scene_loader);

/* Or NULL. */
const scene *scene_loader_scene(const scene_loader *scene_loader, const client *client);

/* Changes whenever that does. */
uint64_t scene_loader_revision(const scene_loader *scene_loader, const client *client);

/* For one that may only watch, the outline is all that there is. */
bool scene_loader_is_complete(const scene_loader *scene_loader, const client *client);
