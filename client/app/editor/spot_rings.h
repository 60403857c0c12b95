/* Shows a seated player where to stand for a race, and between races where the others will. */
#pragma once

#include "client/app/io/app_frame.h"

/* On the floor; NULL if the player has none. */
const vec3 *own_spot(const client *client);

void draw_spot_rings(const app_frame *frame, const client *client);
