/* The typeface, as signed distance fields in one atlas. A glyph is made when it is first asked for, from the
 * first embedded font that has it, or from an outline that the server has sent. Lengths are in ems. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "client/view/draw/sheet.h"
#include "proto/net/shaped_text.h"

enum {
    FONT_ATLAS_SIZE = 1024,
    FONT_EM_TEXELS = 48,
    FONT_ON_OUTLINE = 128,  /* a texel's value there */
    FONT_SPREAD_TEXELS = 7, /* how far outside it that reaches 0 */
};

#define FONT_CAPITAL_HEIGHT 0.7f

typedef struct font font;

typedef struct {
    float advance;
    rect box;    /* from the pen on the baseline, with y down; of no size for a space */
    rect texels; /* in the atlas */
} glyph;

typedef struct {
    const uint8_t *texels; /* FONT_ATLAS_SIZE square */
    int used_rows;
    uint64_t revision; /* the same only for the same texels */
} font_atlas;

font *font_create(void);
void font_free(font *font);

/* A character that no font has is a box. While the atlas is full, a new one is blank. */
glyph font_glyph(font *font, uint32_t code_point);

bool font_has(const font *font, uint32_t code_point);

/* Its box is from its own place, and it has no advance. */
glyph font_shaped_glyph(font *font, const shaped_glyph *shaped);

/* Empties the atlas if it has filled up. Call it between frames, when no glyph is in use. */
void font_make_room(font *font);

font_atlas font_atlas_of(const font *font);
