/* A headset's small floating screen, with the view from behind the player's car, on which left is always
 * left. The room stays still around it, the screen stays level, and its camera never rolls, so no horizon
 * moves. */
#pragma once

#include "client/view/draw/mesh.h"
#include "client/view/shared/floating.h"
#include "client/view/shared/game_view.h"

/* Zeroed to start with. */
typedef struct {
    mesh face;
    floating place;
    vec3 heading; /* of the camera, which swings after the car's */
} chase_screen;

/* Where the camera flies, in metres. */
typedef struct {
    float behind, above;
} chase_boom;

/* If the view input asks for it. */
void chase_screen_show(chase_screen *screen, chase_boom boom, const view_frame *frame);
void chase_screen_free(chase_screen *screen);
