/* The passes of a frame: shadows when they have changed, the second camera's picture if there is one, then
 * the picture for one eye or both at once. */
#pragma once

#include "client/render/canvas.h"
#include "client/render/geometry.h"
#include "client/render/shaders.h"

typedef struct {
    bool writes_color, writes_depth, tests_depth, blends, culls;
    bool only_where_hidden;
    float depth_offset;
} draw_state;

typedef struct {
    geometry geometry;
    shaders shaders[2]; /* for one view, and for two */
    draw_data data;
    draw_state state; /* that GL is in, from painter_begin on */

    pass_uniforms uniforms;
    GLuint uniform_buffer;

    GLuint shadow_map, shadow_framebuffer;
    uint64_t shadow_casters; /* a hash of what the map shows */

    canvas screen;
    bool is_filming; /* the pass under way is the second camera's */
} painter;

/* Of a zeroed painter. Free it after a refusal too. */
bool painter_init(painter *painter, bool with_multiview, reason *why);
void painter_free(painter *painter);

/* Once a frame, before the rest. It may change the framebuffer and the viewport. */
void painter_begin(painter *painter, draw_list *list);

/* These draw into the framebuffer and viewport that the caller has set. The first clears it. */
void painter_draw_world(painter *painter, const render_eye *eyes, int eye_count);
void painter_draw_overlay(painter *painter, int width, int height);
void painter_copy(painter *painter, GLuint texture, bool must_encode);
