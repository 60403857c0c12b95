/* Rooms made from a seed, for testing and measuring the planner. Release each with scene_free. */
#pragma once

#include "common/math/rng.h"
#include "common/scene/layout.h"
#include "common/scene/scene.h"

/* Four walls and a ceiling at 2.4 m, from the origin along +x and +z, on a floor at y = 0. */
scene bare_room(float width, float depth);

/* Stands on the floor at y = 0. */
void room_add_box(scene *scene, const char *label, vec2 at, vec3 size, float yaw);

void room_add_square_keep_out(scene *scene, const char *label, vec2 at, float side);

/* About the origin. */
void turn_room(scene *room, float yaw);

/* 3 to 6 m a side and turned any way, with boxes, and chairs that only the mesh shows. By the seed, it also
 * has a step, a pillar, or a wall across it with a doorway. */
scene random_room(uint32_t seed);

/* 450 square metres, 200 boxes and 800,000 triangles. */
scene arena_room(void);

/* Checkpoints in the open, at any height up to 1.3 m and in no order. */
layout random_layout(const scene *scene, uint32_t count, rng *rng);
