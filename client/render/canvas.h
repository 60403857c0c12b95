/* Where a frame is drawn before it reaches its target: depth, and the samples that anti-alias it. */
#pragma once

#include "client/render/extensions.h"

typedef enum {
    CANVAS_ONE_VIEW,     /* renderbuffers, resolved afterwards */
    CANVAS_VIEWS_DIRECT, /* multiview straight into the target; any samples stay in the GPU's tiles */
    CANVAS_VIEWS_SAMPLED /* multiview into multisampled layers, resolved afterwards */
} canvas_kind;

typedef struct {
    canvas_kind kind;
    int samples, width, height;
} canvas_def;

/* Zeroed, it is empty. */
typedef struct {
    canvas_def def;
    GLuint framebuffer, reading, writing;
    GLuint color, depth; /* renderbuffers for one view, and texture arrays for two */
    GLuint resolved;     /* a texture, once it is asked for */
} canvas;

/* Makes it anew if the definition has changed, and binds it. `target` is the texture array of a direct one.
 */
bool canvas_bind(canvas *canvas, canvas_def def, const gl_extensions *extensions, GLuint target, reason *why);
void canvas_free(canvas *canvas);

/* After drawing. Lets the GPU skip writing the depth to memory. */
void canvas_drop_depth(void);

/* Of a canvas that is not direct. With two views, the layer chooses the view as well. */
void canvas_resolve_to_layer(canvas *canvas, GLuint texture_array, int layer);

/* Of one view. Returns a texture of the canvas's own. */
GLuint canvas_resolve(canvas *canvas);
