/* A scan's mesh, cut to a band above the floor and seen from above. */
#pragma once

#include "server/clearance/clearance.h"
#include "server/clearance/sketch.h"

/* Adds the outlines of its shadow. */
bool mesh_cut(const scene *scene, clearance_band band, ink ink, sketch *sketch, reason *why);
