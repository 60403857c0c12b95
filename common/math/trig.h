/* Sine, cosine and arctangent from + - * / alone. The C library's differ between platforms in the last bit,
 * which is enough to split two simulations. Accurate to 1e-6 for angles within 100 radians. */
#pragma once

#include "common/math/vec.h"

/* (cos, sin) */
vec2 trig_direction(float angle);

/* From -pi to pi; 0 for (0, 0). */
float trig_atan2(float y, float x);
