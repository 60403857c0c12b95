/* Shows where the parcels go: a marker over each address that somebody is making for, and for the own seat,
 * arrows along the shortest way there. */
#pragma once

#include "client/view/city/vehicles.h"
#include "client/view/shared/game_view.h"

void guidance_show(const vehicle_models *models, const view_frame *frame);

/* Whether the own seat's van is in a street that only ends. */
bool guidance_says_turn_round(const view_frame *frame);
