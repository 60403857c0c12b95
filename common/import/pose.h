/* Where a scanned thing stands: its own axes and its origin, in the world. The axes may scale or mirror. */
#pragma once

#include "common/math/vec.h"

typedef struct {
    vec3 x, y, z, origin;
} pose;

#define POSE_IDENTITY ((pose){.x = {1, 0, 0}, .y = {0, 1, 0}, .z = {0, 0, 1}})

static inline vec3 pose_direction(const pose *pose, vec3 local) {
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(pose->x, local.x), local.y, pose->y), local.z, pose->z);
}

static inline vec3 pose_point(const pose *pose, vec3 local) {
    return vec3_add(pose->origin, pose_direction(pose, local));
}

/* `inner` first, then `outer`. */
static inline pose pose_compose(pose outer, pose inner) {
    return (pose){pose_direction(&outer, inner.x), pose_direction(&outer, inner.y),
                  pose_direction(&outer, inner.z), pose_point(&outer, inner.origin)};
}

static inline bool pose_mirrors(const pose *pose) {
    return vec3_dot(vec3_cross(pose->x, pose->y), pose->z) < 0;
}
