/* The names, the standings, and the words that teach the twist. */
#pragma once

#include "client/view/hud/name_tags.h"
#include "client/view/maze/twist.h"

/* Zeroed at the start of a match. */
typedef struct {
    name_tags tags;
    uint32_t changeovers; /* between leaning in and pulling back, which the view counts */
} maze_hud;

void maze_hud_show(maze_hud *hud, const twist *twist, const view_frame *frame);
