/* What the scene's narrows mean to one gauge of road. The grid and the field are too coarse to tell a gap
 * that just fits from one that just does not, so these overrule them: one that fits gets a lane down its
 * exact middle, which draws in any route that comes near, and one that does not is closed. */
#pragma once

#include "server/games/race/road/moves.h"
#include "server/games/race/scene/narrows.h"

#define LANE_WIDEST 0.34f /* a route finds its own way through a wider gap */

typedef struct {
    narrow narrow;
    float needed; /* the width at which it would fit */
} lane;

typedef struct {
    lane *items; /* in the order of the narrows, as far as LANE_WIDEST */
    uint32_t count;
    vec2 origin;
    int columns, rows;
    uint16_t *nearest; /* for each cell of the plan, a lane that fits, counted from 1 */
} lanes;

/* In the model of a gauge with this scale, whose bounds are given. */
lanes lanes_create(const narrows *narrows, float scale, bounds bounds);
void lanes_free(lanes *lanes);

static inline bool lane_fits(const lane *lane) {
    return lane->narrow.width >= lane->needed;
}

/* Moves a pose that is nearly in line with a lane into line. */
void lanes_draw_in(const lanes *lanes, road_pose *pose);

/* The lane that a pose is exactly in line with, or NULL. */
const lane *lanes_under(const lanes *lanes, const road_pose *pose);

/* The lane that a pose is nearly in line with and between the sides of, or NULL. */
const lane *lanes_beside(const lanes *lanes, const road_pose *pose);

/* One that does not fit and holds a point between its sides, or NULL. */
const lane *lanes_closed_around(const lanes *lanes, vec3 point);
