/* Where a maze could lie within an area, as a raster of pixels a centimetre wide, or more in a large area. A
 * pixel is free if there is floor or a table under it at the area's height, and nothing stands on it or hangs
 * low over it. */
#pragma once

#include "common/games/maze/world.h"
#include "common/scene/layout.h"
#include "server/geometry/raster.h"

#define MAZE_SAME_LEVEL 0.03f /* surfaces within this of each other are one */

typedef struct {
    maze_area area;
    raster pixels;
} free_space;

/* Release it even if it is refused, as it is when the mesh over it would take more than a few seconds. */
bool free_space_find(free_space *space, const scene *scene, const maze_area *area, layout_refusal *refusal);
void free_space_release(free_space *space);

/* Whether all of a rectangle is free. Its corners are in metres east and south of the area's. */
bool free_space_holds(const free_space *space, vec2 low, vec2 high);

/* The largest free rectangle that is at most `longest` a side and twice as long as it is wide. Its size is
 * zero if nothing is free. */
maze_area free_space_largest_area(const free_space *space, float longest);

/* The top of a box, as an area. */
maze_area area_of_box(const scene_box *box);

/* On the plan, with the area grown by a margin. */
bool area_covers(const maze_area *area, vec3 point, float margin);
