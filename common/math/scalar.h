/* Small arithmetic. Written with comparisons, because fminf and fmaxf may return either zero for (0, -0),
 * and a game's step has to give the same bits everywhere. */
#pragma once

#define PI 3.14159265358979323846f
#define DEGREE (PI / 180.0f)

static inline int int_min(int a, int b) {
    return a < b ? a : b;
}

static inline int int_max(int a, int b) {
    return a > b ? a : b;
}

static inline int int_clamp(int value, int low, int high) {
    return int_min(int_max(value, low), high);
}

static inline float float_min(float a, float b) {
    return a < b ? a : b;
}

static inline float float_max(float a, float b) {
    return a > b ? a : b;
}

/* NaN becomes `low`. */
static inline float float_clamp(float value, float low, float high) {
    return float_min(float_max(value, low), high);
}

static inline float float_lerp(float from, float to, float t) {
    return from + (to - from) * t;
}
