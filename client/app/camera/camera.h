/* The window's camera. It orbits whatever there is to see, framing all of it until the player takes over; or
 * it chases a car, or rides in one. */
#pragma once

#include "client/app/io/app_frame.h"
#include "client/view/shared/view_input.h"

typedef struct {
    camera_kind kind;
    bool is_chosen; /* by a press of the key, and so not a game's to choose */
    bool is_placed;

    float turn, tilt, zoom; /* the player's changes to the orbit; zero is the default */
    bool is_dragged;
    vec2 last_pointer;

    bool is_lean_key_down, wants_to_lean;
    float lean; /* from 0 to 1 */

    vec3 target;
    float yaw, pitch, distance, margin, foot_margin;
    vec3 heading; /* of the chase, which trails the car's */
} camera;

typedef struct {
    const view_input *view_input;
    bool frames_scene; /* and not the track, which would move the picture under the mouse as it is edited */
    bool is_player;    /* of the view input's own seat, and not only following it */
    bool has_mouse;
    bool cuts;         /* to the new view, where it would otherwise glide */
    float margin;      /* pixels at the left that a menu or a board covers */
    float foot_margin; /* likewise, at the bottom */
} camera_shot;

extern const char *const camera_names[CAMERA_COUNT + 1]; /* ends with NULL */

/* Pixels at the left of the window where the view lists the field, or 0. */
float camera_standings_margin(const app_frame *frame, const view_input *view_input);

/* Sets the output's viewer and field of view, and returns the kind that it used: with no car, it orbits. */
camera_kind camera_update(camera *camera, const app_frame *frame, const camera_shot *shot);
