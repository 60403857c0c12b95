/* stb_truetype makes these only from a font's own bytes. Each edge lowers the distance of the texels near it,
 * and notes where it crosses each row; the sum of the crossings along a row then says what is inside. */
#include "client/view/draw/distance_field.h"

#include "client/view/draw/font.h"
#include "common/base/memory.h"

typedef struct {
    float distance;
    int crossings; /* upward less downward, since the texel to its left */
} sample;

static vec2 in_texels(outline_point point) {
    return vec2_scale((vec2){(float)point.x, (float)-point.y}, (float)FONT_EM_TEXELS / SHAPED_EM);
}

static distance_field bounds_of(const shaped_glyph *glyph) {
    vec2 low = in_texels(glyph->points[0]), high = low;
    for (uint32_t i = 1; i < glyph->point_count; i++) {
        vec2 point = in_texels(glyph->points[i]);
        low = (vec2){float_min(low.x, point.x), float_min(low.y, point.y)};
        high = (vec2){float_max(high.x, point.x), float_max(high.y, point.y)};
    }
    int left = (int)floorf(low.x) - FONT_SPREAD_TEXELS, top = (int)floorf(low.y) - FONT_SPREAD_TEXELS;
    return (distance_field){.left = left,
                            .top = top,
                            .width = (int)ceilf(high.x) + FONT_SPREAD_TEXELS - left,
                            .height = (int)ceilf(high.y) + FONT_SPREAD_TEXELS - top};
}

static float distance_to_edge(vec2 point, vec2 from, vec2 to) {
    vec2 along = vec2_sub(to, from);
    float share = vec2_dot(vec2_sub(point, from), along) / float_max(vec2_dot(along, along), 1e-6f);
    return vec2_distance(point, vec2_add_scaled(from, float_clamp(share, 0, 1), along));
}

/* The ends are measured from the middle of the first texel. */
static void add_edge(const distance_field *field, sample *samples, vec2 from, vec2 to) {
    int left = int_max((int)float_min(from.x, to.x) - FONT_SPREAD_TEXELS, 0);
    int right = int_min((int)float_max(from.x, to.x) + FONT_SPREAD_TEXELS, field->width - 1);
    int top = int_max((int)float_min(from.y, to.y) - FONT_SPREAD_TEXELS, 0);
    int bottom = int_min((int)float_max(from.y, to.y) + FONT_SPREAD_TEXELS, field->height - 1);
    for (int row = top; row <= bottom; row++) {
        sample *line = samples + (ptrdiff_t)row * field->width;
        float y = (float)row;
        for (int x = left; x <= right; x++) {
            line[x].distance = float_min(line[x].distance, distance_to_edge((vec2){(float)x, y}, from, to));
        }
        if ((from.y <= y) != (to.y <= y)) {
            float x = from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
            line[(int)ceilf(x)].crossings += from.y <= y ? -1 : 1;
        }
    }
}

static void add_contours(const distance_field *field, sample *samples, const shaped_glyph *glyph) {
    const vec2 origin = {(float)field->left + 0.5f, (float)field->top + 0.5f};
    for (uint32_t i = 0, first = 0; i < glyph->point_count; i++) {
        first = glyph->points[i].starts_contour ? i : first;
        bool closes = i + 1 == glyph->point_count || glyph->points[i + 1].starts_contour;
        add_edge(field, samples, vec2_sub(in_texels(glyph->points[i]), origin),
                 vec2_sub(in_texels(glyph->points[closes ? first : i + 1]), origin));
    }
}

distance_field distance_field_of(const shaped_glyph *glyph) {
    if (glyph->point_count == 0) {
        return (distance_field){0};
    }
    distance_field field = bounds_of(glyph);
    size_t count = (size_t)field.width * (size_t)field.height;
    sample *samples = memory_new(count, sizeof *samples);
    for (size_t i = 0; i < count; i++) {
        samples[i].distance = FONT_SPREAD_TEXELS;
    }
    add_contours(&field, samples, glyph);
    field.texels = memory_new(count, 1);
    int winding = 0; /* closed contours bring it back to 0 by the end of each row */
    for (size_t i = 0; i < count; i++) {
        winding += samples[i].crossings;
        float inward = (winding != 0 ? samples[i].distance : -samples[i].distance) / FONT_SPREAD_TEXELS;
        field.texels[i] = (uint8_t)float_clamp(FONT_ON_OUTLINE * (1 + inward), 0, UINT8_MAX);
    }
    free(samples);
    return field;
}
