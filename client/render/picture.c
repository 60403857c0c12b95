#include "client/render/picture.h"

#include <GLES3/gl3.h>
#include <stb/stb_image_write.h>
#include <string.h>

#include "common/base/memory.h"

/* GL's rows run upward. */
picture picture_of_target(render_target target) {
    size_t width = (size_t)target.width, height = (size_t)target.height;
    color *rows = memory_new(width * height, sizeof(color));
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target.framebuffer);
    glReadPixels(target.x, target.y, target.width, target.height, GL_RGBA, GL_UNSIGNED_BYTE, rows);
    picture picture = {memory_new(width * height, sizeof(color)), target.width, target.height};
    for (size_t y = 0; y < height; y++) {
        memcpy(&picture.pixels[y * width], &rows[(height - 1 - y) * width], width * sizeof(color));
    }
    free(rows);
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
