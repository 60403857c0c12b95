/* A quick trial of whether a cramped scene has space for a track at all. */
#pragma once

#include "server/games/race/scene/scaled_scene.h"

/* Whether a starting grid fits somewhere, with a road from its end round to its start. */
bool space_holds_a_lap(const scaled_scene *scaled);
