/* The mouse, the keyboard and a gamepad, as the app wants them. */
#pragma once

#include <SDL2/SDL.h>

#include "client/app/io/app_input.h"
#include "client/sound/soundscape.h"

/* Zeroed to start with. */
typedef struct {
    window_input input;
    char typed[SDL_TEXTINPUTEVENT_TEXT_SIZE];
    bool is_down[SDL_NUM_SCANCODES];
    float key_steer;
    SDL_GameController *gamepad; /* the one last used, or NULL */
} controls;

/* Takes SDL's events, and fills in `input`. False once the window has been closed. */
bool controls_poll(controls *controls, SDL_Window *window, float elapsed);

void controls_rumble(const controls *controls, haptic_pulse pulse);
