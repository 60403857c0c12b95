/* A clearance map from above: regions, gaps with their widths, steps, and a path if it has any points. */
#pragma once

#include "common/base/buffer.h"
#include "server/clearance/clearance.h"

void gaps_svg(const clearance_map *map, const clearance_path *path, double path_width, buffer *text);
