/* What is worked out once for a scene, in metres, and shared by every gauge of road. */
#pragma once

#include "server/games/race/road/moves.h"
#include "server/games/race/scene/narrows.h"

#define MAX_BUILD_HEIGHT 2.6f /* above the highest floor: nothing is built out of a player's reach */

typedef struct {
    const scene *scene;
    ground ground;
    solids solids;
    field field;
    narrows narrows;
} prepared_scene;

/* The scene must outlive them. Free them even when it is refused. */
bool prepared_scene_build(prepared_scene *prepared, const scene *scene, reason *why);
void prepared_scene_free(prepared_scene *prepared);

/* A quick guess at whether they would take more than a few tens of megabytes. No ordinary room's do. */
bool prepared_scene_is_bulky(const scene *scene);
