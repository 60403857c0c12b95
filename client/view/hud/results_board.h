/* A match's result: in the middle of the window, or floating where the player was looking when it came. */
#pragma once

#include "client/view/shared/game_view.h"

/* Zeroed to start with. */
typedef struct {
    bool is_up, is_following;
    rigid pose;
} results_board;

/* Every frame, whether or not there is a result. */
void results_board_show(results_board *board, const view_frame *frame);
