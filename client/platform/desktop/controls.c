#include "client/platform/desktop/controls.h"

#include "client/app/input/held_keys.h"
#include "common/base/memory.h"
#include "common/base/text.h"

static const struct {
    SDL_Keycode key;
    window_press press;
} keys[] = {
    {SDLK_RETURN, PRESS_CONFIRM},  {SDLK_KP_ENTER, PRESS_CONFIRM}, {SDLK_ESCAPE, PRESS_MENU},
    {SDLK_BACKSPACE, PRESS_ERASE}, {SDLK_DELETE, PRESS_ERASE},     {SDLK_c, PRESS_CAMERA},
    {SDLK_n, PRESS_NEXT_CAR},      {SDLK_SPACE, PRESS_ACTION},
};

static const struct {
    SDL_GameControllerButton button;
    window_press press;
} buttons[] = {
    {SDL_CONTROLLER_BUTTON_A, PRESS_CONFIRM},        {SDL_CONTROLLER_BUTTON_START, PRESS_MENU},
    {SDL_CONTROLLER_BUTTON_B, PRESS_MENU},           {SDL_CONTROLLER_BUTTON_Y, PRESS_CAMERA},
    {SDL_CONTROLLER_BUTTON_X, PRESS_NEXT_CAR},       {SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, PRESS_ACTION},
    {SDL_CONTROLLER_BUTTON_DPAD_DOWN, PRESS_NEXT},   {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, PRESS_NEXT},
    {SDL_CONTROLLER_BUTTON_DPAD_UP, PRESS_PREVIOUS}, {SDL_CONTROLLER_BUTTON_DPAD_LEFT, PRESS_PREVIOUS},
};

static bool is_shifted(const controls *controls) {
    return controls->is_down[SDL_SCANCODE_LSHIFT] || controls->is_down[SDL_SCANCODE_RSHIFT];
}

static bool on_key(controls *controls, const SDL_KeyboardEvent *event) {
    bool is_down = event->state == SDL_PRESSED;
    controls->is_down[event->keysym.scancode] = is_down;
    if (!is_down || (event->repeat && event->keysym.sym != SDLK_BACKSPACE)) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        controls->input.pressed[keys[i].press] |= keys[i].key == event->keysym.sym;
    }
    controls->input.pressed[is_shifted(controls) ? PRESS_PREVIOUS : PRESS_NEXT] |=
        event->keysym.sym == SDLK_TAB;
    return true;
}

static void on_gamepad_button(controls *controls, const SDL_ControllerButtonEvent *event) {
    controls->gamepad = SDL_GameControllerFromInstanceID(event->which);
    for (size_t i = 0; i < COUNT_OF(buttons); i++) {
        controls->input.pressed[buttons[i].press] |= buttons[i].button == event->button;
    }
}

static void on_gamepad_removed(controls *controls, SDL_JoystickID id) {
    SDL_GameController *removed = SDL_GameControllerFromInstanceID(id);
    controls->gamepad = controls->gamepad == removed ? NULL : controls->gamepad;
    SDL_GameControllerClose(removed);
}

static void on_mouse_button(window_input *input, const SDL_MouseButtonEvent *event, float density) {
    input->pointer = (vec2){(float)event->x * density, (float)event->y * density};
    if (event->button == SDL_BUTTON_LEFT) {
        input->primary = event->state == SDL_PRESSED;
    } else if (event->button == SDL_BUTTON_RIGHT) {
        input->secondary = event->state == SDL_PRESSED;
    }
}

