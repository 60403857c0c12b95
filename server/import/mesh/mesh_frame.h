/* Which way is up in a mesh, and its unit. Files seldom say, and those that do are often wrong. */
#pragma once

#include "common/import/pose.h"
#include "common/scene/scene.h"

typedef enum { UP_AUTO, UP_Y, UP_Z, UP_X, UP_MINUS_Y, UP_MINUS_Z, UP_MINUS_X, UP_COUNT } mesh_up;
typedef enum { UNIT_AUTO, UNIT_M, UNIT_CM, UNIT_MM, UNIT_INCH, UNIT_FOOT, UNIT_COUNT } mesh_unit;

/* As flags and queries spell them. Each ends with NULL. */
extern const char *const mesh_up_names[UP_COUNT + 1];
extern const char *const mesh_unit_names[UNIT_COUNT + 1];

typedef struct {
    mesh_up up;
    mesh_unit unit;
} mesh_frame;

typedef struct {
    mesh_frame frame;
    float score;  /* the logarithm of how likely it is */
    float height; /* of the room, read this way */
    pose to_scene;
} frame_guess;

enum { MAX_FRAME_GUESSES = (UP_COUNT - 1) * (UNIT_COUNT - 1) };

/* Lists the readings that agree with `given` and could be of a room, the likeliest first, and counts them.
 * `has_standard` is for a format that prescribes +Y and metres. */
uint32_t mesh_frame_guess(const scene_mesh *mesh, mesh_frame given, bool has_standard,
                          frame_guess guesses[MAX_FRAME_GUESSES]);
