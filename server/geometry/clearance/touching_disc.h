/* The disc that touches three sites of a basin: a vertex of its medial axis. */
#pragma once

#include "server/geometry/clearance/skeleton.h"

/* The sites are in their order round the basin. False unless a disc that grows between the first two, and one
 * between the last two, come to be the same. Sets the centre and the radius. */
bool touching_disc(const skeleton *skeleton, const uint32_t sites[3], axis_node *disc);
