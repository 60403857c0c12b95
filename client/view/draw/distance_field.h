/* A shaped glyph's outline as texels for the atlas: see font.h. */
#pragma once

#include "proto/net/shaped_text.h"

typedef struct {
    int left, top; /* from the glyph's place, with y down */
    int width, height;
    uint8_t *texels; /* the caller frees them; NULL for a glyph that draws nothing */
} distance_field;

distance_field distance_field_of(const shaped_glyph *glyph);
