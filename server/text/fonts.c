#include "server/text/fonts.h"

#include <glob.h>
#include <string.h>
#include <utf8proc.h>

#include "common/base/memory.h"
#include "proto/net/shaped_text.h"
#include "server/base/log.h"

#define NOTO "/usr/share/fonts/truetype/noto/"

/* Bold suits the game's own typeface, but many scripts have only a regular weight, and Tibetan only a serif.
 */
static const char *const PATTERNS[] = {
    NOTO "NotoSans-Bold.ttf",      "/usr/share/fonts/opentype/noto/NotoSansCJK-Bold.ttc",
    NOTO "NotoSans?*-Bold.ttf",    NOTO "NotoSerifTibetan-Bold.ttf",
    NOTO "NotoSans?*-Regular.ttf",
};

void fonts_free(fonts *fonts) {
    for (size_t i = 0; i < fonts->count; i++) {
        free(fonts->files[i].path);
        hb_font_destroy(fonts->files[i].font);
    }
    free(fonts->files);
}

static bool add_matches(fonts *fonts, const char *pattern) {
    glob_t found = {0};
    bool has_any = glob(pattern, 0, NULL, &found) == 0;
    for (size_t i = 0; has_any && i < found.gl_pathc; i++) {
        fonts->files = memory_grow(fonts->files, fonts->count, sizeof *fonts->files);
        fonts->files[fonts->count++] =
            (font_file){.path = memory_copy(found.gl_pathv[i], strlen(found.gl_pathv[i]) + 1, 1)};
    }
    globfree(&found);
    return has_any;
}

bool fonts_are_installed(fonts *fonts) {
    bool has_all = true;
    for (size_t i = 0; !fonts->has_looked && i < COUNT_OF(PATTERNS); i++) {
        has_all &= add_matches(fonts, PATTERNS[i]);
    }
    fonts->has_looked = true;
    if (!has_all) {
        log_line(
            LOG_WARNING,
            "names in some scripts cannot be drawn; install fonts-noto-core and fonts-noto-cjk, and restart");
    }
    return fonts->count > 0;
}

/* One that cannot be read has no characters. */
static hb_font_t *opened(font_file *file) {
    if (!file->font) {
        hb_blob_t *bytes = hb_blob_create_from_file(file->path);
        hb_face_t *face = hb_face_create(bytes, 0);
        file->font = hb_font_create(face);
        hb_font_set_scale(file->font, SHAPED_EM, SHAPED_EM);
        hb_face_destroy(face);
        hb_blob_destroy(bytes);
    }
    return file->font;
}

static bool can_set(hb_font_t *font, uint32_t character) {
    hb_codepoint_t glyph = 0;
    return utf8proc_get_property((int32_t)character)->ignorable ||
           hb_font_get_nominal_glyph(font, character, &glyph);
}

hb_font_t *fonts_choose(fonts *fonts, const uint32_t *characters, int *count) {
    font_file *best = fonts->files;
    int longest = 0;
    for (font_file *file = fonts->files; file < fonts->files + fonts->count && longest < *count; file++) {
        int length = 0;
        while (length < *count && can_set(opened(file), characters[length])) {
            length++;
        }
        if (length > longest) {
            best = file;
            longest = length;
        }
    }
    *count = int_max(longest, 1);
    return opened(best);
}
