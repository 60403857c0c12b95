/* Judges the checkpoints that a player placed, before any road is sought. */
#pragma once

#include "common/scene/layout.h"
#include "server/games/race/scene/scaled_scene.h"

enum { FEWEST_CHECKPOINTS = 3 };

/* Whether there is a fit number of them, and all are numbers. */
bool checkpoints_are_sound(const layout *layout, layout_refusal *refusal);

/* Whether a road could pass it where it is. */
bool checkpoint_is_usable(const scaled_scene *scaled, vec3 point);

/* Moves each that needs it to the nearest valid spot, and leaves the others exactly as they are. */
bool checkpoints_settle(const scaled_scene *scaled, layout *settled, layout_refusal *refusal);

/* Whether a settled checkpoint seems to have no way on. Search may still find one. */
bool checkpoint_is_in_dead_end(const scaled_scene *scaled, vec3 checkpoint);
bool checkpoints_have_dead_end(const scaled_scene *scaled, const layout *layout);

/* The last resort after a refusal: moves the checkpoint that it blames, and any in a dead end, to the
 * roomiest spot close by. If that cannot help, the refusal stands or is made more exact. */
bool checkpoints_ease(const scaled_scene *scaled, layout *layout, layout_refusal *refusal);

/* Where the road should aim to pass a settled checkpoint: there, or just beside or above it if that
 * leaves a longer way on. */
vec3 checkpoint_target(const scaled_scene *scaled, vec3 checkpoint);

/* `return refuse_at(refusal, ...)` */
#define refuse_at(refusal, its_kind, its_marker, its_position, ...)           \
    ((refusal)->kind = (its_kind), (refusal)->marker = (int32_t)(its_marker), \
     (refusal)->position = (its_position), refuse(&(refusal)->why, __VA_ARGS__))
