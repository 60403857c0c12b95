/* A scan's mesh, cut to a band above the floor and seen from above. */
#pragma once

#include "server/geometry/clearance/clearance.h"
#include "server/geometry/triangulation/segment_soup.h"

/* Adds the outlines of its shadow. */
bool mesh_cut(const scene *scene, clearance_band band, segment_tag tag, segment_soup *soup, reason *why);
