/* Where a maze could lie within an area, as a picture seen from above. A pixel is free if there is floor or a
 * table under it at the area's height, and nothing stands on it or hangs low over it. */
#pragma once

#include "common/games/maze/world.h"
#include "common/scene/layout.h"
#include "common/scene/scene.h"

#define PLOT_LEVEL 0.03f      /* surfaces within this of each other are one */
#define PLOT_MESH_NOISE 0.07f /* scanned mesh this close to a surface is that surface */

typedef struct {
    maze_area area;
    float pixel; /* its side: a centimetre, or more in a large area */
    int columns, rows;
    bool *is_free;
    int64_t samples_left; /* of the mesh */
} plot;

/* Free the plot even if it is refused, as it is when the mesh over it would take more than a few seconds. */
bool plot_survey(plot *plot, const scene *scene, const maze_area *area, layout_refusal *refusal);
void plot_free(plot *plot);

/* Whether all of a rectangle is free. Its corners are in metres east and south of the area's. */
bool plot_is_free(const plot *plot, vec2 low, vec2 high);

/* The largest free rectangle that is at most `longest` a side and twice as long as it is wide. Its size is
 * zero if nothing is free. */
maze_area plot_largest_area(const plot *plot, float longest);

/* The top of a box, as an area. */
maze_area area_of_box(const scene_box *box);

/* On the plan, with the area grown by a margin. */
bool area_covers(const maze_area *area, vec3 point, float margin);
