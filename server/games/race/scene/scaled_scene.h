/* A scene as one gauge of road sees it, and the questions that planning asks of it. Lengths here are those of
 * the model (scaling.h), and points are on the road's surface. */
#pragma once

#include "common/track/gauge.h"
#include "server/games/race/scene/prepared_scene.h"
#include "server/games/race/scene/voxel_grid.h"

typedef struct {
    const prepared_scene *prepared;
    float scale; /* metres in a unit of the model */
    scene scene;
    ground ground;
    field field; /* borrows its samples */
    lanes lanes;
    space space;
} site;

/* The premises must outlive it. */
site site_create(const prepared_scene *prepared, road_gauge gauge);
void site_free(site *site);

/* For messages. */
static inline double site_centimetres(const site *site, float length) {
    return (double)(100 * site->scale * length);
}

/* The height of a road that lies on the floor there; -INFINITY where there is no floor. */
float site_resting_y(const site *site, vec3 point);

/* From the middle of the cars' space to the nearest solid, up to the field's range. */
float site_clearance(const site *site, vec3 point);

/* How wide an unbanked road can be there, up to the full width; 0 if none fits. It may be a little under the
 * least width, where smoothing might still find the room. */
float site_width(const site *site, const road_pose *at);

/* Makes a move, lying on the floor rather than going under it, and falling in with a lane that it nears.
 * False if it runs into a step. */
bool site_move(const site *site, const road_pose *from, move move, road_pose *to);

enum { LEAST_RUNWAY = 4, MAX_RUNWAY = 11 }; /* enough to turn aside, and to turn back */

/* How many moves a road could go on from a pose, the first of them straight, up to `most`, as far as a quick
 * search can tell. */
int site_runway(const site *site, road_pose from, int most);

/* Whether a road in some direction could pass through a point, and go on for `runway` moves either way. */
bool site_is_passable(const site *site, vec3 point, int runway);

/* The share of the way between two points that is clear, from the first. */
float site_sight(const site *site, vec3 from, vec3 to);

/* Whether no solid stands between two points. */
bool site_sees(const site *site, vec3 from, vec3 to);
