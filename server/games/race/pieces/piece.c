#include "server/games/race/pieces/piece.h"

#include "common/math/trig.h"

#include "server/games/race/road/rules.h"
#include "server/geometry/shapes.h"

#define STEP 0.03f /* of the pen; every fourth is kept */

enum { STEPS_PER_POINT = 4 };

typedef struct {
    piece piece;
    vec3 position;
    float angle;
    int steps;
} pen;

static void mark(pen *pen) {
    if (pen->steps++ % STEPS_PER_POINT == 0 && pen->piece.count < PIECE_MAX_POINTS) {
        pen->piece.line[pen->piece.count++].point =
            (track_point){.position = pen->position, .width = RULE_FULL_WIDTH};
    }
}

static pen pen_start(float angle) {
    pen pen = {.angle = angle};
    mark(&pen);
    return pen;
}

static void draw(pen *pen, float length, float turn) {
    int steps = int_max((int)lrintf(length / STEP), 1);
    for (int i = 0; i < steps; i++) {
        float angle = pen->angle + turn * ((float)i + 0.5f) / (float)steps;
        vec2 along = trig_direction(angle);
        pen->position = vec3_add_scaled(pen->position, STEP, (vec3){along.x, 0.0f, along.y});
        mark(pen);
    }
    pen->angle += turn;
}

static void draw_arc(pen *pen, float radius, float turn) {
    draw(pen, radius * fabsf(turn), turn);
}

/* `rise` is spread evenly, and `crest` is a smooth hill on top of it. */
static piece finish(pen *pen, float rise, float crest) {
    piece *piece = &pen->piece;
    vec3 middle = vec3_scale(piece->line[piece->count - 1].point.position, 0.5f);
    for (uint32_t i = 0; i < piece->count; i++) {
        float share = (float)i / (float)(piece->count - 1);
        vec3 *position = &piece->line[i].point.position;
        *position = vec3_raised(vec3_sub(*position, middle),
                                rise * (share - 0.5f) + crest * trig_direction(PI * share).y);
    }
    piece->length = (float)(piece->count - 1) * STEP * STEPS_PER_POINT;
    return *piece;
}

static piece draw_bend(float radius, float turn, float legs) {
    pen pen = pen_start(turn / 2);
    draw(&pen, legs, 0.0f);
    draw_arc(&pen, radius, -turn);
    draw(&pen, legs, 0.0f);
    return finish(&pen, 0.0f, 0.0f);
}

/* Bends to the left and right by turns, swinging `swing` either side of straight ahead. */
static piece draw_weave(float radius, float swing, int bends) {
    pen pen = pen_start(swing / 2);
    for (int i = 0; i < bends; i++) {
        float last_angle = i % 2 ? swing : -swing;
        draw_arc(&pen, radius, (i + 1 < bends ? last_angle : last_angle / 2) - pen.angle);
    }
    return finish(&pen, 0.0f, 0.0f);
}

static piece draw_spiral(float radius, float rise) {
    const float most_rise_in_a_turn = 0.33f * 2 * PI * radius;
    float turns = fabsf(rise) > most_rise_in_a_turn ? 2.0f : 1.0f;
    pen pen = pen_start(0.0f);
    draw(&pen, 0.15f, 0.0f);
    draw_arc(&pen, radius, turns * 2 * PI);
    draw(&pen, 0.15f, 0.0f);
    return finish(&pen, rise, 0.0f);
}

static piece draw_flyover(float length, float turn) {
    pen pen = pen_start(turn / 2);
    draw(&pen, length, -turn);
    return finish(&pen, 0.0f, 0.07f * length);
}

piece piece_straight(float length) {
    const float spacing = STEP * STEPS_PER_POINT;
    int spans = int_clamp((int)lrintf(length / STEP) / STEPS_PER_POINT, 1, PIECE_MAX_POINTS - 1);
    piece straight = {.count = (uint32_t)spans + 1, .length = (float)spans * spacing};
    for (uint32_t i = 0; i < straight.count; i++) {
        straight.line[i].point =
            (track_point){.position.x = (float)i * spacing - straight.length / 2, .width = RULE_FULL_WIDTH};
    }
    return straight;
}

piece piece_grid(void) {
    piece straight = piece_straight(GRID_LENGTH + 0.2f);
    for (uint32_t i = 0; i < straight.count; i++) {
        straight.line[i].on_grid = true;
    }
    return straight;
}

piece piece_draw(piece_kind kind, float rise, rng *rng) {
    float size = rng_between(rng, 0.0f, 1.0f);
    float sharpness = rng_between(rng, 0.0f, 1.0f);
    switch (kind) {
    case PIECE_SWEEPER:
        return draw_bend(float_lerp(0.5f, 1.3f, size), float_lerp(60, 130, sharpness) * DEGREE, 0.0f);
    case PIECE_CHICANE:
        return draw_weave(float_lerp(0.36f, 0.46f, size), float_lerp(70, 95, sharpness) * DEGREE, 2);
    case PIECE_ESSES:
        return draw_weave(float_lerp(0.5f, 0.7f, size), float_lerp(55, 75, sharpness) * DEGREE, 3);
    case PIECE_HAIRPIN:
        return draw_bend(float_lerp(0.33f, 0.45f, sharpness), 170 * DEGREE, float_lerp(0.1f, 0.7f, size));
    case PIECE_FLYOVER:
        return draw_flyover(float_lerp(0.6f, 1.1f, size), float_lerp(0, 60, sharpness) * DEGREE);
    case PIECE_SPIRAL:
        return draw_spiral(float_lerp(0.38f, 0.55f, size), rise);
    default:
        return piece_straight(float_lerp(0.5f, 0.9f, size));
    }
}

void piece_place(piece *piece, vec3 at, vec2 direction, bool mirrored) {
    for (uint32_t i = 0; i < piece->count; i++) {
        vec3 *position = &piece->line[i].point.position;
        vec2 turned = vec2_turned((vec2){position->x, mirrored ? -position->z : position->z}, direction);
        *position = vec3_add(at, (vec3){turned.x, position->y, turned.y});
    }
}

road_pose piece_pose(const piece *piece, uint32_t index) {
    uint32_t from = index + 1 < piece->count ? index : index - 1;
    road_pose at = pose_along(piece->line[from].point.position, piece->line[from + 1].point.position);
    at.position = piece->line[index].point.position;
    return at;
}
