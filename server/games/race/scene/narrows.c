#include "server/games/race/scene/narrows.h"

#include <string.h>

#include "common/base/memory.h"
#include "server/games/race/road/rules.h"
#include "server/geometry/clearance/clearance.h"
#include "server/geometry/scan_noise.h"

#define STEP 0.05f
#define LONGEST 3.0f       /* each way */
#define FEELER 0.06f       /* from a side: the field is poor any nearer */
#define FIELD_ERROR 0.012f /* there */
#define FLARE 0.03f        /* a side that has drawn back this far has ended */

enum { MOST_NARROWS = 4096 };

/* What a road on the floor passes through. It climbs any step that it meets, so steps bound no gap. */
static const clearance_band ROAD_BAND = {
    .low = SCAN_SURFACE_NOISE, .high = RESTING_HEIGHT + RULE_HEADROOM + RULE_MARGIN, .max_step = 1.0f};

/* Whether both sides are there too, at most `slack` further apart than in the gap itself. */
static bool is_flanked(const narrow *narrow, const distance_field *field, vec3 point, float slack) {
    float feeler = float_min(FEELER, narrow->width / 2);
    vec3 across = vec3_scale((vec3){-narrow->axis.y, 0.0f, narrow->axis.x}, narrow->width / 2 - feeler);
    return float_max(field_distance(field, vec3_add(point, across)),
                     field_distance(field, vec3_sub(point, across))) < feeler + slack;
}

static float end_of(const narrow *narrow, const distance_field *field, float step) {
    float y = narrow->floor + ROAD_BAND.high - RULE_MARGIN;
    float along = 0.0f;
    while (fabsf(along) < LONGEST &&
           is_flanked(narrow, field, narrow_point(narrow, along + step, y), FLARE)) {
        along += step;
    }
    return along;
}

static narrow measure(const clearance_gap *gap, const height_map *ground, const distance_field *field) {
    vec2 a = vec2d_rounded(gap->a);
    vec2 b = vec2d_rounded(gap->b);
    narrow made = {.middle = vec2_scale(vec2_add(a, b), 0.5f),
                   .axis = vec2_unit((vec2){a.y - b.y, b.x - a.x}),
                   .width = (float)gap->width};
    for (int i = 0; i < 2; i++) {
        clearance_side_kind kind = gap->sides[i]->kind;
        made.wall_count += kind == CLEARANCE_WALL || kind == CLEARANCE_PILLAR || kind == CLEARANCE_FLOOR_EDGE;
    }
    made.floor = float_max(height_map_at(ground, made.middle), field->bounds.low.y);
    made.top = made.floor + ROAD_BAND.high;
    while (made.top < field->bounds.high.y &&
           is_flanked(&made, field, narrow_point(&made, 0.0f, made.top + STEP), FIELD_ERROR)) {
        made.top += STEP;
    }
    made.first = end_of(&made, field, -STEP);
    made.last = end_of(&made, field, STEP);
    return made;
}

narrows narrows_find(const scene *scene, const height_map *ground, const distance_field *field,
                     float widest) {
    narrows found = {0};
    clearance_map map;
    reason too_intricate;
    if (!clearance_map_of_scene(&map, scene, ROAD_BAND, &too_intricate)) {
        return found;
    }
    uint32_t end = 0;
    while (end < map.gap_count && map.gaps[end].width < (double)widest) {
        end++;
    }
    found.count = end < MOST_NARROWS ? end : MOST_NARROWS;
    found.items = memory_new(found.count, sizeof *found.items);
    found.descriptions = memory_new(found.count, sizeof *found.descriptions);
    for (uint32_t i = 0; i < found.count; i++) {
        const clearance_gap *gap = &map.gaps[end - found.count + i];
        found.items[i] = measure(gap, ground, field);
        clearance_describe_gap(gap, &found.descriptions[i]);
    }
    clearance_map_free(&map);
    return found;
}

void narrows_free(narrows *narrows) {
    free(narrows->items);
    free(narrows->descriptions);
    memset(narrows, 0, sizeof *narrows);
}

narrow narrow_scaled(narrow original, float factor) {
    original.middle = vec2_scale(original.middle, factor);
    original.width *= factor;
    original.first *= factor;
    original.last *= factor;
    original.floor *= factor;
    original.top *= factor;
    return original;
}
