/* A glyph's curves as polygons. */
#pragma once

#include <harfbuzz/hb.h>

#include "proto/net/shaped_text.h"

/* Gives the glyph its points, held to the limits of shaped_text.h. */
void outline_trace(hb_font_t *font, hb_codepoint_t index, shaped_glyph *glyph);
