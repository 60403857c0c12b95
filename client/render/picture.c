#include "client/render/picture.h"

#include <GLES3/gl3.h>
#include <stb/stb_image_write.h>
#include <string.h>

#include "common/base/memory.h"

static picture blank_picture(int width, int height) {
    return (picture){memory_new((size_t)width * (size_t)height, sizeof(color)), width, height};
}

/* From the framebuffer that is bound for reading, whose rows run upward. */
static void read_into(picture *picture, int left, int width) {
    color *rows = memory_new((size_t)width * (size_t)picture->height, sizeof(color));
    glReadPixels(0, 0, width, picture->height, GL_RGBA, GL_UNSIGNED_BYTE, rows);
    for (int y = 0; y < picture->height; y++) {
        memcpy(&picture->pixels[y * picture->width + left], &rows[(picture->height - 1 - y) * width],
               (size_t)width * sizeof(color));
    }
    free(rows);
}

picture picture_of_target(render_target target) {
    picture picture = blank_picture(target.width, target.height);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target.framebuffer);
    read_into(&picture, 0, target.width);
    return picture;
}

picture picture_of_stereo_target(render_stereo_target target) {
    picture picture = blank_picture(2 * target.width, target.height);
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    for (int eye = 0; eye < 2; eye++) {
        glFramebufferTextureLayer(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, target.texture, 0, eye);
        read_into(&picture, eye * target.width, target.width);
    }
    glDeleteFramebuffers(1, &framebuffer);
    return picture;
}

void picture_free(picture *picture) {
    free(picture->pixels);
    memset(picture, 0, sizeof *picture);
}

static void append(void *png, void *bytes, int size) {
    buffer_append(png, bytes, (size_t)size);
}

void picture_encode_png(const picture *picture, buffer *png) {
    stbi_write_png_to_func(append, png, picture->width, picture->height, sizeof(color), picture->pixels, 0);
}
