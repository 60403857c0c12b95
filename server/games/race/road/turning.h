/* How far a road has to go to reach a pose, heeding only its turning circle. Safe on any thread. */
#pragma once

#include "server/games/race/road/moves.h"

/* Before either of the others. Only the first call in a process does anything. */
void turning_prepare(void);

/* The length on the plan of the shortest route to `goal`, for a start `heading` turns right of the goal's. */
float turning_length(vec3 from, int heading, const road_pose *goal);

float turning_between(const road_pose *from, const road_pose *goal);
