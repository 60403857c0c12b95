/* Labels, speech bubbles and numbered badges, drawn at places in the scene. */
#pragma once

#include "client/app/io/app_frame.h"
#include "client/view/draw/sheet.h"

/* At a place in the scene, facing the player. Its unit is the same size to the eye at any distance. */
sheet sheet_of_even_size(const app_frame *frame, vec3 position);

/* Text in an outlined box, whose lower edge has its middle at `foot`. Lines break at `width`. */
void draw_bubble(const sheet *sheet, vec2 foot, float width, color edge, const char *text);

/* A note that points at a place in the scene, on such a sheet. */
void draw_world_label(const app_frame *frame, vec3 position, color edge, const char *text);

/* A numbered disc, likewise. */
void draw_badge(const app_frame *frame, vec3 position, color fill, uint32_t number);
