/* What the GPU does with a matrix, for checking where a point lands in the picture. */
#pragma once

#include "client/core/transform.h"

/* With the perspective divide. */
static inline vec3 mat4_project(mat4 matrix, vec3 point) {
    float clip[4];
    for (int row = 0; row < 4; row++) {
        const float *m = &matrix.m[row];
        clip[row] = m[0] * point.x + m[4] * point.y + m[8] * point.z + m[12];
    }
    return (vec3){clip[0] / clip[3], clip[1] / clip[3], clip[2] / clip[3]};
}
