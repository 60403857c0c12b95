/* Runs of inputs and frames, each written as its difference from the one before. A thumb changes little in a
 * tick, so an input usually costs between 1 and 10 bits. A run starts from zero. */
#pragma once

#include "common/games/game.h"
#include "proto/wire.h"

/* A reader fails on an axis past the game's limit. */
void wire_input(wire *wire, const game *game, const game_input *previous, game_input *input);

/* `previous` and `frame` must not be the same. A reader zeroes all that the game does not use. */
void wire_frame(wire *wire, const game *game, const game_frame *previous, game_frame *frame);

bool frames_equal(const game_frame *a, const game_frame *b);

/* Held to the game's limits, with the axes that it does not use zeroed. */
game_input input_limited(const game *game, game_input input);

/* What a snapshot carries of a state. */
uint32_t state_hash(const game *game, const game_state *state);
