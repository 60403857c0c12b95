/* Pixels read back from GL, for screenshots and tests. Read a window's before swapping its buffers. */
#pragma once

#include "client/render/renderer.h"

typedef struct {
    color *pixels; /* row by row from the top, as they were stored: sRGB, and premultiplied */
    int width, height;
} picture;

picture picture_of_target(render_target target);

void picture_free(picture *picture);

/* Appends a PNG file's bytes. */
void picture_encode_png(const picture *picture, buffer *png);
