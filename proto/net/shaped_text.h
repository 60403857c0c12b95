/* A few words as the server has shaped them: each glyph's place and its outline, so that a client needs no
 * font for them. Lengths are in SHAPED_EM to the em, from the left end of the baseline, with y up. */
#pragma once

#include "proto/limits.h"
#include "proto/wire.h"

enum {
    SHAPED_TEXT_SIZE = NAME_SIZE,
    SHAPED_EM = 512,
    SHAPED_MAX_GLYPHS = 64,
    SHAPED_MAX_POINTS = 4096,           /* of one glyph */
    SHAPED_MAX_X = 10 * SHAPED_EM,      /* of an outline, either way */
    SHAPED_MAX_Y = 3 * SHAPED_EM,       /* likewise */
    SHAPED_MAX_WIDTH = 256 * SHAPED_EM, /* of the text */
};

/* A contour is a closed polygon, and is filled by the non-zero rule. */
typedef struct {
    int32_t x, y;
    bool starts_contour;
} outline_point;

typedef struct {
    int32_t x, y;
    uint32_t reach; /* from where reading starts to the far side of its cluster: where the text may be cut */
    uint32_t point_count;
    outline_point *points; /* from the glyph's own place */
    uint64_t hash;         /* of the points, once decoded; never a code point */
} shaped_glyph;

typedef struct {
    char text[SHAPED_TEXT_SIZE];
    bool is_shaped; /* false from a server that has no fonts */
    bool is_right_to_left;
    uint32_t width;
    uint32_t glyph_count;
    shaped_glyph glyphs[SHAPED_MAX_GLYPHS]; /* from left to right */
} shaped_text;

/* Accepts NULL. */
void shaped_text_free(shaped_text *shaped);

void shaped_text_encode(const shaped_text *shaped, buffer *bytes);

/* NULL if it is malformed. */
shaped_text *shaped_text_decode(const buffer *bytes);
