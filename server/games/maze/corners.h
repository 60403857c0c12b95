/* The two markers of a maze, and the area between them.
 *
 * Two corners do not fix a rectangle, so its sides follow the table that they are on, or else the room's
 * longest wall. A corner that is held in the air marks the floor or the table below it. */
#pragma once

#include "common/games/maze/world.h"
#include "common/scene/layout.h"
#include "common/scene/scene.h"

#define MAZE_SHORTEST_SIDE 0.3f
#define MAZE_LONGEST_SIDE 8.0f

/* Gives the layout two corners, those of the largest free area of any floor. */
bool maze_choose_corners(const scene *scene, layout *layout, layout_refusal *refusal);

bool maze_area_between(const scene *scene, const layout *layout, maze_area *area, layout_refusal *refusal);

/* `return maze_refuse(...)`. The marker may be NO_MARKER. */
#define maze_refuse(refusal, its_kind, layout, its_marker, ...)                            \
    (*(refusal) = (layout_refusal){.kind = (its_kind),                                     \
                                   .marker = (its_marker),                                 \
                                   .position = (layout)->markers[int_max(its_marker, 0)]}, \
     refuse(&(refusal)->why, __VA_ARGS__))
