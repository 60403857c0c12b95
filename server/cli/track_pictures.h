/* A track in formats that other programs show. */
#pragma once

#include "common/base/buffer.h"
#include "common/scene/scene.h"
#include "common/track/road.h"

/* The room from above, with +x to the right and +z down. The road is coloured by its height. */
void track_write_svg(const scene *scene, const road *road, buffer *text);

/* The road's mesh, with a group for each of its parts. */
void track_write_obj(const road *road, buffer *text);
