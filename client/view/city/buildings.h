/* What stands on a town's lots, chosen from its seed: shops and flats in the middle, houses further out, and
 * trees and ponds away from the streets. All of it is low, so that a standing player sees the streets. */
#pragma once

#include "client/view/draw/mesh.h"
#include "common/games/city/world.h"

typedef struct {
    mesh lawns;     /* flat, so it casts no shadow */
    mesh buildings; /* and trees */
} town_lots;

void town_lots_build(town_lots *lots, const city_world *world);
void town_lots_free(town_lots *lots);
