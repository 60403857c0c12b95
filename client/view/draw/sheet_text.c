/* Text is laid out one line at a time, left to right, with no shaping. Measuring and drawing share the one
 * function that finds where a line ends, so they cannot disagree. */
#include <string.h>

#include "client/view/draw/draw_data.h"
#include "common/base/text.h"

enum { REPLACEMENT_CHARACTER = 0xFFFD, ELLIPSIS = 0x2026 };

#define OUTLINE_TEXELS 4.0f
#define ROUNDING 1.0001f /* so that text fits the width that it was measured to have */

typedef struct {
    const char *start, *end;
    const char *next; /* where the following line starts, or NULL */
    float width;
    bool is_cut;
} text_line;

/* Moves past one character. A byte that is not UTF-8 counts as one. */
static uint32_t take_character(const char **text) {
    uint32_t code_point = 0;
    size_t size = text_decode(*text, strnlen(*text, 4), &code_point);
    *text += size > 0 ? size : 1;
    return size > 0 ? code_point : REPLACEMENT_CHARACTER;
}

/* As much as fits, up to a newline. */
static text_line fill_line(font *font, const char *start, float size, float limit) {
    text_line line = {.start = start, .end = start};
    while (*line.end != '\0' && *line.end != '\n') {
        const char *after = line.end;
        float width = line.width + size * font_glyph(font, take_character(&after)).advance;
        if (width > limit * ROUNDING && line.end > start) {
            line.is_cut = true;
            break;
        }
        line.end = after;
        line.width = width;
    }
    return line;
}

static text_line wrapped(font *font, text_line line, float size) {
    const char *space = line.end;
    while (space > line.start && *space != ' ') {
        space--;
    }
    text_line shorter = {.start = line.start, .end = line.start};
    for (const char *end = space > line.start ? space : line.end; shorter.end < end;) {
        shorter.width += size * font_glyph(font, take_character(&shorter.end)).advance;
    }
    const char *next = shorter.end + strspn(shorter.end, " ");
    shorter.next = *next != '\0' ? next : NULL;
    return shorter;
}

static text_line next_line(font *font, const char *start, const text_style *style) {
    float limit = style->wrap_width > 0 ? style->wrap_width : style->max_width;
    text_line line = fill_line(font, start, style->size, limit > 0 ? limit : INFINITY);
    if (line.is_cut && style->wrap_width > 0) {
        return wrapped(font, line, style->size);
    }
    if (line.is_cut) {
        float ellipsis = style->size * font_glyph(font, ELLIPSIS).advance;
        line = fill_line(font, start, style->size, limit - ellipsis);
        line.width += ellipsis;
    }
    const char *newline = strchr(line.end, '\n');
    line.next = newline ? newline + 1 : NULL;
    return line;
}

/* Returns how far the pen moves. */
static float draw_glyph(const sheet *ems, float pen, uint32_t code_point, color color, float outset) {
    glyph glyph = font_glyph(draw_list_font(ems->list), code_point);
    if (glyph.box.width > 0) {
        draw_list_add_quad(ems->list, ems->group,
                           (draw_quad){
                               .kind = QUAD_GLYPH,
                               .origin = sheet_point(ems, (vec2){pen + glyph.box.x, glyph.box.y}),
                               .across = vec3_scale(ems->across, glyph.box.width),
                               .down = vec3_scale(ems->down, glyph.box.height),
                               .source = glyph.texels,
                               .outset = outset,
                               .color = color,
                           });
    }
    return glyph.advance;
}

static void draw_glyphs(const sheet *ems, const text_line *line, color color, float outset) {
    float pen = 0;
    for (const char *at = line->start; at < line->end;) {
        pen += draw_glyph(ems, pen, take_character(&at), color, outset);
    }
    if (line->is_cut) {
        draw_glyph(ems, pen, ELLIPSIS, color, outset);
    }
}

static float share_before(text_align align) {
    return (float)align / ALIGN_RIGHT;
}

/* With no sheet, it only measures. */
static vec2 lay_out(font *font, const sheet *page, vec2 at, const char *text, const text_style *style) {
    vec2 size = {0};
    while (text) {
        text_line line = next_line(font, text, style);
        if (page) {
            vec2 pen = {at.x - line.width * share_before(style->align),
                        at.y + size.y + style->size * (TEXT_LINE_HEIGHT + FONT_CAPITAL_HEIGHT) / 2};
            sheet ems = sheet_within(page, pen, style->size);
            draw_glyphs(&ems, &line, style->outline, OUTLINE_TEXELS);
            draw_glyphs(&ems, &line, color_or_white(style->color), 0);
        }
        size = (vec2){float_max(size.x, line.width), size.y + style->size * TEXT_LINE_HEIGHT};
        text = line.next;
    }
    return size;
}

vec2 draw_text(const sheet *sheet, vec2 at, const char *text, text_style style) {
    return lay_out(draw_list_font(sheet->list), sheet, at, text, &style);
}

vec2 text_measure(draw_list *list, const char *text, text_style style) {
    return lay_out(draw_list_font(list), NULL, (vec2){0}, text, &style);
}

void draw_label(const sheet *sheet, rect area, const char *text, text_style style) {
    style.max_width = area.width;
    float height = text_measure(sheet->list, text, style).y;
    draw_text(sheet,
              (vec2){area.x + area.width * share_before(style.align), area.y + (area.height - height) / 2},
              text, style);
}
