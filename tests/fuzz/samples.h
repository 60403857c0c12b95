/* Each game in the sample room, and a way to use a state as every part of the product would. */
#pragma once

#include "client/view/shared/view_input.h"
#include "common/scene/layout.h"
#include "common/scene/scene.h"
#include "tests/fuzz/fuzz.h"

typedef struct {
    const game *game;
    game_world *world;
    buffer world_bytes;
    game_state *state; /* a few seconds into play */
} fuzz_sample;

size_t fuzz_game_count(void);

/* Any number picks one of the games. */
const fuzz_sample *fuzz_sample_of(size_t number);
void fuzz_samples_free(void);

/* Of its next few ticks. */
buffer fuzz_replay_of(const fuzz_sample *sample);

/* With two seats. The caller frees it. */
game_state *fuzz_start(const game *game, const game_world *world);

/* The computer's inputs for the seats that play. */
game_frame fuzz_next_frame(const game *game, const game_world *world, const game_state *state);

void fuzz_draw(view_input *view_input);

/* Asks the game all that can be asked of it, and draws it. `revision` changes when the world does. */
void fuzz_inspect(const game *game, const game_world *world, uint64_t revision, const game_state *state);

/* As a room would, with the default options. */
game_world *fuzz_build(const game *game, const scene *scene, const layout *wanted, layout_refusal *refusal);
