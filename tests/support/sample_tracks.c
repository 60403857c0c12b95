/* Each track is a list of legs, walked like a turtle: so far ahead, while turning and climbing so much.
 * Control points are dropped at even distances, and their heights and banks are then smoothed. */
#include "tests/support/sample_tracks.h"

#include "common/base/memory.h"
#include "common/math/trig.h"

#define POINT_SPACING 0.06f
enum { GATES = 4, SMOOTHING_PASSES = 24 };

typedef struct {
    float length; /* on the floor plan */
    float turn;   /* in all, to the right */
    float rise;
    float bank;
} leg;

#define STRAIGHT(metres, ...) \
    { .length = (metres), __VA_ARGS__ }
#define RIGHT(radius, degrees, ...) \
    { .length = DEGREE * (radius) * (degrees), .turn = DEGREE * (degrees), __VA_ARGS__ }
#define LEFT(radius, degrees, ...) \
    { .length = DEGREE * (radius) * (degrees), .turn = -DEGREE * (degrees), __VA_ARGS__ }

static const leg OVAL[] = {STRAIGHT(1.5f), RIGHT(0.6f, 180), STRAIGHT(3.0f), RIGHT(0.6f, 180),
                           STRAIGHT(1.5f)};

#define TIGHT 0.215f
#define TWISTY_HALF                                                                      \
    RIGHT(TIGHT, 180, .rise = 0.1f), LEFT(TIGHT, 180, .rise = -0.2f), RIGHT(TIGHT, 180), \
        STRAIGHT(0.5f, .rise = -0.1f), LEFT(TIGHT, 60), RIGHT(TIGHT, 120, .rise = 0.1f), \
        LEFT(TIGHT, 60, .rise = 0.1f)
static const leg TWISTY[] = {TWISTY_HALF, TWISTY_HALF};

static const leg EIGHT[] = {STRAIGHT(0.7f), RIGHT(0.7f, 270, .rise = 0.2f, .bank = 0.3f), STRAIGHT(1.4f),
                            LEFT(0.7f, 270, .rise = -0.2f, .bank = -0.3f), STRAIGHT(0.7f)};

#define STEEP (34 * DEGREE)
static const leg HELIX[] = {RIGHT(0.3f, 270, .rise = 0.96f, .bank = STEEP), STRAIGHT(1.2f),
                            RIGHT(0.3f, 540, .rise = -1.92f, .bank = STEEP), STRAIGHT(1.2f),
                            RIGHT(0.3f, 270, .rise = 0.96f, .bank = STEEP)};

typedef struct {
    const char *name;
    const leg *legs;
    size_t leg_count;
    float width;
    float start_height;
} recipe;

static const recipe RECIPES[SAMPLE_TRACK_COUNT] = {
    [SAMPLE_OVAL] = {"oval", OVAL, COUNT_OF(OVAL), 0.30f, 0.05f},
    [SAMPLE_TWISTY] = {"twisty", TWISTY, COUNT_OF(TWISTY), 0.16f, 0.3f},
    [SAMPLE_EIGHT] = {"eight", EIGHT, COUNT_OF(EIGHT), 0.26f, 0.1f},
    [SAMPLE_HELIX] = {"helix", HELIX, COUNT_OF(HELIX), 0.24f, 1.1f},
};

static track_point point_at(const recipe *recipe, float distance) {
    track_point point = {.position.y = recipe->start_height, .width = recipe->width};
    float heading = 0.0f;
    for (size_t i = 0; i < recipe->leg_count && distance > 0.0f; i++) {
        const leg *leg = &recipe->legs[i];
        float share = float_min(distance / leg->length, 1.0f);
        float half_turn = leg->turn * share / 2;
        float chord = leg->length * share * (half_turn != 0.0f ? trig_direction(half_turn).y / half_turn : 1);
        vec2 move = vec2_scale(trig_direction(heading + half_turn), chord);
        point.position = vec3_add(point.position, (vec3){move.x, leg->rise * share, move.y});
        point.bank = leg->bank;
        heading += leg->turn;
        distance -= leg->length;
    }
    return point;
}

static void smooth_heights_and_banks(track *track) {
    uint32_t count = track->point_count;
    track_point *old = memory_copy(track->points, count, sizeof *old);
    for (uint32_t i = 0; i < count; i++) {
        const track_point *before = &old[(i + count - 1) % count];
        const track_point *after = &old[(i + 1) % count];
        track->points[i].position.y = (before->position.y + 2 * old[i].position.y + after->position.y) / 4;
        track->points[i].bank = (before->bank + 2 * old[i].bank + after->bank) / 4;
    }
    free(old);
}

track sample_track(sample_track_kind kind) {
    const recipe *recipe = &RECIPES[kind];
    float length = 0.0f;
    for (size_t i = 0; i < recipe->leg_count; i++) {
        length += recipe->legs[i].length;
    }
    track track = {.point_count = (uint32_t)(length / POINT_SPACING), .gate_count = GATES};
    track.points = memory_new(track.point_count, sizeof *track.points);
    for (uint32_t i = 0; i < track.point_count; i++) {
        track.points[i] = point_at(recipe, length * (float)(i + 1) / (float)track.point_count);
    }
    for (int pass = 0; pass < SMOOTHING_PASSES; pass++) {
        smooth_heights_and_banks(&track);
    }
    for (uint32_t i = 0; i < GATES; i++) {
        track.gates[i] = i * track.point_count / GATES;
    }
    track_snap(&track);
    return track;
}

const char *sample_track_name(sample_track_kind kind) {
    return RECIPES[kind].name;
}
