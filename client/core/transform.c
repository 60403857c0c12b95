#include "client/core/transform.h"

static quat quat_unit(quat q) {
    float scale = 1.0f / sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return (quat){q.x * scale, q.y * scale, q.z * scale, q.w * scale};
}

quat quat_about(vec3 axis, float angle) {
    vec3 v = vec3_scale(axis, sinf(angle / 2));
    return (quat){v.x, v.y, v.z, cosf(angle / 2)};
}

/* Shepperd's method: start from the largest component, so that nothing small is divided by. */
static quat quat_of_axes(vec3 x, vec3 y, vec3 z) {
    if (x.x + y.y + z.z > 0) {
        return quat_unit((quat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z});
    }
    if (x.x > y.y && x.x > z.z) {
        return quat_unit((quat){1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y});
    }
    if (y.y > z.z) {
        return quat_unit((quat){x.y + y.x, 1 + y.y - x.x - z.z, y.z + z.y, z.x - x.z});
    }
    return quat_unit((quat){z.x + x.z, y.z + z.y, 1 + z.z - x.x - y.y, x.y - y.x});
}

quat quat_looking(vec3 forward, vec3 up) {
    const float too_short = 1e-6f;
    vec3 back = vec3_length(forward) > too_short ? vec3_scale(vec3_unit(forward), -1) : (vec3){0, 0, 1};
    vec3 right = vec3_cross(up, back);
    if (vec3_length(right) < too_short) {
        right = vec3_cross(fabsf(back.y) < 0.9f ? VEC3_UP : (vec3){0, 0, -1}, back);
    }
    right = vec3_unit(right);
    return quat_of_axes(right, vec3_cross(back, right), back);
}

quat quat_multiply(quat outer, quat inner) {
    quat a = outer;
    quat b = inner;
    return (quat){
        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
        a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
        a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
    };
}

quat quat_inverse(quat rotation) {
    return (quat){-rotation.x, -rotation.y, -rotation.z, rotation.w};
}

vec3 quat_rotate(quat rotation, vec3 v) {
    vec3 axis = {rotation.x, rotation.y, rotation.z};
    vec3 twice = vec3_scale(vec3_cross(axis, v), 2);
    return vec3_add(vec3_add_scaled(v, rotation.w, twice), vec3_cross(axis, twice));
}

quat quat_blend(quat from, quat to, float t) {
    float side = copysignf(1, from.x * to.x + from.y * to.y + from.z * to.z + from.w * to.w);
    return quat_unit((quat){float_lerp(from.x, side * to.x, t), float_lerp(from.y, side * to.y, t),
                            float_lerp(from.z, side * to.z, t), float_lerp(from.w, side * to.w, t)});
}

rigid rigid_at(vec3 position) {
    return (rigid){QUAT_IDENTITY, position};
}

rigid rigid_of_pose(game_pose pose) {
    return (rigid){quat_looking(pose.forward, pose.up), pose.position};
}

rigid rigid_looking_at(vec3 eye, vec3 target) {
    return (rigid){quat_looking(vec3_sub(target, eye), VEC3_UP), eye};
}

rigid rigid_facing(vec3 position, vec3 viewer) {
    return (rigid){quat_looking((vec3){position.x - viewer.x, 0, position.z - viewer.z}, VEC3_UP), position};
}

rigid rigid_multiply(rigid outer, rigid inner) {
    return (rigid){quat_multiply(outer.rotation, inner.rotation), rigid_apply(outer, inner.position)};
}

rigid rigid_inverse(rigid pose) {
    quat back = quat_inverse(pose.rotation);
    return (rigid){back, quat_rotate(back, vec3_scale(pose.position, -1))};
}

vec3 rigid_apply(rigid pose, vec3 point) {
    return vec3_add(pose.position, quat_rotate(pose.rotation, point));
}

vec3 rigid_right(rigid pose) {
    return quat_rotate(pose.rotation, (vec3){1, 0, 0});
}

vec3 rigid_up(rigid pose) {
    return quat_rotate(pose.rotation, VEC3_UP);
}

vec3 rigid_forward(rigid pose) {
    return quat_rotate(pose.rotation, (vec3){0, 0, -1});
}

field_of_view field_of_view_centered(float vertical, float aspect) {
    float sideways = atanf(tanf(vertical / 2) * aspect);
    return (field_of_view){.left = -sideways, .right = sideways, .up = vertical / 2, .down = -vertical / 2};
}

vec3 field_of_view_ray(field_of_view fov, vec2 point) {
    return vec3_unit((vec3){float_lerp(tanf(fov.left), tanf(fov.right), point.x),
                            float_lerp(tanf(fov.up), tanf(fov.down), point.y), -1});
}

mat4 mat4_of_rigid(rigid pose) {
    vec3 x = rigid_right(pose);
    vec3 y = rigid_up(pose);
    vec3 z = vec3_cross(x, y);
    vec3 at = pose.position;
    return (mat4){{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, at.x, at.y, at.z, 1}};
}

mat4 mat4_multiply(mat4 outer, mat4 inner) {
    mat4 product = {0};
    for (int column = 0; column < 4; column++) {
        for (int row = 0; row < 4; row++) {
            for (int k = 0; k < 4; k++) {
                product.m[4 * column + row] += outer.m[4 * k + row] * inner.m[4 * column + k];
            }
        }
    }
    return product;
}

mat4 mat4_projection(field_of_view fov, float near, float far) {
    float left = tanf(fov.left);
    float right = tanf(fov.right);
    float up = tanf(fov.up);
    float down = tanf(fov.down);
    return (mat4){{
        [0] = 2 / (right - left),
        [5] = 2 / (up - down),
        [8] = (right + left) / (right - left),
        [9] = (up + down) / (up - down),
        [10] = (far + near) / (near - far),
        [11] = -1,
        [14] = 2 * far * near / (near - far),
    }};
}

mat4 mat4_orthographic(vec3 low, vec3 high) {
    vec3 size = vec3_sub(high, low);
    vec3 sum = vec3_add(high, low);
    return (mat4){{
        [0] = 2 / size.x,
        [5] = 2 / size.y,
        [10] = -2 / size.z,
        [12] = -sum.x / size.x,
        [13] = -sum.y / size.y,
        [14] = sum.z / size.z,
        [15] = 1,
    }};
}
