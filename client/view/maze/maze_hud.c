#include "client/view/maze/maze_hud.h"

#include <stdio.h>

#include "client/view/hud/hud.h"
#include "client/view/maze/pieces.h"
#include "client/view/maze/tray_model.h"
#include "common/base/text.h"
#include "common/games/maze/state.h"

#define HURRY_SECONDS 30.0f
#define BRIEFING_SECONDS 20.0f
#define BOARDS_BEYOND 0.25f /* the far edge */
#define BOARDS_HEIGHT 0.3f

static short_text progress_text(const view_frame *frame, int seat) {
    uint32_t presence = maze_state_of(frame->view_input->state)->runners[seat].presence;
    uint32_t score = frame->standings[seat].score;
    short_text text;
    snprintf(text.text, sizeof text.text, "%u coin%s", score, score == 1 ? "" : "s");
    return presence == MAZE_PRESENT   ? text
           : presence == MAZE_DROPPED ? (short_text){"away"}
                                      : (short_text){"left"};
}

static void show_tags(maze_hud *hud, const view_frame *frame) {
    const view_input *view_input = frame->view_input;
    const maze_design *design = maze_design_of(view_input->world);
    float height = tray_height(design) + 1.1f * RUNNER_HEIGHT * maze_scale(design);
    name_tag tags[MAX_SEATS] = {0};
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        bool is_own = seat == view_input->own_seat;
        tags[seat] = (name_tag){
            .is_shown = view_input->seats[seat].plays &&
                        maze_runner_is_in(&maze_state_of(view_input->state)->runners[seat]) &&
                        !(is_own && view_input->is_in_cockpit),
            .position = vec3_add_scaled(view_input->seats[seat].pose.position, height, VEC3_UP),
            .text = view_input_steers(view_input, seat) ? "You" : view_input->seats[seat].name,
        };
    }
    name_tags_show(&hud->tags, tags, frame);
}

/* Each of the two moves is asked for until the player has made it. */
static const char *advice(const maze_hud *hud, const twist *twist, const view_frame *frame) {
    bool has_window = view_frame_has_window(frame);
    if (twist->is_on && hud->changeovers == 0) {
        const char *by_key =
            frame->view_input->has_touch ? "Hold Look to see your runner" : "Hold Space to see your runner";
        return has_window ? by_key : "Lean in to see your runner";
    }
    if (twist->is_on && hud->changeovers == 1 &&
        maze_seconds(maze_state_of(frame->view_input->state)) < BRIEFING_SECONDS) {
        return has_window ? "Let go to see the walls" : "Pull back to see the walls";
    }
    return "";
}

/* Past the side that is furthest from the viewer, where boards hide none of the maze. */
static vec3 beyond_far_side(const maze_area *area, vec3 viewer) {
    vec2 half = vec2_scale(area->size, 0.5f);
    vec2 away = vec2_unit(vec2_sub(half, maze_area_offset(area, viewer)));
    float reach = fabsf(away.x) * half.x + fabsf(away.y) * half.y + BOARDS_BEYOND;
    return vec3_add_scaled(maze_area_point(area, vec2_add_scaled(half, reach, away)), BOARDS_HEIGHT, VEC3_UP);
}

void maze_hud_show(maze_hud *hud, const twist *twist, const view_frame *frame) {
    const view_input *view_input = frame->view_input;
    const maze_state *state = maze_state_of(view_input->state);
    const maze_area *area = &maze_design_of(view_input->world)->area;
    if (twist->pieces_hidden < 0.5f) {
        show_tags(hud, frame);
    }
    /* The message is not over the runner, whose place it would give away. */
    hud_words words = {.seconds = maze_seconds(state),
                       .is_paused = state->paused,
                       .message_color = COLOR_ACCENT,
                       .is_message_high = true,
                       .boards_place = beyond_far_side(area, frame->viewer),
                       .above_own_piece = maze_area_point(area, vec2_scale(area->size, 0.5f))};
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        words.progress[seat] = progress_text(frame, seat);
    }
    if (view_input->own_seat != NO_SEAT) {
        words.figures[0] = (hud_figure){"Coins", count_text(frame->standings[view_input->own_seat].score)};
        words.figures[1] = (hud_figure){"Left", count_text(state->coins_left)};
        words.figures[2] = (hud_figure){"Time", time_text((uint64_t)(1e6 * float_max(words.seconds, 0)))};
    }
    text_copy(words.message, sizeof words.message, advice(hud, twist, frame));
    float left = ceilf((float)(state->end_tick - state->tick) * TICK_SECONDS);
    if (left <= HURRY_SECONDS && left > 0) {
        snprintf(words.message, sizeof words.message, "%d s left", (int)left);
    }
    hud_show(&words, frame);
}
