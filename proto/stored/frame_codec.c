#include "proto/stored/frame_codec.h"

#include <stdlib.h>
#include <string.h>

enum { DELTA_LOW_BITS = 1, CLAIM_VALUE_BITS = 16, TICK_BITS = 32 };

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

static void wire_claim_values(wire *wire, const game *game, game_claim *claim) {
    for (int i = 0; i < game->claim_size; i++) {
        uint32_t bits = (uint16_t)claim->values[i];
        wire_bits(wire, &bits, CLAIM_VALUE_BITS);
        if (wire->reading) {
            claim->values[i] = (int16_t)bits;
        }
    }
}

void wire_dated_claim(wire *wire, const game *game, dated_claim *dated) {
    if (game->claim) {
        wire_bool(wire, &dated->is_made);
    }
    if (dated->is_made) {
        wire_bits(wire, &dated->tick, TICK_BITS);
        wire_claim_values(wire, game, &dated->claim);
    }
}

static void wire_claim(wire *wire, const game *game, game_claim *claim) {
    uint32_t seat = claim->seat;
    uint32_t age = claim->age;
    wire_count(wire, &seat, (uint32_t)game->seat_count - 1);
    wire_count(wire, &age, UINT8_MAX);
    wire_claim_values(wire, game, claim);
    if (wire->reading) {
        claim->seat = (uint8_t)seat;
        claim->age = (uint8_t)age;
    }
}

static void wire_claims(wire *wire, const game *game, game_frame *frame) {
    wire_bits(wire, &frame->late_seats, game->seat_count);
    wire_count(wire, &frame->claim_count, FRAME_MAX_CLAIMS);
    for (uint32_t i = 0; i < frame->claim_count; i++) {
        wire_claim(wire, game, &frame->claims[i]);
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
    if (game->claim) {
        wire_claims(wire, game, frame);
    }
}

static bool claims_equal(const game_frame *a, const game_frame *b) {
    return a->is_foreseen == b->is_foreseen && a->late_seats == b->late_seats &&
           a->claim_count == b->claim_count &&
           memcmp(a->claims, b->claims, a->claim_count * sizeof *a->claims) == 0;
}

bool frames_equal(const game_frame *a, const game_frame *b) {
    bool equal = a->command_count == b->command_count && claims_equal(a, b) &&
                 memcmp(a->inputs, b->inputs, sizeof a->inputs) == 0;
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
