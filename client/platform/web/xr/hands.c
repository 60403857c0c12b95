#include "client/platform/web/xr/hands.h"

#include "client/platform/headset/sensing.h"
#include "client/platform/web/xr/browser.h"

#define GESTURE_COSINE 0.85f /* about 30 degrees */

/* One that the cameras cannot see, in a lap or behind a back, still drives. */
static hand_input read_controller(hand_side side, rigid *aim) {
    bool is_tracked = browser_hands_aim(side, aim) == POSE_TRACKED;
    browser_buttons buttons = {0};
    browser_hands_buttons(side, &buttons);
    hand_input hand = sense_controller(*aim);
    hand.is_guessed = !is_tracked;
    hand.grab = buttons.squeeze;
    hand.trigger = buttons.trigger;
    hand.stick = (vec2){buttons.stick_right, -buttons.stick_back};
    hand.menu = buttons.menu > 0;
    return hand;
}

/* A pinch while looking at the palm is the system's gesture for a menu. WebXR does not say when it sees one.
 */
static bool is_gesturing(const hand_input *hand, rigid head) {
    vec3 to_palm = vec3_unit(vec3_sub(hand->palm, head.position));
    return vec3_dot(to_palm, rigid_forward(head)) > GESTURE_COSINE &&
           vec3_dot(to_palm, hand->facing) < -GESTURE_COSINE;
}

/* WebXR has no joint for the palm. OpenXR's is halfway along the middle finger's metacarpal. */
static hand_input read_bare_hand(hand_side side, rigid head) {
    browser_joints joints = {0};
    pose_quality quality = browser_hands_joints(side, &joints);
    if (quality == POSE_UNKNOWN) {
        return (hand_input){.kind = HAND_ABSENT};
    }
    rigid palm = joints.middle_metacarpal;
    palm.position = vec3_lerp(palm.position, joints.middle_knuckle.position, 0.5f);
    hand_input hand = sense_bare_hand(palm, joints.index_tip.position, joints.thumb_tip.position);
    hand.is_guessed = quality != POSE_TRACKED;
    hand.grab = is_gesturing(&hand, head) ? 0 : hand.grab;
    return hand;
}

void webxr_hands_sense(webxr_hands *hands, headset_input *input) {
    for (hand_side side = 0; side < HAND_COUNT; side++) {
        hand_kind kind = browser_hands_kind(side);
        if (kind == HAND_CONTROLLER) {
            input->hands[side] = read_controller(side, &hands->aims[side]);
        } else if (kind == HAND_BARE) {
            input->hands[side] = read_bare_hand(side, input->head);
        } else {
            input->hands[side] = (hand_input){.kind = HAND_ABSENT};
        }
    }
}
