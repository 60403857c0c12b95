/* A prepared scene, scaled so that one gauge of road has the standard size in it (scaling.h), and the
 * questions that planning asks of it. Lengths here are scaled ones, and points are on the road's surface. */
#pragma once

#include "common/track/gauge.h"
#include "server/games/race/scene/prepared_scene.h"
#include "server/games/race/scene/voxel_grid.h"

typedef struct {
    const prepared_scene *prepared;
    float scale; /* metres in a unit of the model */
    scene scene;
    height_map ground;
    distance_field field; /* borrows its samples */
    lanes lanes;
    voxel_grid voxels;
    int64_t *work_left; /* only in a view */
} scaled_scene;

/* The prepared scene must outlive it. */
scaled_scene scaled_scene_create(const prepared_scene *prepared, road_gauge gauge);
void scaled_scene_free(scaled_scene *scaled);

/* What one request asks its questions of. It borrows everything, and charges each answer to `work_left`. */
scaled_scene scaled_scene_view(const scaled_scene *shared, int64_t *work_left);

/* For messages. */
static inline double scaled_scene_centimetres(const scaled_scene *scaled, float length) {
    return (double)(100 * scaled->scale * length);
}

/* The height of a road that lies on the floor there; -INFINITY where there is no floor. */
float scaled_scene_resting_y(const scaled_scene *scaled, vec3 point);

/* From the middle of the cars' space to the nearest solid, up to the field's range. */
float scaled_scene_clearance(const scaled_scene *scaled, vec3 point);

/* How wide an unbanked road can be there, up to the full width; 0 if none fits. It may be a little under the
 * least width, where smoothing might still find the room. */
float scaled_scene_width(const scaled_scene *scaled, const road_pose *at);

/* Makes a move, lying on the floor rather than going under it, and falling in with a lane that it nears.
 * False if it runs into a step. */
bool scaled_scene_move(const scaled_scene *scaled, const road_pose *from, move move, road_pose *to);

enum { LEAST_RUNWAY = 4, MAX_RUNWAY = 11 }; /* enough to turn aside, and to turn back */

/* How many moves a road could go on from a pose, the first of them straight, up to `most`, as far as a quick
 * search can tell. */
int scaled_scene_runway(const scaled_scene *scaled, road_pose from, int most);

/* Whether a road in some direction could pass through a point, and go on for `runway` moves either way. */
bool scaled_scene_is_passable(const scaled_scene *scaled, vec3 point, int runway);

/* The share of the way between two points that is clear, from the first. */
float scaled_scene_sight(const scaled_scene *scaled, vec3 from, vec3 to);

/* Whether no solid stands between two points. */
bool scaled_scene_sees(const scaled_scene *scaled, vec3 from, vec3 to);
