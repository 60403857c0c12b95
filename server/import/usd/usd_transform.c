#include "server/import/usd/usd_transform.h"

#include <stdlib.h>
#include <string.h>

static pose turn_about(char axis, float degrees) {
    float c = cosf(degrees * DEGREE), s = sinf(degrees * DEGREE);
    return axis == 'X'   ? (pose){.x = {1, 0, 0}, .y = {0, c, s}, .z = {0, -s, c}}
           : axis == 'Y' ? (pose){.x = {c, 0, -s}, .y = {0, 1, 0}, .z = {s, 0, c}}
                         : (pose){.x = {c, s, 0}, .y = {-s, c, 0}, .z = {0, 0, 1}};
}

/* The axes are named in the order of turning, and three angles always come as x, y and z. */
static pose turns_about(const char *axes, const float *degrees, uint32_t count) {
    pose turned = POSE_IDENTITY;
    for (uint32_t i = 0; i < count; i++) {
        turned = pose_compose(turn_about(axes[i], degrees[count == 1 ? 0 : axes[i] - 'X']), turned);
    }
    return turned;
}

/* The real part comes first. */
static pose turn_by_quaternion(const float *q) {
    float w = q[0], x = q[1], y = q[2], z = q[3];
    float k = 2 / float_max(w * w + x * x + y * y + z * z, 1e-12f);
    return (pose){.x = {1 - k * (y * y + z * z), k * (x * y + w * z), k * (x * z - w * y)},
                  .y = {k * (x * y - w * z), 1 - k * (x * x + z * z), k * (y * z + w * x)},
                  .z = {k * (x * z + w * y), k * (y * z - w * x), 1 - k * (x * x + y * y)}};
}

static bool has_kind(token operation, const char *kind) {
    return operation.length >= strlen(kind) && memcmp(operation.text, kind, strlen(kind)) == 0;
}

bool usd_transform_read(token operation, token value, pose *transform) {
    static const char rotate[] = "xformOp:rotate";
    uint32_t count = 0;
    float *n = token_numbers(value, &count);
    bool is_known = true;
    *transform = POSE_IDENTITY;
    if (has_kind(operation, "xformOp:transform") && count == 16) {
        *transform =
            (pose){{n[0], n[1], n[2]}, {n[4], n[5], n[6]}, {n[8], n[9], n[10]}, {n[12], n[13], n[14]}};
    } else if (has_kind(operation, "xformOp:translate") && count == 3) {
        transform->origin = (vec3){n[0], n[1], n[2]};
    } else if (has_kind(operation, "xformOp:scale") && count == 3) {
        *transform = (pose){.x = {n[0], 0, 0}, .y = {0, n[1], 0}, .z = {0, 0, n[2]}};
    } else if (has_kind(operation, "xformOp:orient") && count == 4) {
        *transform = turn_by_quaternion(n);
    } else if (has_kind(operation, rotate) && (count == 1 || count == 3) &&
               strspn(operation.text + strlen(rotate), "XYZ") == count) {
        *transform = turns_about(operation.text + strlen(rotate), n, count);
    } else {
        is_known = false;
    }
    free(n);
    return is_known;
}
