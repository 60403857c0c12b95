/* What a game's board says of one player: their lap, their time, their fines. */
#pragma once

enum { HUD_FIGURES = 3 };

typedef struct {
    char text[24];
} short_text;

typedef struct {
    const char *label; /* NULL after the last */
    short_text text;
} hud_figure;
