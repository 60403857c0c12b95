#include "server/text/outline.h"

#include "common/base/memory.h"

#define TOLERANCE 1.0f /* of SHAPED_EM */

/* HarfBuzz 7 renamed it. */
#if !HB_VERSION_ATLEAST(7, 0, 0)
#define hb_font_draw_glyph hb_font_get_glyph_shape
#endif

#define UNUSED __attribute__((unused))

static void add_point(shaped_glyph *glyph, vec2 point, bool starts_contour) {
    if (glyph->point_count < SHAPED_MAX_POINTS) {
        glyph->points = memory_grow(glyph->points, glyph->point_count, sizeof *glyph->points);
        glyph->points[glyph->point_count++] = (outline_point){
            (int32_t)lroundf(float_clamp(point.x, -SHAPED_MAX_X, SHAPED_MAX_X)),
            (int32_t)lroundf(float_clamp(point.y, -SHAPED_MAX_Y, SHAPED_MAX_Y)), starts_contour};
    }
}

static void move_to(UNUSED hb_draw_funcs_t *funcs, void *glyph, UNUSED hb_draw_state_t *pen, float x, float y,
                    UNUSED void *context) {
    add_point(glyph, (vec2){x, y}, true);
}

static void line_to(UNUSED hb_draw_funcs_t *funcs, void *glyph, UNUSED hb_draw_state_t *pen, float x, float y,
                    UNUSED void *context) {
    add_point(glyph, (vec2){x, y}, false);
}

static vec2 between(vec2 from, vec2 to, float share) {
    return vec2_add_scaled(from, share, vec2_sub(to, from));
}

/* In n equal steps, a cubic strays by at most 3/4 of its largest second difference over n squared (Wang's
 * formula). HarfBuzz turns quadratics into these. */
static void cubic_to(UNUSED hb_draw_funcs_t *funcs, void *glyph, hb_draw_state_t *pen, float x1, float y1,
                     float x2, float y2, float x3, float y3, UNUSED void *context) {
    const vec2 a = {pen->current_x, pen->current_y}, b = {x1, y1}, c = {x2, y2}, d = {x3, y3};
    float bend = 2 * float_max(vec2_distance(between(a, c, 0.5f), b), vec2_distance(between(b, d, 0.5f), c));
    int steps = int_max((int)ceilf(sqrtf(0.75f * bend / TOLERANCE)), 1);
    for (int step = 1; step <= steps; step++) {
        float t = (float)step / (float)steps;
        vec2 middle = between(b, c, t);
        add_point(glyph,
                  between(between(between(a, b, t), middle, t), between(middle, between(c, d, t), t), t),
                  false);
    }
}

void outline_trace(hb_font_t *font, hb_codepoint_t index, shaped_glyph *glyph) {
    hb_draw_funcs_t *funcs = hb_draw_funcs_create();
    hb_draw_funcs_set_move_to_func(funcs, move_to, NULL, NULL);
    hb_draw_funcs_set_line_to_func(funcs, line_to, NULL, NULL);
    hb_draw_funcs_set_cubic_to_func(funcs, cubic_to, NULL, NULL);
    hb_font_draw_glyph(font, index, funcs, glyph);
    hb_draw_funcs_destroy(funcs);
}
