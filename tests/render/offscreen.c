#include "tests/render/offscreen.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <string.h>

#include "common/base/memory.h"

/* The left eye and the right, side by side. */
static picture picture_of_stereo_target(render_stereo_target target) {
    size_t width = (size_t)target.width, height = (size_t)target.height;
    picture both = {memory_new(2 * width * height, sizeof(color)), 2 * target.width, target.height};
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    for (size_t eye = 0; eye < 2; eye++) {
        glFramebufferTextureLayer(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, target.texture, 0, (GLint)eye);
        picture one = picture_of_target(
            (render_target){.framebuffer = framebuffer, .width = target.width, .height = target.height});
        for (size_t y = 0; y < height; y++) {
            memcpy(&both.pixels[(2 * y + eye) * width], &one.pixels[y * width], width * sizeof(color));
        }
        picture_free(&one);
    }
    glDeleteFramebuffers(1, &framebuffer);
    return both;
}

bool offscreen_open(reason *why) {
    static const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_ES_API)) {
        return refuse(why, "there is no surfaceless EGL display (error 0x%X); install Mesa", eglGetError());
    }
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    return (context != EGL_NO_CONTEXT && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) ||
           refuse(why, "EGL has no OpenGL ES 3 context (error 0x%X)", eglGetError());
}

gl_function offscreen_find_function(const char *name) {
    return eglGetProcAddress(name);
}

static bool check_errors(reason *why) {
    GLenum error = glGetError();
    return error == GL_NO_ERROR || refuse(why, "GL reports error 0x%X", error);
}

static render_target create_target(GLenum format, int width, int height, GLuint *store) {
    render_target target = {.width = width, .height = height};
    glGenRenderbuffers(1, store);
    glBindRenderbuffer(GL_RENDERBUFFER, *store);
    glRenderbufferStorage(GL_RENDERBUFFER, format, width, height);
    glGenFramebuffers(1, &target.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, *store);
    return target;
}

static bool finish_target(render_target target, GLuint store, bool is_drawn, picture *picture, reason *why) {
    if (is_drawn) {
        *picture = picture_of_target(target);
    }
    glDeleteFramebuffers(1, &target.framebuffer);
    glDeleteRenderbuffers(1, &store);
    return check_errors(why) && is_drawn;
}

bool offscreen_draw(renderer *renderer, draw_list *list, render_eye eye, GLenum format, picture *picture,
                    reason *why) {
    GLuint store = 0;
    render_target target = create_target(format, picture->width, picture->height, &store);
    return finish_target(target, store, renderer_draw(renderer, list, eye, target, why), picture, why);
}

bool offscreen_draw_eyes(renderer *renderer, draw_list *list, const render_eye eyes[2], picture *picture,
                         reason *why) {
    GLuint store = 0;
    render_target both = create_target(GL_RGBA8, 2 * picture->width, picture->height, &store);
    render_target halves[2] = {both, both};
    halves[0].width = halves[1].width = halves[1].x = picture->width;
    return finish_target(both, store, renderer_draw_eyes(renderer, list, eyes, halves, why), picture, why);
}

bool offscreen_draw_stereo(renderer *renderer, draw_list *list, const render_eye eyes[2], picture *picture,
                           reason *why) {
    render_stereo_target target = {.width = picture->width, .height = picture->height};
    glGenTextures(1, &target.texture);
    glBindTexture(GL_TEXTURE_2D_ARRAY, target.texture);
    glTexStorage3D(GL_TEXTURE_2D_ARRAY, 1, GL_SRGB8_ALPHA8, target.width, target.height, 2);
    bool is_drawn = renderer_draw_stereo(renderer, list, eyes, target, why);
    if (is_drawn) {
        *picture = picture_of_stereo_target(target);
    }
    glDeleteTextures(1, &target.texture);
    return check_errors(why) && is_drawn;
}
