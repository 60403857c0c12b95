/* The words of a round: who has delivered how much, the clock, penalties, and what to do next. */
#pragma once

#include "client/view/hud/name_tags.h"

/* Zeroed for each match. */
typedef struct {
    name_tags tags;
    char news[48];
    color news_color;
    float news_seconds;
} city_hud;

void city_hud_show(city_hud *hud, const view_frame *frame);
