/* Every frame is drawn in an sRGB canvas, so that blending and resolving happen in linear light whatever the
 * target is. A window's own format is not ours to choose, so a last pass copies the picture there. */
#include "client/render/renderer.h"

#include "client/render/canvas.h"
#include "client/render/painter.h"
#include "common/base/memory.h"

enum { USUAL_SAMPLES = 4 };

struct renderer {
    gl_extensions extensions;
    int samples, longest_side;
    int eyes_at_once;
    bool used_multiview;

    painter painter;
    canvas mono, stereo;
};

/* Smooth edges matter more than one pass, so multiview is used only where it can have the samples. */
static int eyes_at_once(const gl_extensions *extensions, int samples) {
    return extensions->attach_views && (samples == 1 || extensions->attach_sampled_views) ? 2 : 1;
}

renderer *renderer_create(const renderer_def *def, reason *why) {
    GLint version = 0;
    glGetIntegerv(GL_MAJOR_VERSION, &version);
    if (version < 3) {
        reason_set(why, "there is no OpenGL ES 3.0 context; check the graphics driver");
        return NULL;
    }
    GLint most_samples = 1;
    glGetIntegerv(GL_MAX_SAMPLES, &most_samples);

    renderer *renderer = memory_new(1, sizeof *renderer);
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &renderer->longest_side);
    renderer->extensions = gl_extensions_find(def);
    renderer->samples = int_max(int_min(def->samples > 0 ? def->samples : USUAL_SAMPLES, most_samples), 1);
    renderer->eyes_at_once = eyes_at_once(&renderer->extensions, renderer->samples);
    if (!painter_init(&renderer->painter, renderer->eyes_at_once > 1, why)) {
        renderer_free(renderer);
        return NULL;
    }
    return renderer;
}

void renderer_free(renderer *renderer) {
    if (renderer) {
        painter_free(&renderer->painter);
        canvas_free(&renderer->mono);
        canvas_free(&renderer->stereo);
        free(renderer);
    }
}

static bool check_size(const renderer *renderer, int width, int height, reason *why) {
    return (int_min(width, height) > 0 && int_max(width, height) <= renderer->longest_side) ||
           refuse(why, "cannot draw a picture of %d by %d pixels; each side must be from 1 to %d", width,
                  height, renderer->longest_side);
}

/* Of the framebuffer that is bound. A browser forbids the question for the page's own and for WebXR's, and
 * neither is ever sRGB. */
static bool encodes_srgb(render_target target) {
    GLint encoding = GL_LINEAR;
#ifdef __EMSCRIPTEN__
    (void)target;
#else
    glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER,
                                          target.framebuffer == 0 ? GL_BACK : GL_COLOR_ATTACHMENT0,
                                          GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING, &encoding);
#endif
    return encoding == GL_SRGB;
}

static bool bind_mono(renderer *renderer, render_target target, reason *why) {
    canvas_def def = {1, renderer->samples, target.width, target.height};
    renderer->used_multiview = false;
    return check_size(renderer, target.width, target.height, why) &&
           canvas_bind(&renderer->mono, def, &renderer->extensions, 0, why);
}

static void copy_mono(renderer *renderer, render_target target) {
    canvas_drop_depth();
    GLuint image = canvas_resolve(&renderer->mono);
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    glViewport(target.x, target.y, target.width, target.height);
    painter_copy(&renderer->painter, image, !encodes_srgb(target));
}

bool renderer_draw(renderer *renderer, draw_list *list, render_eye eye, render_target target, reason *why) {
    painter_begin(&renderer->painter, list);
    if (!bind_mono(renderer, target, why)) {
        return false;
    }
    painter_draw_world(&renderer->painter, &eye, 1);
    painter_draw_overlay(&renderer->painter, target.width, target.height);
    copy_mono(renderer, target);
    return true;
}

bool renderer_draw_eyes(renderer *renderer, draw_list *list, const render_eye eyes[2],
                        const render_target targets[2], reason *why) {
    painter_begin(&renderer->painter, list);
    for (int eye = 0; eye < 2; eye++) {
        if (!bind_mono(renderer, targets[eye], why)) {
            return false;
        }
        painter_draw_world(&renderer->painter, &eyes[eye], 1);
        copy_mono(renderer, targets[eye]);
    }
    return true;
}

bool renderer_draw_stereo(renderer *renderer, draw_list *list, const render_eye eyes[2],
                          render_stereo_target target, reason *why) {
    if (!check_size(renderer, target.width, target.height, why)) {
        return false;
    }
    painter_begin(&renderer->painter, list);
    canvas_def def = {renderer->eyes_at_once, renderer->samples, target.width, target.height};
    renderer->used_multiview = def.view_count > 1;
    for (int eye = 0; eye < 2; eye += def.view_count) {
        if (!canvas_bind(&renderer->stereo, def, &renderer->extensions, target.texture, why)) {
            return false;
        }
        painter_draw_world(&renderer->painter, &eyes[eye], def.view_count);
        canvas_drop_depth();
        if (!renderer->used_multiview) {
            canvas_resolve_to_layer(&renderer->stereo, target.texture, eye);
        }
    }
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    return true;
}

render_stats renderer_stats(const renderer *renderer) {
    render_stats stats = renderer->painter.geometry.stats;
    stats.samples = renderer->samples;
    stats.used_multiview = renderer->used_multiview;
    return stats;
}
