#include "client/render/canvas.h"

#include <string.h>

#include "client/render/shaders.h"

enum { VIEW_COUNT = 2 };

static GLuint create_store(canvas_def def, const gl_extensions *extensions, GLenum format) {
    GLuint store = 0;
    if (def.kind == CANVAS_ONE_VIEW) {
        glGenRenderbuffers(1, &store);
        glBindRenderbuffer(GL_RENDERBUFFER, store);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, def.samples > 1 ? def.samples : 0, format,
                                         def.width, def.height);
        return store;
    }
    glGenTextures(1, &store);
    if (def.kind == CANVAS_VIEWS_SAMPLED) {
        glBindTexture(GL_TEXTURE_2D_MULTISAMPLE_ARRAY_OES, store);
        extensions->store_sampled_layers(GL_TEXTURE_2D_MULTISAMPLE_ARRAY_OES, def.samples, format, def.width,
                                         def.height, VIEW_COUNT, GL_TRUE);
    } else {
        glBindTexture(GL_TEXTURE_2D_ARRAY, store);
        glTexStorage3D(GL_TEXTURE_2D_ARRAY, 1, format, def.width, def.height, VIEW_COUNT);
    }
    return store;
}

static void attach(canvas_def def, const gl_extensions *extensions, GLenum attachment, GLuint store) {
    if (def.kind == CANVAS_ONE_VIEW) {
        glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, attachment, GL_RENDERBUFFER, store);
    } else if (def.kind == CANVAS_VIEWS_DIRECT && def.samples > 1) {
        extensions->attach_sampled_views(GL_DRAW_FRAMEBUFFER, attachment, store, 0, def.samples, 0,
                                         VIEW_COUNT);
    } else {
        extensions->attach_views(GL_DRAW_FRAMEBUFFER, attachment, store, 0, 0, VIEW_COUNT);
    }
}

static void create(canvas *canvas, canvas_def def, const gl_extensions *extensions) {
    canvas->def = def;
    glGenFramebuffers(1, &canvas->framebuffer);
    glGenFramebuffers(1, &canvas->reading);
    glGenFramebuffers(1, &canvas->writing);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, canvas->framebuffer);
    canvas->depth = create_store(def, extensions, GL_DEPTH_COMPONENT24);
    attach(def, extensions, GL_DEPTH_ATTACHMENT, canvas->depth);
    if (def.kind != CANVAS_VIEWS_DIRECT) {
        canvas->color = create_store(def, extensions, GL_SRGB8_ALPHA8);
        attach(def, extensions, GL_COLOR_ATTACHMENT0, canvas->color);
    }
}

void canvas_free(canvas *canvas) {
    const GLuint framebuffers[] = {canvas->framebuffer, canvas->reading, canvas->writing};
    const GLuint stores[] = {canvas->color, canvas->depth};
    glDeleteFramebuffers(3, framebuffers);
    (canvas->def.kind == CANVAS_ONE_VIEW ? glDeleteRenderbuffers : glDeleteTextures)(2, stores);
    glDeleteTextures(1, &canvas->resolved);
    memset(canvas, 0, sizeof *canvas);
}

bool canvas_bind(canvas *canvas, canvas_def def, const gl_extensions *extensions, GLuint target,
                 reason *why) {
    if (memcmp(&def, &canvas->def, sizeof def) != 0) {
        canvas_free(canvas);
        create(canvas, def, extensions);
    }
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, canvas->framebuffer);
    if (def.kind == CANVAS_VIEWS_DIRECT) {
        attach(def, extensions, GL_COLOR_ATTACHMENT0, target);
    }
    glViewport(0, 0, def.width, def.height);
    GLenum status = glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER);
    return status == GL_FRAMEBUFFER_COMPLETE ||
           refuse(why,
                  "the graphics driver cannot draw %d by %d pixels with %d samples (framebuffer status 0x%X)",
                  def.width, def.height, def.samples, status);
}

void canvas_drop_depth(void) {
    glInvalidateFramebuffer(GL_DRAW_FRAMEBUFFER, 1, &(GLenum){GL_DEPTH_ATTACHMENT});
}

static void resolve(const canvas *canvas, int view) {
    if (canvas->def.kind == CANVAS_ONE_VIEW) {
        glBindFramebuffer(GL_READ_FRAMEBUFFER, canvas->framebuffer);
    } else {
        glBindFramebuffer(GL_READ_FRAMEBUFFER, canvas->reading);
        glFramebufferTextureLayer(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, canvas->color, 0, view);
    }
    int width = canvas->def.width;
    int height = canvas->def.height;
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void canvas_resolve_to_layer(canvas *canvas, GLuint texture_array, int layer) {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, canvas->writing);
    glFramebufferTextureLayer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture_array, 0, layer);
    resolve(canvas, layer);
}

GLuint canvas_resolve(canvas *canvas) {
    if (canvas->resolved == 0) {
        glActiveTexture(GL_TEXTURE0 + UNIT_COPY);
        glGenTextures(1, &canvas->resolved);
        glBindTexture(GL_TEXTURE_2D, canvas->resolved);
        glTexStorage2D(GL_TEXTURE_2D, 1, GL_SRGB8_ALPHA8, canvas->def.width, canvas->def.height);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    }
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, canvas->writing);
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, canvas->resolved, 0);
    resolve(canvas, 0);
    return canvas->resolved;
}
