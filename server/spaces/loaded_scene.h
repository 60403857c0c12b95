/* A scan decoded with its zones, and what each game has worked out from it.
 *
 * A game prepares what it needs when it first builds there, so a scan that only ever holds mazes costs
 * nothing for the race. Any number of workers may build in one at once. Only the loop's thread takes and
 * drops references. */
#pragma once

#include <pthread.h>

#include "server/base/blob.h"
#include "server/games/builder.h"

typedef struct {
    pthread_mutex_t lock;
    void *prepared; /* or NULL */
} game_preparation;

typedef struct {
    scene scene;
    content_id zones; /* none for those that came with the scan */
    game_preparation games[GAME_COUNT];
    int references;
} loaded_scene;

/* Slow: for a worker. `zones` may be NULL. NULL if the bytes are refused. */
loaded_scene *loaded_scene_create(const blob *scan, const blob *zones, reason *why);

/* These accept NULL. */
loaded_scene *loaded_scene_retain(loaded_scene *loaded);
void loaded_scene_release(loaded_scene *loaded);

/* Only for one that nobody is building in, and zones that fit it. The games must then prepare again. */
void loaded_scene_set_zones(loaded_scene *loaded, const blob *zones);

/* Fills in the request's scene and preparation. Slow the first time for each game: for a worker. */
bool loaded_scene_prepare(loaded_scene *loaded, const game *game, build_request *request, reason *why);
