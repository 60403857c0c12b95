#include "client/app/input/driving.h"

#define STICK_DEAD_ZONE 0.08f
#define STICK_BRAKES_FROM 0.6f
#define PINCH_DEAD_ZONE 0.35f /* a relaxed hand reads as slightly pinched */
#define WHEEL_DEAD_ZONE 0.06f
#define WHEEL_FULL_LOCK (40 * DEGREE)
#define SIDEWAYS_FULL_LOCK 0.12f

static float past_dead_zone(float value, float zone) {
    return copysignf(float_clamp((fabsf(value) - zone) / (1.0f - zone), 0.0f, 1.0f), value);
}

static void use_controllers(driving *driving, const app_frame *frame) {
    const hand_input *left = &frame->hands[HAND_LEFT];
    const hand_input *right = &frame->hands[HAND_RIGHT];
    driving->steer = past_dead_zone(left->stick.x + right->stick.x, STICK_DEAD_ZONE);
    if (app_frame_count_hands(frame, HAND_CONTROLLER) == HAND_COUNT) {
        driving->throttle = right->trigger - left->trigger;
        return;
    }
    const hand_input *only = right->kind == HAND_CONTROLLER ? right : left;
    driving->throttle = only->trigger + past_dead_zone(float_min(only->stick.y, 0.0f), STICK_BRAKES_FROM);
}

static float pinch_of(const app_frame *frame, hand_side side) {
    return frame->is_hand_at_menu[side] ? 0.0f : past_dead_zone(frame->hands[side].grab, PINCH_DEAD_ZONE);
}

static void use_wheel(driving *driving, const app_frame *frame) {
    vec3 across = vec3_sub(frame->hands[HAND_RIGHT].grip, frame->hands[HAND_LEFT].grip);
    float tilt = atan2f(-across.y, vec2_length(vec3_on_plan(across)));
    driving->steer = past_dead_zone(tilt / WHEEL_FULL_LOCK, WHEEL_DEAD_ZONE);
    driving->throttle = pinch_of(frame, HAND_RIGHT) - pinch_of(frame, HAND_LEFT);
    driving->pinched_at = frame->hands[HAND_RIGHT].grip;
}

static void use_one_hand(driving *driving, const app_frame *frame) {
    hand_side side = frame->hands[HAND_RIGHT].kind == HAND_BARE ? HAND_RIGHT : HAND_LEFT;
    vec3 grip = frame->hands[side].grip;
    if (driving->throttle <= 0.0f) {
        driving->pinched_at = grip;
    }
    vec3 right = vec3_cross(level_forward(frame->input->headset.head), VEC3_UP);
    float offset = vec3_dot(vec3_sub(grip, driving->pinched_at), right);
    driving->steer = past_dead_zone(offset / SIDEWAYS_FULL_LOCK, WHEEL_DEAD_ZONE);
    driving->throttle = pinch_of(frame, side);
}

void driving_update(driving *driving, const app_frame *frame) {
    if (app_frame_count_hands(frame, HAND_CONTROLLER) > 0) {
        use_controllers(driving, frame);
    } else if (app_frame_count_hands(frame, HAND_BARE) == HAND_COUNT) {
        use_wheel(driving, frame);
    } else if (app_frame_count_hands(frame, HAND_BARE) == 1) {
        use_one_hand(driving, frame);
    } else {
        driving->steer = frame->input->window.steer;
        driving->throttle = frame->input->window.throttle;
    }
}

void driving_draw(const driving *driving, const app_frame *frame) {
    if (app_frame_count_hands(frame, HAND_BARE) < HAND_COUNT || driving->throttle == 0.0f) {
        return;
    }
    vec3 left = app_frame_to_scene(frame, frame->hands[HAND_LEFT].grip);
    vec3 right = app_frame_to_scene(frame, frame->hands[HAND_RIGHT].grip);
    color tint = color_faded(driving->throttle > 0.0f ? COLOR_ACCENT : COLOR_BAD, 0.35f);
    rigid hub = rigid_facing(vec3_lerp(left, right, 0.5f), frame->output->viewer.position);
    draw_line(frame->output->list, left, right, 0.004f, tint);
    draw_ring(frame->output->list, hub, vec3_distance(left, right) / 2, tint);
}

const char *driving_hint(const app_frame *frame) {
    if (frame->is_touch) {
        return "Hold Go, and steer with your other thumb.";
    }
    if (!frame->is_headset) {
        return "Drive with the arrow keys or a gamepad. C changes the camera.";
    }
    return app_frame_count_hands(frame, HAND_CONTROLLER) > 0
               ? "Pull the right trigger to go, and steer with a stick. The left trigger brakes."
               : "Hold up both hands like a steering wheel. Pinch the right to go and the left to brake.";
}
