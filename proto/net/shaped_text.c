#include "proto/net/shaped_text.h"

#include "common/base/hash.h"
#include "common/base/memory.h"

enum { STEP_BITS = 4, LEAST_POINT_BITS = 1 + 2 * (1 + STEP_BITS) };

void shaped_text_free(shaped_text *shaped) {
    for (uint32_t i = 0; shaped && i < shaped->glyph_count; i++) {
        free(shaped->glyphs[i].points);
    }
    free(shaped);
}

/* As its difference from the last. */
static void wire_coordinate(wire *wire, int32_t *value, int32_t last, int32_t limit) {
    int32_t step = *value - last;
    wire_signed(wire, &step, STEP_BITS);
    if (wire_require(wire, step >= -limit - last && step <= limit - last) && wire->reading) {
        *value = last + step;
    }
}

static void wire_glyph(wire *wire, shaped_glyph *glyph) {
    wire_coordinate(wire, &glyph->x, 0, SHAPED_MAX_WIDTH);
    wire_coordinate(wire, &glyph->y, 0, SHAPED_MAX_WIDTH);
    wire_count(wire, &glyph->reach, SHAPED_MAX_WIDTH);
    wire_count(wire, &glyph->point_count, SHAPED_MAX_POINTS);
    if (!wire_require(wire, wire_has_bits(wire, (uint64_t)glyph->point_count * LEAST_POINT_BITS))) {
        return;
    }
    if (wire->reading) {
        glyph->points = memory_new(glyph->point_count, sizeof *glyph->points);
    }
    outline_point last = {0};
    for (uint32_t i = 0; i < glyph->point_count; last = glyph->points[i++]) {
        wire_bool(wire, &glyph->points[i].starts_contour);
        wire_coordinate(wire, &glyph->points[i].x, last.x, SHAPED_MAX_X);
        wire_coordinate(wire, &glyph->points[i].y, last.y, SHAPED_MAX_Y);
    }
}

static bool wire_shaped_text(wire *wire, shaped_text *shaped) {
    wire_text(wire, shaped->text, SHAPED_TEXT_SIZE);
    wire_bool(wire, &shaped->is_shaped);
    wire_bool(wire, &shaped->is_right_to_left);
    wire_count(wire, &shaped->width, SHAPED_MAX_WIDTH);
    wire_count(wire, &shaped->glyph_count, SHAPED_MAX_GLYPHS);
    for (uint32_t i = 0; i < shaped->glyph_count; i++) {
        wire_glyph(wire, &shaped->glyphs[i]);
    }
    return wire_finish(wire);
}

void shaped_text_encode(const shaped_text *shaped, buffer *bytes) {
    wire writer = wire_appender(bytes);
    /* A writer changes nothing, so dropping the const is safe. */
    wire_shaped_text(&writer, (void *)shaped);
}

static uint64_t hash_of(const shaped_glyph *glyph) {
    uint64_t hash = 0;
    for (const outline_point *point = glyph->points; point < glyph->points + glyph->point_count; point++) {
        const int32_t fields[] = {point->x, point->y, point->starts_contour};
        hash = hash_mix(hash + hash_bytes(fields, sizeof fields));
    }
    return hash | UINT64_C(1) << 63;
}

shaped_text *shaped_text_decode(const buffer *bytes) {
    shaped_text *shaped = memory_new(1, sizeof *shaped);
    wire reader = wire_reader(bytes->data, bytes->size);
    if (!wire_shaped_text(&reader, shaped)) {
        shaped_text_free(shaped);
        return NULL;
    }
    for (uint32_t i = 0; i < shaped->glyph_count; i++) {
        shaped->glyphs[i].hash = hash_of(&shaped->glyphs[i]);
    }
    return shaped;
}
