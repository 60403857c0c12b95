/* Turns keys, controllers or bare hands into a car's controls.
 *
 * Controllers: the right trigger goes, the left brakes, and either stick steers. Bare hands hold an unseen
 * wheel: tilting it steers, a right pinch goes and a left pinch brakes. A hand on its own goes while it
 * pinches, and steers by moving to the side of where the pinch began. */
#pragma once

#include "client/app/io/app_frame.h"

typedef struct {
    float steer, throttle; /* from -1 to 1 */
    vec3 pinched_at;
} driving;

void driving_update(driving *driving, const app_frame *frame);

/* The wheel between two bare hands. */
void driving_draw(const driving *driving, const app_frame *frame);

/* How to drive with what the player has now. */
const char *driving_hint(const app_frame *frame);
