/* A second opinion on the planner's validator: the rules of a valid track, checked by brute force at points.
 */
#pragma once

#include "common/scene/scene.h"
#include "common/track/road.h"
#include "server/geometry/shapes.h"

/* The first rule that the track breaks, or NULL. */
const char *judge_track(const scene *scene, const layout *layout, const track *track);

/* The same, with every length in the rules multiplied. */
const char *judge_scaled_track(const scene *scene, float scale, const layout *layout, const track *track);

/* Whether no box, wall, pillar, keep-out zone or mesh above the floor is within a distance of a point. */
bool judge_is_clear(const scene *scene, vec3 point, float distance);

vec3 triangle_nearest_point(const triangle *triangle, vec3 point);

/* How far the point of either road that is furthest from the other is from it. */
float tracks_differ_by(const track *a, const track *b);
