/* What is worked out once for a scene, in metres, and shared by every gauge of road. */
#pragma once

#include "server/planner/moves.h"
#include "server/planner/narrows.h"

#define PREMISES_HEIGHT 2.6f /* above the highest floor: nothing is built out of a player's reach */

typedef struct {
    const scene *scene;
    ground ground;
    solids solids;
    field field;
    narrows narrows;
} premises;

/* The scene must outlive them. Free them even when it is refused. */
bool premises_build(premises *premises, const scene *scene, reason *why);
void premises_free(premises *premises);

/* A quick guess at whether they would take more than a few tens of megabytes. No ordinary room's do. */
bool premises_are_bulky(const scene *scene);
