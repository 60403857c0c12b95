#include "client/view/draw/font.h"

#include <stb/stb_truetype.h>
#include <string.h>

#include "client/view/draw/font_files.h"
#include "common/base/memory.h"

enum { SLOT_COUNT = 2048, MOST_GLYPHS = SLOT_COUNT / 2, ON_OUTLINE = 128, GAP_TEXELS = 1 };

typedef struct {
    bool is_taken;
    uint32_t code_point;
    glyph glyph;
} slot;

/* Glyphs stand side by side on shelves, each as high as its tallest. */
typedef struct {
    slot slots[SLOT_COUNT];
    int glyph_count;
    int shelf_top, shelf_bottom, shelf_used;
    bool is_full;
    uint64_t revision;
    uint8_t texels[FONT_ATLAS_SIZE * FONT_ATLAS_SIZE];
} atlas;

struct font {
    stbtt_fontinfo faces[FONT_FILE_COUNT];
    atlas atlas;
};

font *font_create(void) {
    font *font = memory_new(1, sizeof *font);
    for (int i = 0; i < FONT_FILE_COUNT; i++) {
        stbtt_InitFont(&font->faces[i], font_files[i], 0);
    }
    return font;
}

void font_free(font *font) {
    free(font);
}

static const stbtt_fontinfo *face_with(const font *font, uint32_t code_point) {
    int i = 0;
    while (i < FONT_FILE_COUNT - 1 && stbtt_FindGlyphIndex(&font->faces[i], (int)code_point) == 0) {
        i++;
    }
    return &font->faces[i];
}

/* Where it went, or no size when there is no room. */
static rect shelve(atlas *atlas, const uint8_t *field, int width, int height) {
    if (atlas->shelf_used + width > FONT_ATLAS_SIZE) {
        atlas->shelf_top = atlas->shelf_bottom;
        atlas->shelf_used = 0;
    }
    int x = atlas->shelf_used;
    int y = atlas->shelf_top;
    if (y + height + GAP_TEXELS > FONT_ATLAS_SIZE) {
        atlas->is_full = true;
        return (rect){0};
    }
    for (int row = 0; row < height; row++) {
        memcpy(&atlas->texels[(y + row) * FONT_ATLAS_SIZE + x], &field[row * width], (size_t)width);
    }
    atlas->shelf_used += width + GAP_TEXELS;
    atlas->shelf_bottom = int_max(atlas->shelf_bottom, y + height + GAP_TEXELS);
    return (rect){(float)x, (float)y, (float)width, (float)height};
}

static glyph make_glyph(font *font, uint32_t code_point) {
    const stbtt_fontinfo *face = face_with(font, code_point);
    int index = stbtt_FindGlyphIndex(face, (int)code_point);
    float scale = stbtt_ScaleForMappingEmToPixels(face, FONT_EM_TEXELS);
    int advance = 0;
    stbtt_GetGlyphHMetrics(face, index, &advance, NULL);
    glyph glyph = {.advance = (float)advance * scale / FONT_EM_TEXELS};
    if (font->atlas.is_full) {
        return glyph;
    }
    int width = 0;
    int height = 0;
    int left = 0;
    int top = 0;
    uint8_t *field = stbtt_GetGlyphSDF(face, scale, index, FONT_SPREAD_TEXELS, ON_OUTLINE,
                                       (float)ON_OUTLINE / FONT_SPREAD_TEXELS, &width, &height, &left, &top);
    if (field) {
        glyph.texels = shelve(&font->atlas, field, width, height);
        glyph.box = (rect){(float)left / FONT_EM_TEXELS, (float)top / FONT_EM_TEXELS,
                           glyph.texels.width / FONT_EM_TEXELS, glyph.texels.height / FONT_EM_TEXELS};
        stbtt_FreeSDF(field, NULL);
    }
    return glyph;
}

glyph font_glyph(font *font, uint32_t code_point) {
    atlas *atlas = &font->atlas;
    uint64_t index = hash_mix(code_point) % SLOT_COUNT;
    for (; atlas->slots[index].is_taken; index = (index + 1) % SLOT_COUNT) {
        if (atlas->slots[index].code_point == code_point) {
            return atlas->slots[index].glyph;
        }
    }
    glyph glyph = make_glyph(font, code_point);
    if (!atlas->is_full) {
        atlas->slots[index] = (slot){.is_taken = true, .code_point = code_point, .glyph = glyph};
        atlas->revision = hash_mix(atlas->revision + code_point);
        atlas->is_full = ++atlas->glyph_count == MOST_GLYPHS;
    }
    return glyph;
}

void font_make_room(font *font) {
    if (font->atlas.is_full) {
        memset(&font->atlas, 0, sizeof font->atlas);
    }
}

font_atlas font_atlas_of(const font *font) {
    return (font_atlas){font->atlas.texels, font->atlas.shelf_bottom, font->atlas.revision};
}
