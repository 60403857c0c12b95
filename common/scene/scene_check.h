/* Validates every scene, wherever it came from, so that later code can trust its indices and numbers. */
#pragma once

#include "common/scene/scene.h"

/* The limits of scene.h, finite numbers, printable labels, indices in range and a floor to play on. */
bool scene_check(const scene *scene, reason *why);

/* Finite, and within SCENE_MAX_REACH of the origin along every axis. */
bool scene_reaches(vec3 point);
