#include "client/view/draw/font.h"

#include <stb/stb_truetype.h>
#include <string.h>

#include "client/view/draw/distance_field.h"
#include "client/view/draw/font_files.h"
#include "common/base/memory.h"

enum { SLOT_COUNT = 2048, MOST_GLYPHS = SLOT_COUNT / 2, GAP_TEXELS = 1 };

typedef struct {
    bool is_taken;
    uint64_t key; /* a code point, or the hash of an outline */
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

static void give_texels(atlas *atlas, glyph *glyph, const distance_field *field) {
    if (field->texels) {
        glyph->texels = shelve(atlas, field->texels, field->width, field->height);
        glyph->box = (rect){(float)field->left / FONT_EM_TEXELS, (float)field->top / FONT_EM_TEXELS,
                            glyph->texels.width / FONT_EM_TEXELS, glyph->texels.height / FONT_EM_TEXELS};
    }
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
    distance_field field = {0};
    field.texels = stbtt_GetGlyphSDF(face, scale, index, FONT_SPREAD_TEXELS, FONT_ON_OUTLINE,
                                     (float)FONT_ON_OUTLINE / FONT_SPREAD_TEXELS, &field.width, &field.height,
                                     &field.left, &field.top);
    give_texels(&font->atlas, &glyph, &field);
    stbtt_FreeSDF(field.texels, NULL);
    return glyph;
}

/* The one that has the key, or else where it would go. */
static slot *slot_for(atlas *atlas, uint64_t key) {
    uint64_t index = hash_mix(key) % SLOT_COUNT;
    while (atlas->slots[index].is_taken && atlas->slots[index].key != key) {
        index = (index + 1) % SLOT_COUNT;
    }
    return &atlas->slots[index];
}

static glyph keep(atlas *atlas, uint64_t key, glyph glyph) {
    if (!atlas->is_full) {
        *slot_for(atlas, key) = (slot){.is_taken = true, .key = key, .glyph = glyph};
        atlas->revision = hash_mix(atlas->revision + key);
        atlas->is_full = ++atlas->glyph_count == MOST_GLYPHS;
    }
    return glyph;
}

glyph font_glyph(font *font, uint32_t code_point) {
    const slot *slot = slot_for(&font->atlas, code_point);
    return slot->is_taken ? slot->glyph : keep(&font->atlas, code_point, make_glyph(font, code_point));
}

bool font_has(const font *font, uint32_t code_point) {
    return stbtt_FindGlyphIndex(face_with(font, code_point), (int)code_point) != 0;
}

glyph font_shaped_glyph(font *font, const shaped_glyph *shaped) {
    const slot *slot = slot_for(&font->atlas, shaped->hash);
    if (slot->is_taken || font->atlas.is_full) {
        return slot->glyph;
    }
    glyph glyph = {0};
    distance_field field = distance_field_of(shaped);
    give_texels(&font->atlas, &glyph, &field);
    free(field.texels);
    return keep(&font->atlas, shaped->hash, glyph);
}

void font_make_room(font *font) {
    if (font->atlas.is_full) {
        memset(&font->atlas, 0, sizeof font->atlas);
    }
}

font_atlas font_atlas_of(const font *font) {
    return (font_atlas){font->atlas.texels, font->atlas.shelf_bottom, font->atlas.revision};
}
