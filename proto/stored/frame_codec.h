/* Runs of inputs and of frames (one tick's inputs and commands), each written as its difference from the one
 * before. A stick moves little in a tick, so an input usually costs 1 to 10 bits. A run starts from zero.
 *
 * Replays store frames this way and snapshots borrow it, so a change raises REPLAY_VERSION and
 * PROTOCOL_VERSION both. */
#pragma once

#include "common/games/game.h"
#include "proto/wire.h"

/* A reader fails on an axis past the game's limit. */
void wire_input(wire *wire, const game *game, const game_input *previous, game_input *input);

/* A claim on its way to the server, where it gets its seat and its age. */
typedef struct {
    bool is_made;
    uint32_t tick;
    game_claim claim;
} dated_claim;

/* Ends a run of inputs, and takes no bits in a game without claims. A reader's must be zeroed. */
void wire_dated_claim(wire *wire, const game *game, dated_claim *dated);

/* `previous` and `frame` must not be the same. A reader zeroes all that the game does not use. */
void wire_frame(wire *wire, const game *game, const game_frame *previous, game_frame *frame);

bool frames_equal(const game_frame *a, const game_frame *b);

/* Held to the game's limits, with the axes that it does not use zeroed. */
game_input input_limited(const game *game, game_input input);

/* What a snapshot carries of a state. */
uint32_t state_hash(const game *game, const game_state *state);
