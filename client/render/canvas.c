#include "client/render/canvas.h"

#include <string.h>

#include "client/render/shaders.h"

static GLuint attach_renderbuffer(canvas_def def, GLenum attachment, GLenum format) {
    GLuint renderbuffer = 0;
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, def.samples > 1 ? def.samples : 0, format, def.width,
                                     def.height);
    glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
    return renderbuffer;
}

static void attach_views(canvas_def def, const gl_extensions *extensions, GLenum attachment, GLuint layers) {
    if (def.samples > 1) {
        extensions->attach_sampled_views(GL_DRAW_FRAMEBUFFER, attachment, layers, 0, def.samples, 0,
                                         def.view_count);
    } else {
        extensions->attach_views(GL_DRAW_FRAMEBUFFER, attachment, layers, 0, 0, def.view_count);
    }
}

static bool create(canvas *canvas, canvas_def def, const gl_extensions *extensions, GLuint target,
                   reason *why) {
    glGenFramebuffers(1, &canvas->framebuffer);
    glGenFramebuffers(1, &canvas->resolving);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, canvas->framebuffer);
    if (def.view_count == 1) {
        canvas->color = attach_renderbuffer(def, GL_COLOR_ATTACHMENT0, GL_SRGB8_ALPHA8);
        canvas->depth = attach_renderbuffer(def, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
    } else {
        glGenTextures(1, &canvas->depth_layers);
        glBindTexture(GL_TEXTURE_2D_ARRAY, canvas->depth_layers);
        glTexStorage3D(GL_TEXTURE_2D_ARRAY, 1, GL_DEPTH_COMPONENT24, def.width, def.height, def.view_count);
        attach_views(def, extensions, GL_DEPTH_ATTACHMENT, canvas->depth_layers);
        attach_views(def, extensions, GL_COLOR_ATTACHMENT0, target);
    }
    GLenum status = glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER);
    return status == GL_FRAMEBUFFER_COMPLETE ||
           refuse(why,
                  "the graphics driver cannot draw %d by %d pixels with %d samples (framebuffer status 0x%X)",
                  def.width, def.height, def.samples, status);
}

void canvas_free(canvas *canvas) {
    glDeleteFramebuffers(2, (GLuint[]){canvas->framebuffer, canvas->resolving});
    glDeleteRenderbuffers(2, (GLuint[]){canvas->color, canvas->depth});
    glDeleteTextures(2, (GLuint[]){canvas->depth_layers, canvas->resolved});
    memset(canvas, 0, sizeof *canvas);
}

bool canvas_bind(canvas *canvas, canvas_def def, const gl_extensions *extensions, GLuint target,
                 reason *why) {
    if (memcmp(&def, &canvas->def, sizeof def) != 0) {
        canvas_free(canvas);
        if (!create(canvas, def, extensions, target, why)) {
            return false;
        }
        canvas->def = def;
    }
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, canvas->framebuffer);
    if (def.view_count > 1) {
        attach_views(def, extensions, GL_COLOR_ATTACHMENT0, target);
    }
    glViewport(0, 0, def.width, def.height);
    return true;
}

void canvas_drop_depth(void) {
    glInvalidateFramebuffer(GL_DRAW_FRAMEBUFFER, 1, &(GLenum){GL_DEPTH_ATTACHMENT});
}

static void resolve(const canvas *canvas) {
    int width = canvas->def.width;
    int height = canvas->def.height;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, canvas->framebuffer);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void canvas_resolve_to_layer(canvas *canvas, GLuint texture_array, int layer) {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, canvas->resolving);
    glFramebufferTextureLayer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture_array, 0, layer);
    resolve(canvas);
}

GLuint canvas_resolve(canvas *canvas) {
    if (canvas->resolved == 0) {
        glActiveTexture(GL_TEXTURE0 + UNIT_COPY);
        glGenTextures(1, &canvas->resolved);
        glBindTexture(GL_TEXTURE_2D, canvas->resolved);
        glTexStorage2D(GL_TEXTURE_2D, 1, GL_SRGB8_ALPHA8, canvas->def.width, canvas->def.height);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    }
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, canvas->resolving);
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, canvas->resolved, 0);
    resolve(canvas);
    return canvas->resolved;
}
