/* The window's controls, with SDL's own virtual gamepad and no display. */

#include "client/platform/desktop/controls.h"
#include "tests/support/check.h"

static SDL_Window *open_window(void) {
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "dummy", SDL_HINT_OVERRIDE);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    require(SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER) == 0, "%s", SDL_GetError());
    return SDL_CreateWindow("test", 0, 0, 320, 200, 0);
}

static int note_rumble(void *strength, Uint16 low, __attribute__((unused)) Uint16 high) {
    *(Uint16 *)strength = low;
    return 0;
}

TEST(a_gamepad_drives_presses_rumbles_and_lets_go_when_unplugged) {
    SDL_Window *window = open_window();
    Uint16 rumble = 0;
    int index = SDL_JoystickAttachVirtualEx(&(SDL_VirtualJoystickDesc){
        .version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
        .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
        .naxes = SDL_CONTROLLER_AXIS_MAX,
        .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
        .userdata = &rumble,
        .Rumble = note_rumble,
    });
    controls controls = {0};
    assert_true(controls_poll(&controls, window, 0.01f));
    SDL_Joystick *pad = SDL_GameControllerGetJoystick(controls.gamepad);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
    controls_poll(&controls, window, 0.01f);
    assert_true(controls.input.pressed[PRESS_CONFIRM]);
    controls_poll(&controls, window, 0.01f);
    assert_false(controls.input.pressed[PRESS_CONFIRM]);
    assert_near(controls.input.steer, -1, 0.01);
    assert_near(controls.input.throttle, 1, 0.01);
    assert_near(controls.input.stick.x, -1, 0.01);
    assert_true(controls.input.leans);

    controls_rumble(&controls, (haptic_pulse){0.5f, 0.1f});
    assert_near(rumble, UINT16_MAX / 2.0, 1);
    SDL_JoystickDetachVirtual(index);
    controls_poll(&controls, window, 0.01f);
    assert_null(controls.gamepad);
    assert_near(controls.input.throttle, 0, 0);
    assert_false(controls.input.leans);
    SDL_Quit();
}

TEST(a_click_that_is_over_within_one_frame_is_seen_where_it_happened) {
    SDL_Window *window = open_window();
    SDL_PushEvent(&(SDL_Event){
        .button = {SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT, .state = SDL_PRESSED, .x = 40}});
    SDL_PushEvent(&(SDL_Event){.button = {SDL_MOUSEBUTTONUP, .button = SDL_BUTTON_LEFT, .x = 40}});
    SDL_PushEvent(&(SDL_Event){.motion = {SDL_MOUSEMOTION, .x = 200}});
    controls controls = {0};
    controls_poll(&controls, window, 0.5f);
    assert_true(controls.input.primary);
    controls_poll(&controls, window, 0.5f);
    assert_false(controls.input.primary);
    assert_near(controls.input.pointer.x, 40, 0);
    SDL_Quit();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gamepad_drives_presses_rumbles_and_lets_go_when_unplugged),
        cmocka_unit_test(a_click_that_is_over_within_one_frame_is_seen_where_it_happened),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
