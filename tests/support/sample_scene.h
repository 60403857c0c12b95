/* A 6 by 5 m room with a couch in the middle, for tests that need a scene and no file. */
#pragma once

#include "common/scene/layout.h"
#include "common/scene/scene.h"

/* With a rough rug of about so many triangles, all within the floor's noise; the seed makes its bytes unique.
 */
scene sample_scene(uint32_t triangles, uint64_t seed);

/* Four checkpoints on the floor, around the couch. */
layout sample_layout(void);
