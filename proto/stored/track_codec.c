/* Each number of a control point is a whole count of steps, and travels as its difference from a guess.
 * Control points are about evenly spaced along a smooth road, so a position is guessed to carry straight on
 * from the two before it; a width or a bank is guessed to stay as it was. */
#include "proto/stored/track_codec.h"

#include "common/base/memory.h"

enum {
    MAX_STEPS = 1 << 24, /* the largest count that a float holds exactly */
    FIELDS_PER_POINT = 5,
    POSITION_LOW_BITS = 5,
};

/* One of a point's numbers, followed along the track. */
typedef struct {
    float steps_per_unit;
    int low_bits;
    bool carries_on;
    int32_t last, last_change;
} series;

static void wire_next(wire *wire, series *series, float *value) {
    int32_t guess = series->last + (series->carries_on ? series->last_change : 0);
    int32_t miss = 0;
    if (!wire->reading) {
        float steps = floorf(*value * series->steps_per_unit + 0.5f);
        miss = wire_require(wire, fabsf(steps) <= MAX_STEPS) ? (int32_t)steps - guess : 0;
    }
    wire_signed(wire, &miss, series->low_bits);
    int64_t steps = (int64_t)guess + miss;
    if (!wire_require(wire, steps >= -MAX_STEPS && steps <= MAX_STEPS)) {
        return;
    }
    series->last_change = (int32_t)steps - series->last;
    series->last = (int32_t)steps;
    if (wire->reading) {
        *value = (float)steps / series->steps_per_unit;
    }
}

static void wire_points(wire *wire, track *track) {
    series x = {.steps_per_unit = TRACK_STEPS_PER_METRE, .low_bits = POSITION_LOW_BITS, .carries_on = true};
    series y = x;
    series z = x;
    series width = {.steps_per_unit = TRACK_STEPS_PER_UNIT};
    series bank = width;
    for (uint32_t i = 0; i < track->point_count; i++) {
        track_point *point = &track->points[i];
        wire_next(wire, &x, &point->position.x);
        wire_next(wire, &y, &point->position.y);
        wire_next(wire, &z, &point->position.z);
        wire_next(wire, &width, &point->width);
        wire_next(wire, &bank, &point->bank);
    }
}

void wire_track(wire *wire, track *value) {
    if (wire->reading) {
        *value = (track){0};
    }
    wire_count(wire, &value->point_count, TRACK_MAX_POINTS);
    wire_count(wire, &value->start_point, TRACK_MAX_POINTS);
    wire_count(wire, &value->gate_count, LAYOUT_MAX_MARKERS);
    for (uint32_t i = 0; i < value->gate_count && !wire->failed; i++) {
        wire_count(wire, &value->gates[i], TRACK_MAX_POINTS);
    }
    if (wire_require(wire, wire_has_bits(wire, (uint64_t)value->point_count * FIELDS_PER_POINT))) {
        if (wire->reading) {
            value->points = memory_new(value->point_count, sizeof *value->points);
        }
        wire_points(wire, value);
    }
    if (wire->reading && !wire_require(wire, !wire->failed && track_is_sound(value))) {
        track_free(value);
    }
}
