/* Where in a scene a player could stand: with space for a body, reachable on foot, and out of the keep-out
 * zones. If staff have drawn a drivers' area, which is a zone labelled "Drivers" or "Players", only inside
 * that. In metres. */
#pragma once

#include "server/games/race/scene/prepared_scene.h"

#define BODY_RADIUS 0.25f
#define BODY_HEIGHT 1.8f
#define SPOT_SPACING 0.6995f /* 70 cm, less what rounding takes from five cells of the floor's grid */

typedef struct {
    vec3 *places; /* on the floor; a few hundred at most, evenly spread */
    uint32_t count;
} standing_floor;

standing_floor standing_floor_build(const prepared_scene *prepared);
void standing_floor_free(standing_floor *floor);

/* Whether a place leaves elbow room to all of these. */
bool spots_leave_room_for(const driver_spots *spots, vec3 place);
