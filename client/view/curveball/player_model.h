/* A player, from the three things that are tracked: a helmet over a floating body, and a paddle of light on
 * each hand. */
#pragma once

#include "client/view/curveball/neon.h"
#include "client/view/draw/mesh.h"
#include "common/games/curveball/state.h"

typedef struct {
    mesh helmet, visor, chest, hand, rim;
} player_model;

void player_model_build(player_model *model, const court *court);
void player_model_free(player_model *model);

void player_model_show(const player_model *model, const view_frame *frame, const court *court,
                       const curveball_state *state, int seat);
