/* Where a frame is drawn: depth, and the samples that anti-alias it.
 *
 * For one view, it has colour of its own, which is resolved afterwards. For two, multiview draws straight
 * into the target, and any samples live only in the GPU's tiles. */
#pragma once

#include "client/render/extensions.h"

typedef struct {
    int view_count, samples, width, height;
} canvas_def;

/* Zeroed, it is empty. */
typedef struct {
    canvas_def def;
    GLuint framebuffer, resolving;
    GLuint color, depth; /* renderbuffers, for one view */
    GLuint depth_layers; /* a texture array, for two */
    GLuint resolved;     /* a texture, once it is asked for */
} canvas;

/* Makes it anew if the definition has changed, and binds it. `target` is the texture array for two views. */
bool canvas_bind(canvas *canvas, canvas_def def, const gl_extensions *extensions, GLuint target, reason *why);
void canvas_free(canvas *canvas);

/* After drawing. Lets the GPU skip writing the depth to memory. */
void canvas_drop_depth(void);

/* These two are for one view. The second returns a texture of the canvas's own. */
void canvas_resolve_to_layer(canvas *canvas, GLuint texture_array, int layer);
GLuint canvas_resolve(canvas *canvas);
