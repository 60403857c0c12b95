/* Text is laid out one line at a time, left to right, in pieces: single characters, and phrases that the
 * server has shaped. Measuring and drawing share the one function that finds where a line ends, so they
 * cannot disagree. */
#include <string.h>

#include "client/view/draw/draw_data.h"
#include "client/view/draw/phrases.h"
#include "common/base/text.h"

enum { REPLACEMENT_CHARACTER = 0xFFFD, ELLIPSIS = 0x2026 };

#define OUTLINE_TEXELS 4.0f
#define ROUNDING 1.0001f          /* so that text fits the width that it was measured to have */
#define AWAITED_EMS_PER_BYTE 0.3f /* the space that is left for a phrase that is on its way */

typedef struct {
    const char *end;
    float advance;        /* in ems */
    const phrase *phrase; /* or NULL, for a glyph */
    glyph glyph;
} text_piece;

typedef struct {
    const char *start, *end;
    const char *next; /* where the following line starts, or NULL */
    float width;
    const char *space; /* the last at which it could break, or NULL */
    float width_to_space;
    bool is_cut;
    const shaped_text *cut_phrase; /* that follows `end`, and is drawn as far as `cut_reach`; or NULL */
    uint32_t cut_reach;
} text_line;

static float in_ems(uint32_t length) {
    return (float)length / SHAPED_EM;
}

/* A byte that is not UTF-8 counts as a character. */
static text_piece piece_at(draw_list *list, const char *text) {
    font *font = draw_list_font(list);
    const phrase *phrase = phrases_find(draw_list_phrases(list), font, text);
    if (phrase) {
        size_t size = strlen(phrase->text);
        float advance = phrase->shape ? in_ems(phrase->shape->width) : AWAITED_EMS_PER_BYTE * (float)size;
        return (text_piece){.end = text + size, .advance = advance, .phrase = phrase};
    }
    uint32_t code_point = 0;
    size_t size = text_decode_next(text, &code_point);
    glyph glyph = font_glyph(font, size > 0 ? code_point : REPLACEMENT_CHARACTER);
    return (text_piece){.end = text + (size > 0 ? size : 1), .advance = glyph.advance, .glyph = glyph};
}

/* As many whole pieces as fit, up to a newline; and at least one, unless that is a phrase which may be cut.
 */
static text_line fill_line(draw_list *list, const char *start, const text_style *style, float limit) {
    text_line line = {.start = start, .end = start};
    while (*line.end != '\0' && *line.end != '\n') {
        if (*line.end == ' ' && line.end > start) {
            line.space = line.end;
            line.width_to_space = line.width;
        }
        text_piece piece = piece_at(list, line.end);
        float width = line.width + style->size * piece.advance;
        if (width > limit * ROUNDING && (line.end > start || (piece.phrase && style->wrap_width <= 0))) {
            line.is_cut = true;
            line.cut_phrase = piece.phrase ? piece.phrase->shape : NULL;
            break;
        }
        line.end = piece.end;
        line.width = width;
    }
    return line;
}

static text_line wrapped(text_line line) {
    const char *end = line.space ? line.space : line.end;
    const char *next = end + strspn(end, " ");
    return (text_line){.start = line.start,
                       .end = end,
                       .next = *next != '\0' ? next : NULL,
                       .width = line.space ? line.width_to_space : line.width};
}

static text_line cut_line(draw_list *list, const char *start, const text_style *style, float limit) {
    float ellipsis = style->size * font_glyph(draw_list_font(list), ELLIPSIS).advance;
    text_line line = fill_line(list, start, style, limit - ellipsis);
    for (uint32_t i = 0; line.cut_phrase && i < line.cut_phrase->glyph_count; i++) {
        uint32_t reach = line.cut_phrase->glyphs[i].reach;
        if (reach > line.cut_reach && line.width + style->size * in_ems(reach) <= limit - ellipsis) {
            line.cut_reach = reach;
        }
    }
    line.width += style->size * in_ems(line.cut_reach) + ellipsis;
    return line;
}

static text_line next_line(draw_list *list, const char *start, const text_style *style) {
    float limit = style->wrap_width > 0 ? style->wrap_width : style->max_width;
    text_line line = fill_line(list, start, style, limit > 0 ? limit : INFINITY);
    if (line.is_cut && style->wrap_width > 0) {
        return wrapped(line);
    }
    if (line.is_cut) {
        line = cut_line(list, start, style, limit);
    }
    const char *newline = strchr(line.end, '\n');
    line.next = newline ? newline + 1 : NULL;
    return line;
}

