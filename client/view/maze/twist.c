#include "client/view/maze/twist.h"

#define LONGEST_STRIDE 0.5f /* in a frame; more is the headset being lined up again */
#define OVERLAP 0.6f        /* how far one half has gone before the other starts to come */

static bool head_leans_in(twist *twist, const view_frame *frame) {
    vec3 move = vec3_sub(frame->viewer, twist->head);
    if (vec3_length(move) < LONGEST_STRIDE) {
        float nearer = vec3_dot(move, rigid_forward(draw_list_viewer(frame->list)));
        twist->depth = float_clamp(twist->depth + nearer, 0, TWIST_TRAVEL);
    }
    return twist->is_leaning_in ? twist->depth > 0 : twist->depth >= TWIST_TRAVEL;
}

static float faded(float hidden, bool hides, const view_frame *frame) {
    return float_clamp(hidden + (hides ? 1.0f : -1.0f) * frame->elapsed / TWIST_FADE_SECONDS, 0, 1);
}

bool twist_follow(twist *twist, bool is_on, const view_frame *frame) {
    bool was_leaning_in = twist->is_leaning_in;
    if (!is_on || !twist->is_on) {
        twist->head = frame->viewer;
        twist->depth = 0;
    }
    twist->is_on = is_on;
    twist->is_leaning_in = is_on && (view_frame_has_window(frame) ? frame->view_input->is_leaning_in
                                                                  : head_leans_in(twist, frame));
    twist->head = frame->viewer;

    float *going = twist->is_leaning_in ? &twist->walls_hidden : &twist->pieces_hidden;
    float *coming = twist->is_leaning_in ? &twist->pieces_hidden : &twist->walls_hidden;
    *going = faded(*going, is_on, frame);
    if (!is_on || *going >= OVERLAP) {
        *coming = faded(*coming, false, frame);
    }
    return is_on && twist->is_leaning_in != was_leaning_in;
}
