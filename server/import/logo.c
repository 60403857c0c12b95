#include "server/import/logo.h"

#include <png.h>

#include "common/base/memory.h"

enum { LIGHT_BACKING = 0xFFFFFF, DARK_BACKING = 0x171C2E, HALF = 128, NEARLY_WHITE = 200 };

typedef struct {
    uint8_t rgb[3], alpha;
} pixel;

typedef struct {
    png_image header;
    pixel *pixels;
} picture;

static bool decode(const buffer *file, picture *picture, reason *why) {
    png_image *header = &picture->header;
    if (file->size == 0 || png_sig_cmp(file->data, 0, file->size) != 0) {
        return refuse(why, "this is not a PNG file; the console takes a JPEG too, and converts it");
    }
    if (!png_image_begin_read_from_memory(header, file->data, file->size)) {
        return refuse(why, "this PNG file is damaged: %s", header->message);
    }
    if (header->width > LOGO_MAX_SIDE || header->height > LOGO_MAX_SIDE) {
        png_image_free(header);
        return refuse(
            why,
            "this picture is %u by %u pixels, and the limit is %d each way; the console shrinks a larger one",
            header->width, header->height, LOGO_MAX_SIDE);
    }
    header->format = PNG_FORMAT_RGBA;
    header->flags |= PNG_IMAGE_FLAG_16BIT_sRGB; /* as browsers do; libpng would take it for linear light */
    picture->pixels = memory_new((size_t)header->width * header->height, sizeof(pixel));
    return png_image_finish_read(header, NULL, picture->pixels, 0, NULL) ||
           refuse(why, "this PNG file is damaged: %s", header->message);
}

static bool is_nearly_white(pixel pixel) {
    return (2 * pixel.rgb[0] + 7 * pixel.rgb[1] + pixel.rgb[2]) / 10 > NEARLY_WHITE;
}

static bool is_solid(const picture *picture, uint32_t x, uint32_t y) {
    return picture->pixels[(size_t)y * picture->header.width + x].alpha >= HALF;
}

/* It goes by the pixels that border on see-through ones, since those are what the backing must set off. One
 * with a background of its own has none, and goes on white. False if nothing in it shows. */
static bool choose_backing(const picture *picture, uint32_t *rgb) {
    uint32_t width = picture->header.width, height = picture->header.height;
    int solid = 0, whiteness = 0;
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            bool is_inside =
                (x == 0 || is_solid(picture, x - 1, y)) && (x + 1 == width || is_solid(picture, x + 1, y)) &&
                (y == 0 || is_solid(picture, x, y - 1)) && (y + 1 == height || is_solid(picture, x, y + 1));
            solid += picture->pixels[(size_t)y * width + x].alpha > 0;
            if (is_solid(picture, x, y) && !is_inside) {
                whiteness += is_nearly_white(picture->pixels[(size_t)y * width + x]) ? 2 : -1;
            }
        }
    }
    *rgb = whiteness > 0 ? DARK_BACKING : LIGHT_BACKING;
    return solid > 0;
}

/* The mean of all that one pixel of the small logo covers, over the backing. */
static void add_small_pixel(const picture *picture, brand_logo *small, uint32_t column, uint32_t row) {
    uint32_t width = picture->header.width, height = picture->header.height;
    uint32_t sums[3] = {0}, count = 0;
    for (uint32_t y = row * height / small->height; y < (row + 1) * height / small->height; y++) {
        for (uint32_t x = column * width / small->width; x < (column + 1) * width / small->width; x++) {
            pixel pixel = picture->pixels[(size_t)y * width + x];
            for (int i = 0; i < 3; i++) {
                uint32_t backing = small->backing_rgb >> (16 - 8 * i) & UINT8_MAX;
                sums[i] +=
                    (uint32_t)pixel.rgb[i] * pixel.alpha + backing * (uint32_t)(UINT8_MAX - pixel.alpha);
            }
            count += UINT8_MAX;
        }
    }
    for (int i = 0; i < 3; i++) {
        buffer_append(&small->pixels, &(uint8_t){(uint8_t)(count ? sums[i] / count : 0)}, 1);
    }
}

static void shrink(const picture *picture, brand_logo *small) {
    float width = (float)picture->header.width, height = (float)picture->header.height;
    float scale = float_min(1, float_min(BRAND_LOGO_WIDTH / width, BRAND_LOGO_HEIGHT / height));
    small->width = (uint32_t)float_max(roundf(scale * width), 1);
    small->height = (uint32_t)float_max(roundf(scale * height), 1);
    for (uint32_t row = 0; row < small->height; row++) {
        for (uint32_t column = 0; column < small->width; column++) {
            add_small_pixel(picture, small, column, row);
        }
    }
}

static bool encode(picture *picture, logo *logo, reason *why) {
    buffer bytes = {0};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(picture->header);
    void *room = memory_new(size, 1);
    if (png_image_write_to_memory(&picture->header, room, &size, false, picture->pixels, 0, NULL)) {
        buffer_append(&bytes, room, size);
        logo->png = blob_create(&bytes);
    }
    free(room);
    return logo->png || refuse(why, "cannot write the logo: %s", picture->header.message);
}

bool logo_read(const buffer *file, logo *logo, reason *why) {
    picture picture = {.header.version = PNG_IMAGE_VERSION};
    bool is_read = decode(file, &picture, why) &&
                   (choose_backing(&picture, &logo->small.backing_rgb) ||
                    refuse(why, "this picture is empty: all of it is see-through")) &&
                   encode(&picture, logo, why);
    if (is_read) {
        shrink(&picture, &logo->small);
    }
    free(picture.pixels);
    return is_read;
}

void logo_free(logo *freed) {
    blob_release(freed->png);
    buffer_free(&freed->small.pixels);
    *freed = (logo){0};
}
