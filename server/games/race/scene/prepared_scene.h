/* What is worked out once for a scene, in metres, and shared by every gauge of road. */
#pragma once

#include "server/games/race/road/moves.h"
#include "server/games/race/scene/narrows.h"

#define MAX_BUILD_HEIGHT 2.6f /* above the highest floor: nothing is built out of a player's reach */

typedef struct {
    const scene *scene;
    height_map ground;
    solids solids;
    distance_field field;
    narrows narrows;
} prepared_scene;

/* The scene must outlive it. Free it even when it is refused. */
bool prepared_scene_build(prepared_scene *prepared, const scene *scene, reason *why);
void prepared_scene_free(prepared_scene *prepared);

/* A quick guess at whether it would take more than a few tens of megabytes. No ordinary room's does. */
bool prepared_scene_is_bulky(const scene *scene);
