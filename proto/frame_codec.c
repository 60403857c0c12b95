#include "proto/frame_codec.h"

#include <stdlib.h>
#include <string.h>

enum { DELTA_LOW_BITS = 1 };

static void wire_axis(wire *wire, int limit, int previous, int16_t *axis) {
    int32_t delta = wire->reading ? 0 : *axis - previous;
    wire_signed(wire, &delta, DELTA_LOW_BITS);
    int64_t value = (int64_t)previous + delta;
    if (wire_require(wire, llabs(value) <= limit) && wire->reading) {
        *axis = (int16_t)value;
    }
}

void wire_input(wire *wire, const game *game, const game_input *previous, game_input *input) {
    if (wire->reading) {
        *input = *previous;
    }
    bool changed = memcmp(input, previous, sizeof *input) != 0;
    wire_bool(wire, &changed);
    for (int i = 0; changed && i < game->axis_count; i++) {
        wire_axis(wire, game->axis_limits[i], previous->axes[i], &input->axes[i]);
    }
}

static void wire_command(wire *wire, game_command *command) {
    uint32_t kind = command->kind;
    uint32_t seat = command->seat;
    wire_count(wire, &kind, UINT8_MAX);
    wire_count(wire, &seat, MAX_SEATS - 1);
    wire_signed(wire, &command->value, 0);
    if (wire->reading) {
        command->kind = (uint8_t)kind;
        command->seat = (uint8_t)seat;
    }
}

void wire_frame(wire *wire, const game *game, const game_frame *previous, game_frame *frame) {
    if (wire->reading) {
        *frame = (game_frame){0};
    }
    for (int seat = 0; seat < game->seat_count; seat++) {
        wire_input(wire, game, &previous->inputs[seat], &frame->inputs[seat]);
    }
    wire_count(wire, &frame->command_count, FRAME_MAX_COMMANDS);
    for (uint32_t i = 0; i < frame->command_count; i++) {
        wire_command(wire, &frame->commands[i]);
    }
}

bool frames_equal(const game_frame *a, const game_frame *b) {
    bool equal = a->command_count == b->command_count && memcmp(a->inputs, b->inputs, sizeof a->inputs) == 0;
    for (uint32_t i = 0; equal && i < a->command_count; i++) {
        const game_command *first = &a->commands[i];
        const game_command *second = &b->commands[i];
        equal = first->kind == second->kind && first->seat == second->seat && first->value == second->value;
    }
    return equal;
}

game_input input_limited(const game *game, game_input input) {
    game_input limited = {0};
    for (int i = 0; i < game->axis_count; i++) {
        limited.axes[i] = (int16_t)int_clamp(input.axes[i], -game->axis_limits[i], game->axis_limits[i]);
    }
    return limited;
}

uint32_t state_hash(const game *game, const game_state *state) {
    return (uint32_t)hash_bytes(state, game->state_size);
}
