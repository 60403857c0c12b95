/* Where the race starts. */
#pragma once

#include "common/track/track.h"

/* How far the metre before a control point is from straight, level and of full width: up to 1 is a good grid.
 */
float start_line_flaw(const track *track, uint32_t point);

/* The first checkpoint if it has a good grid, or else the end of the best one. */
uint32_t start_line_choose(const track *track);

/* How many control points the grid before a start line stands on. */
uint32_t start_line_grid_points(const track *track, uint32_t point);
