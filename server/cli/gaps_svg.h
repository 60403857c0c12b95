/* A clearance map from above: regions, gaps with their widths, steps, and a path if it has any points. */
#pragma once

#include "common/base/buffer.h"
#include "server/geometry/clearance/clearance.h"

/* The scene gives the furniture its names; for a floor plan it is empty. */
void gaps_svg(const clearance_map *map, const scene *scene, const clearance_path *path, double path_width,
              buffer *text);
