/* The text is cut into runs of one direction, script and font. FriBidi puts those in order from left to
 * right, and HarfBuzz shapes each. */
#include "server/text/shaper.h"

#include <fribidi/fribidi.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/text.h"
#include "server/text/fonts.h"
#include "server/text/outline.h"

struct shaper {
    fonts fonts;
};

typedef struct {
    int start, length;
    hb_font_t *font;
} text_run;

typedef struct {
    int length;
    uint32_t characters[SHAPED_TEXT_SIZE];
    FriBidiLevel levels[SHAPED_TEXT_SIZE];
    hb_script_t scripts[SHAPED_TEXT_SIZE];
    text_run runs[SHAPED_TEXT_SIZE];         /* that each character is in */
    FriBidiStrIndex order[SHAPED_TEXT_SIZE]; /* the characters from left to right */
    bool is_right_to_left;
} paragraph;

shaper *shaper_create(void) {
    return memory_new(1, sizeof(shaper));
}

void shaper_free(shaper *shaper) {
    fonts_free(&shaper->fonts);
    free(shaper);
}

static bool find_directions(paragraph *text) {
    FriBidiCharType types[SHAPED_TEXT_SIZE];
    FriBidiBracketType brackets[SHAPED_TEXT_SIZE];
    FriBidiParType direction = FRIBIDI_PAR_ON;
    fribidi_get_bidi_types(text->characters, text->length, types);
    fribidi_get_bracket_types(text->characters, text->length, types, brackets);
    for (int i = 0; i < text->length; i++) {
        text->order[i] = i;
    }
    bool is_found =
        fribidi_get_par_embedding_levels_ex(types, brackets, text->length, &direction, text->levels) &&
        fribidi_reorder_line(0, types, text->length, 0, direction, text->levels, NULL, text->order);
    text->is_right_to_left = direction == FRIBIDI_PAR_RTL;
    return is_found;
}

/* Spaces and marks go with the script before them. */
static void find_scripts(paragraph *text) {
    hb_script_t last = HB_SCRIPT_COMMON;
    for (int i = 0; i < text->length; i++) {
        hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), text->characters[i]);
        last = text->scripts[i] = script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED ? last : script;
    }
}

static void find_runs(paragraph *text, fonts *fonts) {
    for (int start = 0; start < text->length;) {
        text_run run = {.start = start};
        while (start + run.length < text->length && text->levels[start + run.length] == text->levels[start] &&
               text->scripts[start + run.length] == text->scripts[start]) {
            run.length++;
        }
        run.font = fonts_choose(fonts, &text->characters[start], &run.length);
        while (start < run.start + run.length) {
            text->runs[start++] = run;
        }
    }
}

static uint32_t advanced(uint32_t pen, hb_position_t advance) {
    return (uint32_t)int_min((int)pen + int_max(advance, 0), SHAPED_MAX_WIDTH - SHAPED_MAX_X);
}

/* Until the whole width is known, the reach of text that is read from the right is measured from the left. */
static void add_cluster(shaped_text *shaped, hb_font_t *font, const hb_glyph_info_t *glyphs,
                        const hb_glyph_position_t *places, unsigned count) {
    uint32_t first = shaped->glyph_count, left = shaped->width;
    for (unsigned i = 0; i < count && shaped->glyph_count < SHAPED_MAX_GLYPHS; i++) {
        shaped_glyph *glyph = &shaped->glyphs[shaped->glyph_count++];
        glyph->x = (int32_t)shaped->width + places[i].x_offset;
        glyph->y = places[i].y_offset;
        outline_trace(font, glyphs[i].codepoint, glyph);
        shaped->width = advanced(shaped->width, places[i].x_advance);
    }
    for (uint32_t i = first; i < shaped->glyph_count; i++) {
        shaped->glyphs[i].reach = shaped->is_right_to_left ? left : shaped->width;
    }
}

static void add_run(shaped_text *shaped, const paragraph *text, text_run run) {
    hb_buffer_t *buffer = hb_buffer_create();
    hb_buffer_add_utf32(buffer, text->characters, text->length, (unsigned)run.start, run.length);
    hb_buffer_set_direction(buffer, text->levels[run.start] % 2 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, text->scripts[run.start]);
    hb_shape(run.font, buffer, NULL, 0);
    unsigned count = 0;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(buffer, NULL);
    for (unsigned start = 0, end = 0; start < count; start = end) {
        while (end < count && glyphs[end].cluster == glyphs[start].cluster) {
            end++;
        }
        add_cluster(shaped, run.font, &glyphs[start], &places[start], end - start);
    }
    hb_buffer_destroy(buffer);
}

static void shape(shaped_text *shaped, fonts *fonts) {
    paragraph text = {0};
    text.length = fribidi_charset_to_unicode(FRIBIDI_CHAR_SET_UTF8, shaped->text, (int)strlen(shaped->text),
                                             text.characters);
    shaped->is_shaped = fonts_are_installed(fonts) && find_directions(&text);
    if (!shaped->is_shaped) {
        return;
    }
    shaped->is_right_to_left = text.is_right_to_left;
    find_scripts(&text);
    find_runs(&text, fonts);
    for (int i = 0; i < text.length; i += text.runs[text.order[i]].length) {
        add_run(shaped, &text, text.runs[text.order[i]]);
    }
    for (uint32_t i = 0; shaped->is_right_to_left && i < shaped->glyph_count; i++) {
        shaped->glyphs[i].reach = shaped->width - shaped->glyphs[i].reach;
    }
}

static void work(job *job) {
    shaping_job *shaping = (shaping_job *)job;
    shaped_text *shaped = memory_new(1, sizeof *shaped);
    text_copy(shaped->text, sizeof shaped->text, shaping->text);
    shape(shaped, &shaping->shaper->fonts);
    buffer bytes = {0};
    shaped_text_encode(shaped, &bytes);
    shaping->shaped = blob_create(&bytes);
    shaped_text_free(shaped);
}

static void destroy(job *job) {
    blob_release(((shaping_job *)job)->shaped);
    free(job);
}

shaping_job *shaper_start(shaper *shaper, jobs *jobs, const char *text) {
    shaping_job *shaping = memory_new(1, sizeof *shaping);
    shaping->job = (job){.lane = LANE_SHAPING, .work = work, .destroy = destroy};
    shaping->shaper = shaper;
    text_copy(shaping->text, sizeof shaping->text, text);
    jobs_submit(jobs, &shaping->job);
    return shaping;
}