typedef struct {
    const sheet *ems;
    color color;
    float outset;
    float x;
} text_pen;

static void draw_glyph(const text_pen *pen, glyph glyph, vec2 offset) {
    const sheet *ems = pen->ems;
    if (glyph.box.width > 0) {
        draw_list_add_quad(
            ems->list, ems->group,
            (draw_quad){
                .kind = QUAD_GLYPH,
                .origin = sheet_point(ems, (vec2){pen->x + offset.x + glyph.box.x, offset.y + glyph.box.y}),
                .across = vec3_scale(ems->across, glyph.box.width),
                .down = vec3_scale(ems->down, glyph.box.height),
                .source = glyph.texels,
                .outset = pen->outset,
                .color = pen->color,
            });
    }
}

/* The part that is read first, as far as `reach`. */
static void draw_phrase(const text_pen *pen, const shaped_text *shape, uint32_t reach) {
    float left = shape->is_right_to_left ? in_ems(shape->width) - in_ems(reach) : 0;
    for (const shaped_glyph *each = shape->glyphs; each < shape->glyphs + shape->glyph_count; each++) {
        if (each->reach <= reach) {
            draw_glyph(pen, font_shaped_glyph(draw_list_font(pen->ems->list), each),
                       (vec2){(float)each->x / SHAPED_EM - left, (float)-each->y / SHAPED_EM});
        }
    }
}

/* The ellipsis stands where reading stops. */
static void draw_cut_end(text_pen pen, const text_line *line) {
    glyph ellipsis = font_glyph(draw_list_font(pen.ems->list), ELLIPSIS);
    bool is_at_left = line->cut_phrase && line->cut_phrase->is_right_to_left;
    draw_glyph(&pen, ellipsis, (vec2){is_at_left ? 0 : in_ems(line->cut_reach), 0});
    pen.x += is_at_left ? ellipsis.advance : 0;
    if (line->cut_phrase) {
        draw_phrase(&pen, line->cut_phrase, line->cut_reach);
    }
}

static void draw_glyphs(const sheet *ems, const text_line *line, color color, float outset) {
    text_pen pen = {.ems = ems, .color = color, .outset = outset};
    for (const char *at = line->start; at < line->end;) {
        text_piece piece = piece_at(ems->list, at);
        if (!piece.phrase) {
            draw_glyph(&pen, piece.glyph, (vec2){0});
        } else if (piece.phrase->shape) {
            draw_phrase(&pen, piece.phrase->shape, piece.phrase->shape->width);
        }
        pen.x += piece.advance;
        at = piece.end;
    }
    if (line->is_cut) {
        draw_cut_end(pen, line);
    }
}

static float share_before(text_align align) {
    return (float)align / ALIGN_RIGHT;
}

/* With no sheet, it only measures. */
static vec2 lay_out(draw_list *list, const sheet *page, vec2 at, const char *text, const text_style *style) {
    vec2 size = {0};
    while (text) {
        text_line line = next_line(list, text, style);
        if (page) {
            vec2 pen = {at.x - line.width * share_before(style->align),
                        at.y + size.y + style->size * (TEXT_LINE_HEIGHT + FONT_CAPITAL_HEIGHT) / 2};
            sheet ems = sheet_within(page, pen, style->size);
            if (style->outline.a > 0) {
                draw_glyphs(&ems, &line, style->outline, OUTLINE_TEXELS);
            }
            draw_glyphs(&ems, &line, color_or_white(style->color), 0);
        }
        size = (vec2){float_max(size.x, line.width), size.y + style->size * TEXT_LINE_HEIGHT};
        text = line.next;
    }
    return size;
}

vec2 draw_text(const sheet *sheet, vec2 at, const char *text, text_style style) {
    return lay_out(sheet->list, sheet, at, text, &style);
}

vec2 text_measure(draw_list *list, const char *text, text_style style) {
    return lay_out(list, NULL, (vec2){0}, text, &style);
}

void draw_label(const sheet *sheet, rect area, const char *text, text_style style) {
    style.max_width = area.width;
    float height = text_measure(sheet->list, text, style).y;
    draw_text(sheet,
              (vec2){area.x + area.width * share_before(style.align), area.y + (area.height - height) / 2},
              text, style);
}
