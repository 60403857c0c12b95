/* The posts that hold a road up. Each stands on whatever is below, and steps aside for a road that is lower.
 */
#pragma once

#include "client/view/shared/terrain.h"
#include "common/track/road.h"

void supports_add(mesh *mesh, const road *road, const terrain *terrain);
