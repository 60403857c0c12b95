/* Every stage but the validator knows only the standard road. For another gauge it is given a model of the
 * scene, scaled so that the road is standard in it, and its results are scaled back. A factor of 1 changes no
 * bit. */
#pragma once

#include "common/scene/scene.h"
#include "common/track/track.h"

/* The floors, boxes and keep-out zones: the distance field stands for the rest. Release it with scene_free.
 */
scene scene_model(const scene *real, float factor);

layout layout_scaled(layout original, float factor);
void track_scale(track *track, float factor);
