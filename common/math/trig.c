#include "common/math/trig.h"

/* A quarter turn in two parts (Cody and Waite), the first so short that its multiples are exact. */
#define QUARTER_TURN_HIGH 1.5703125f
#define QUARTER_TURN_LOW 4.8382679e-4f
#define TAN_EIGHTH_PI 0.41421356f

/* Taylor series, for angles within an eighth of a turn. */
static vec2 small_direction(float angle) {
    float z = angle * angle;
    float cosine = 1.0f - z * (1.0f / 2 - z * (1.0f / 24 - z * (1.0f / 720 - z * (1.0f / 40320))));
    float sine = 1.0f - z * (1.0f / 6 - z * (1.0f / 120 - z * (1.0f / 5040 - z * (1.0f / 362880))));
    return (vec2){cosine, angle * sine};
}

vec2 trig_direction(float angle) {
    float quarters = floorf(float_clamp(angle, -1e6f, 1e6f) * (2.0f / PI) + 0.5f);
    vec2 v = small_direction(angle - quarters * QUARTER_TURN_HIGH - quarters * QUARTER_TURN_LOW);
    const vec2 turned[] = {v, {-v.y, v.x}, {-v.x, -v.y}, {v.y, -v.x}};
    return turned[(unsigned)(int)quarters % 4];
}

/* Gregory's series, for ratios within tan(pi / 8). */
static float small_atan(float ratio) {
    float z = ratio * ratio;
    float tail = 1.0f / 7 - z * (1.0f / 9 - z * (1.0f / 11 - z * (1.0f / 13)));
    return ratio * (1.0f - z * (1.0f / 3 - z * (1.0f / 5 - z * tail)));
}

float trig_atan2(float y, float x) {
    float low = float_min(fabsf(x), fabsf(y));
    float high = float_max(fabsf(x), fabsf(y));
    if (high == 0.0f) {
        return 0.0f;
    }
    float ratio = low / high;
    float angle = ratio > TAN_EIGHTH_PI ? PI / 4 + small_atan((ratio - 1) / (ratio + 1)) : small_atan(ratio);
    angle = fabsf(y) > fabsf(x) ? PI / 2 - angle : angle;
    angle = x < 0.0f ? PI - angle : angle;
    return y < 0.0f ? -angle : angle;
}
