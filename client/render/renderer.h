/* Draws a draw list in OpenGL ES 3.0, which is also WebGL 2. Every call needs the context that was current
 * when the renderer was created. It sets all the GL state that it relies on, and does not put it back.
 *
 * Light is added and blended linearly, and stored as sRGB. Alpha is premultiplied, and where nothing is drawn
 * in passthrough it is 0. The renderer brings its own depth and multisample buffers. */
#pragma once

#include "client/view/draw/draw_list.h"
#include "common/base/buffer.h"

typedef struct renderer renderer;

typedef void (*gl_function)(void);

typedef struct {
    gl_function (*find_function)(const char *name); /* as eglGetProcAddress; NULL uses no extension */
    int samples;                                    /* for each pixel: 4 by default, and 1 for none */
    bool without_multiview;
} renderer_def;

typedef struct {
    rigid pose; /* in the scene's frame */
    field_of_view fov;
} render_eye;

/* A rectangle of a single-sampled framebuffer, sRGB or not; 0 is the window's. It needs no depth. */
typedef struct {
    uint32_t framebuffer;
    int width, height;
    int x, y; /* of its bottom left corner */
} render_target;

/* A GL_TEXTURE_2D_ARRAY of GL_SRGB8_ALPHA8, single-sampled, with the left eye in layer 0 and the right in 1.
 */
typedef struct {
    uint32_t texture;
    int width, height;
} render_stereo_target;

/* Of the latest frame. With multiview, one call and its triangles serve both eyes and count once. */
typedef struct {
    uint32_t draw_calls, triangles;
    uint32_t mesh_uploads;
    int samples;
    bool used_multiview;
} render_stats;

renderer *renderer_create(const renderer_def *def, reason *why);

/* Accepts NULL. */
void renderer_free(renderer *renderer);

bool renderer_draw(renderer *renderer, draw_list *list, render_eye eye, render_target target, reason *why);
bool renderer_draw_stereo(renderer *renderer, draw_list *list, const render_eye eyes[2],
                          render_stereo_target target, reason *why);

/* For a display that takes its eyes as rectangles, as WebXR's base layer does. It cannot use multiview. */
bool renderer_draw_eyes(renderer *renderer, draw_list *list, const render_eye eyes[2],
                        const render_target targets[2], reason *why);

render_stats renderer_stats(const renderer *renderer);