/* True if the app must see this before any later event: however slow the frames, no click is lost. */
static bool on_event(controls *controls, const SDL_Event *event, float density) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return on_key(controls, &event->key);
    case SDL_TEXTINPUT:
        text_copy(controls->typed, sizeof controls->typed, event->text.text);
        return true;
    case SDL_MOUSEMOTION:
        controls->input.pointer = (vec2){(float)event->motion.x * density, (float)event->motion.y * density};
        return false;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        on_mouse_button(&controls->input, &event->button, density);
        return true;
    case SDL_MOUSEWHEEL:
        controls->input.wheel += (float)event->wheel.y;
        return false;
    case SDL_CONTROLLERDEVICEADDED:
        controls->gamepad = SDL_GameControllerOpen(event->cdevice.which);
        return false;
    case SDL_CONTROLLERDEVICEREMOVED:
        on_gamepad_removed(controls, event->cdevice.which);
        return false;
    case SDL_CONTROLLERBUTTONDOWN:
        on_gamepad_button(controls, &event->cbutton);
        return true;
    default:
        return false;
    }
}

static float either(const controls *controls, SDL_Scancode arrow, SDL_Scancode letter) {
    return controls->is_down[arrow] || controls->is_down[letter] ? 1.0f : 0.0f;
}

static float axis(const controls *controls, SDL_GameControllerAxis axis) {
    return controls->gamepad
               ? (float)SDL_GameControllerGetAxis(controls->gamepad, axis) / SDL_JOYSTICK_AXIS_MAX
               : 0.0f;
}

static float pad(const controls *controls, SDL_GameControllerButton button) {
    return controls->gamepad && SDL_GameControllerGetButton(controls->gamepad, button) ? 1.0f : 0.0f;
}

static held_keys read_held(const controls *controls) {
    return (held_keys){
        .arrows = {either(controls, SDL_SCANCODE_RIGHT, SDL_SCANCODE_D) -
                       either(controls, SDL_SCANCODE_LEFT, SDL_SCANCODE_A),
                   either(controls, SDL_SCANCODE_UP, SDL_SCANCODE_W) -
                       either(controls, SDL_SCANCODE_DOWN, SDL_SCANCODE_S)},
        .cross = {pad(controls, SDL_CONTROLLER_BUTTON_DPAD_RIGHT) -
                      pad(controls, SDL_CONTROLLER_BUTTON_DPAD_LEFT),
                  pad(controls, SDL_CONTROLLER_BUTTON_DPAD_UP) -
                      pad(controls, SDL_CONTROLLER_BUTTON_DPAD_DOWN)},
        .stick = {axis(controls, SDL_CONTROLLER_AXIS_LEFTX), -axis(controls, SDL_CONTROLLER_AXIS_LEFTY)},
        .left_trigger = axis(controls, SDL_CONTROLLER_AXIS_TRIGGERLEFT),
        .right_trigger = axis(controls, SDL_CONTROLLER_AXIS_TRIGGERRIGHT),
        .space = controls->is_down[SDL_SCANCODE_SPACE],
        .shift = is_shifted(controls),
    };
}

bool controls_poll(controls *controls, SDL_Window *window, float elapsed) {
    window_input *input = &controls->input;
    int width = 0;
    int height = 0;
    int width_in_points = 0;
    SDL_GL_GetDrawableSize(window, &width, &height);
    SDL_GetWindowSize(window, &width_in_points, NULL);
    input->size = (vec2){(float)width, (float)height};
    input->wheel = 0.0f;
    input->typed = controls->typed;
    controls->typed[0] = '\0';
    memset(input->pressed, 0, sizeof input->pressed);
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT) {
            return false;
        }
        if (on_event(controls, &event, (float)width / (float)int_max(width_in_points, 1))) {
            break;
        }
    }
    const held_keys held = read_held(controls);
    held_keys_apply(&held, elapsed, &controls->key_steer, input);
    return true;
}

void controls_rumble(const controls *controls, haptic_pulse pulse) {
    if (controls->gamepad && pulse.strength > 0.0f) {
        Uint16 strength = (Uint16)(float_min(pulse.strength, 1.0f) * UINT16_MAX);
        SDL_GameControllerRumble(controls->gamepad, strength, strength, (Uint32)(pulse.seconds * 1000));
    }
}
