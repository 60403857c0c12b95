/* What a computer driver knows of a track before the start: the racing line, and how fast it can be taken.
 * The step never reads it, so it may change without a new rules version. */
#pragma once

#include "common/games/race/world.h"

typedef struct {
    float offset;
    float slant;        /* metres to the right for each metre along */
    float swerve;       /* curvature, on top of the road's own */
    float room;         /* the largest offset that keeps a margin from the rails */
    float line_speed;   /* the most that grip and brakes allow on the line */
    float middle_speed; /* and down the middle */
} race_line_point;

/* Needs the world's surfaces. Release it with free(). */
race_line *race_line_create(const race_world *world);

/* At any finite distance. */
race_line_point race_line_at(const race_world *world, float distance);
