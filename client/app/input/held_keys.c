#include "client/app/input/held_keys.h"

#define KEY_STEER_RATE 7.0f /* locks a second, so that a tap is a small correction */
#define STICK_DEAD_ZONE 0.12f
#define TRIGGER_PULLED 0.3f

void held_keys_apply(const held_keys *held, float elapsed, float *key_steer, window_input *input) {
    float turned = held->arrows.x * *key_steer > 0.0f ? *key_steer : 0.0f;
    *key_steer = float_clamp(turned + held->arrows.x * KEY_STEER_RATE * elapsed, -1.0f, 1.0f);
    float push = float_max(fabsf(held->stick.x) - STICK_DEAD_ZONE, 0.0f) / (1.0f - STICK_DEAD_ZONE);
    input->steer = *key_steer + copysignf(push, held->stick.x);
    input->throttle = held->arrows.y + held->right_trigger - held->left_trigger;

    vec2 pressed = vec2_add(held->arrows, held->cross);
    input->stick = vec2_length(pressed) > 0.0f ? vec2_unit(pressed) : held->stick;
    input->lifts = held->shift;
    input->leans =
        held->space || held->shift || float_max(held->left_trigger, held->right_trigger) > TRIGGER_PULLED;
}
