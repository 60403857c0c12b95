/* Floors that meet are outlined separately, which can leave a crack a hair wide between them. The rules are
 * stated on a lattice of points in the cars' space, every 2 cm along the road and 2.5 cm across it, and each
 * must be over a floor. So a road may cross a crack only where none of those points falls into it. */
#pragma once

#include "common/scene/scene.h"
#include "common/track/road.h"

/* Sets `place` to the road's centre at the first of them, if there are any. */
int count_points_over_cracks(const scene *scene, const road *road, vec3 *place);
