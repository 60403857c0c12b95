/* The runner goes the way that the player pushes, as the player sees it. A stick is turned by where the head
 * or the camera faces. A bare hand needs no turning: it pinches, and pulls in the room's own directions. */
#include "client/app/games/maze_ui.h"

#include "common/games/maze/maze.h"

#define STICK_DEAD_ZONE 0.2f
#define STICK_FULL 0.85f
#define PULL_DEAD_ZONE 0.012f
#define PULL_FULL 0.045f
#define THINKING_SECONDS 14.0 /* standing still to study the walls is part of the game */
#define ORBIT_PITCH (60 * DEGREE)

typedef struct {
    bool is_pulling;
    hand_side hand;
    vec3 anchor, grip; /* in the scene */
    double moved_at;
} steering;

_Static_assert(sizeof(steering) <= GAME_UI_MEMORY_SIZE, "it fits a game's memory");

/* Of length 0 at `least`, rising to 1 at `most`. */
static vec2 push_of(vec2 offset, float least, float most) {
    return vec2_scale(vec2_unit(offset), float_clamp((vec2_length(offset) - least) / (most - least), 0, 1));
}

static bool is_pinching(const app_frame *frame, hand_side side) {
    return frame->hands[side].kind == HAND_BARE && frame->squeezes[side].is_down &&
           !frame->is_hand_at_menu[side];
}

/* The anchor trails a hand that goes too far, so that a change of direction never takes a long way back. */
static vec2 pull(steering *steering, const app_frame *frame) {
    steering->is_pulling &= is_pinching(frame, steering->hand);
    for (hand_side side = 0; side < HAND_COUNT && !steering->is_pulling; side++) {
        steering->is_pulling = is_pinching(frame, side);
        steering->hand = side;
        steering->anchor = app_frame_to_scene(frame, frame->hands[side].grip);
    }
    if (!steering->is_pulling) {
        return (vec2){0};
    }
    steering->grip = app_frame_to_scene(frame, frame->hands[steering->hand].grip);
    vec2 offset = vec3_on_plan(vec3_sub(steering->grip, steering->anchor));
    offset = vec2_scale(vec2_unit(offset), float_min(vec2_length(offset), PULL_FULL));
    steering->anchor = vec3_sub(steering->grip, (vec3){offset.x, 0, offset.y});
    return push_of(offset, PULL_DEAD_ZONE, PULL_FULL);
}

static vec2 nearest_way(vec2 direction) {
    return fabsf(direction.x) > fabsf(direction.y) ? (vec2){copysignf(1, direction.x), 0}
                                                   : (vec2){0, copysignf(1, direction.y)};
}

/* East and south. Keys have only four directions, so in a window they follow the passages. */
static vec2 turned_stick(const app_frame *frame, const maze_area *area) {
    vec2 ahead = maze_area_resolve(area, vec3_on_plan(level_forward(frame->output->viewer)));
    vec2 stick = vec2_add(frame->hands[HAND_LEFT].stick, frame->hands[HAND_RIGHT].stick);
    if (!frame->is_headset) {
        ahead = nearest_way(ahead);
        stick = frame->input->window.stick;
    }
    stick = push_of(stick, STICK_DEAD_ZONE, STICK_FULL);
    return vec2_add_scaled(vec2_scale(ahead, stick.y), stick.x, (vec2){-ahead.y, ahead.x});
}

static int16_t axis_of(float value) {
    return (int16_t)lroundf(float_clamp(value, -1, 1) * MAZE_AXIS_LIMIT);
}

static game_input controls(const game_ui_context *context) {
    steering *steering = context->memory;
    if (!context->state) {
        return (game_input){0};
    }
    const maze_area *area = &maze_design_of(context->world)->area;
    vec2 push =
        vec2_add(turned_stick(context->frame, area), maze_area_resolve(area, pull(steering, context->frame)));
    if (vec2_length(push) > 0 || maze_seconds(maze_state_of(context->state)) < 0) {
        steering->moved_at = context->frame->now;
    }
    return (game_input){.axes = {[MAZE_AXIS_EAST] = axis_of(push.x), [MAZE_AXIS_SOUTH] = axis_of(push.y)}};
}

static const char *hint(const app_frame *frame) {
    if (frame->is_touch) {
        return "Drag anywhere to run. Hold Look to see the coins in place of the walls.";
    }
    if (!frame->is_headset) {
        return "Run with the arrow keys or a stick. Hold Space or a trigger to see the coins in place of the "
               "walls.";
    }
    return app_frame_count_hands(frame, HAND_CONTROLLER) > 0
               ? "Run with either stick. Lean in to see the coins, and pull back to see the walls."
               : "Pinch, and pull the way to run. Lean in to see the coins, and pull back to see the walls.";
}

static uint32_t outline(const game_world *world, vec3 points[GAME_UI_MAX_OUTLINE]) {
    const maze_area *area = &maze_design_of(world)->area;
    for (int i = 0; i < 4; i++) {
        points[i] = maze_area_point(area, (vec2){i & 1 ? area->size.x : 0, i & 2 ? area->size.y : 0});
    }
    return 4;
}

/* Square on, with the longer side across the window, and steep enough to see over the walls. */
static orbit_angles orbit(const game_world *world) {
    const maze_area *area = &maze_design_of(world)->area;
    vec2 right = area->size.x >= area->size.y ? area->east : maze_area_south(area);
    return (orbit_angles){atan2f(-right.y, right.x), ORBIT_PITCH};
}

/* The stick that a pinch holds. */
static void draw(const game_ui_context *context) {
    const steering *steering = context->memory;
    if (steering->is_pulling && is_pinching(context->frame, steering->hand)) {
        draw_list *list = context->frame->output->list;
        color tint = color_faded(COLOR_ACCENT, 0.5f);
        draw_ring(list, (rigid){quat_about((vec3){1, 0, 0}, PI / 2), steering->anchor}, PULL_FULL, tint);
        draw_line(list, steering->anchor, steering->grip, 0.003f, tint);
        draw_sphere(list, steering->grip, 0.01f, COLOR_ACCENT);
    }
}

static bool is_idle(const game_ui_context *context) {
    return context->frame->now - ((const steering *)context->memory)->moved_at > THINKING_SECONDS;
}

/* The chase keeps one heading, because a runner's changes at every corner. */
static rigid camera(const view_input *view_input, camera_kind kind) {
    float cell = maze_scale(maze_design_of(view_input->world));
    game_pose runner = view_input->seats[view_input->own_seat].pose;
    if (kind == CAMERA_COCKPIT) {
        vec3 eye = vec3_add_scaled(vec3_add_scaled(runner.position, -0.3f * cell, runner.forward),
                                   1.5f * cell, VEC3_UP);
        return rigid_looking_at(eye, vec3_add_scaled(runner.position, 2.5f * cell, runner.forward));
    }
    vec3 back = quat_rotate(quat_about(VEC3_UP, orbit(view_input->world).yaw), (vec3){0, 3.6f, 3.2f});
    return rigid_looking_at(vec3_add_scaled(runner.position, cell, back), runner.position);
}

const game_ui maze_ui = {
    .controls = controls,
    .touch = TOUCH_STICK,
    .hint = hint,
    .outline = outline,
    .draw = draw,
    .is_idle = is_idle,
    .camera = camera,
    .orbit = orbit,
    .leans = true,
};
