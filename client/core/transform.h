/* Rotations, rigid poses and matrices, with OpenXR's conventions: a pose looks along its own -Z, with +X to
 * its right and +Y up. */
#pragma once

#include "common/games/game.h"

/* Unit length. */
typedef struct {
    float x, y, z, w;
} quat;

/* A rotation, then a move. Laid out as XrPosef. */
typedef struct {
    quat rotation;
    vec3 position;
} rigid;

/* Column by column, as GL takes it. */
typedef struct {
    float m[16];
} mat4;

/* The angles from straight ahead to each edge of a picture; left and down are negative. Laid out as XrFovf.
 */
typedef struct {
    float left, right, up, down;
} field_of_view;

#define QUAT_IDENTITY ((quat){0.0f, 0.0f, 0.0f, 1.0f})
#define RIGID_IDENTITY ((rigid){.rotation = {0.0f, 0.0f, 0.0f, 1.0f}})

/* Anticlockwise, seen from the tip of the axis, which is unit length. */
quat quat_about(vec3 axis, float angle);

/* Turns -Z to `forward`, and +Y as near to `up` as it can. Any two vectors give a valid rotation. */
quat quat_looking(vec3 forward, vec3 up);

/* `inner` is applied first. */
quat quat_multiply(quat outer, quat inner);
quat quat_inverse(quat rotation);
vec3 quat_rotate(quat rotation, vec3 v);

/* The shorter way round. */
quat quat_blend(quat from, quat to, float t);

rigid rigid_at(vec3 position);
rigid rigid_of_pose(game_pose pose);
rigid rigid_looking_at(vec3 eye, vec3 target);

/* Upright, with its +Z (the readable side of a sheet) toward the viewer. */
rigid rigid_facing(vec3 position, vec3 viewer);

/* `inner` is given in the frame of `outer`. */
rigid rigid_multiply(rigid outer, rigid inner);
rigid rigid_inverse(rigid pose);

/* A point of the pose's own frame, in the frame around it. */
vec3 rigid_apply(rigid pose, vec3 point);

vec3 rigid_right(rigid pose);
vec3 rigid_up(rigid pose);
vec3 rigid_forward(rigid pose);

/* `vertical` is the whole angle, and `aspect` is width over height. */
field_of_view field_of_view_centered(float vertical, float aspect);

/* The unit direction, in the viewer's frame, through a point of the picture: (0, 0) is its top left corner
 * and (1, 1) its bottom right. */
vec3 field_of_view_ray(field_of_view fov, vec2 point);

mat4 mat4_of_rigid(rigid pose);
mat4 mat4_multiply(mat4 outer, mat4 inner);

/* To GL's clip space, where depth runs from -1 at `near` to 1 at `far`. */
mat4 mat4_projection(field_of_view fov, float near, float far);

/* Takes a box to clip space, with no perspective. Its high z is the near side. */
mat4 mat4_orthographic(vec3 low, vec3 high);

/* The corners of the box around two points. */
static inline vec3 vec3_lowest(vec3 a, vec3 b) {
    return (vec3){float_min(a.x, b.x), float_min(a.y, b.y), float_min(a.z, b.z)};
}

static inline vec3 vec3_highest(vec3 a, vec3 b) {
    return (vec3){float_max(a.x, b.x), float_max(a.y, b.y), float_max(a.z, b.z)};
}

/* The three bits of `index` choose the high side along x, y and z. */
static inline vec3 box_corner(vec3 low, vec3 high, int index) {
    return (vec3){index & 1 ? high.x : low.x, index & 2 ? high.y : low.y, index & 4 ? high.z : low.z};
}

static inline vec3 vec3_multiply(vec3 a, vec3 b) {
    return (vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}
