/* Keeps a driver from losing their car: a halo round it, an arrow on the halo that shows which way it faces,
 * and a pointer toward it when it is out of view. Nothing hides them, and they stay large enough to read at
 * any distance. The car's own silhouette is the renderer's work (mesh_instance). */
#pragma once

#include "client/view/shared/game_view.h"

/* For the seat that the viewer steers, if any. `length` is that of what they steer. */
void locator_show(const view_frame *frame, float length);

/* Where a seat's name tag points: `height` above it, or clear of its halo if it has one. */
vec3 locator_tag_place(const view_frame *frame, int seat, float length, float height);
