/* Between OpenXR's geometric types and ours. */
#pragma once

#include <openxr/openxr.h>

#include "client/core/transform.h"

static inline vec3 vec3_of_xr(XrVector3f v) {
    return (vec3){v.x, v.y, v.z};
}

static inline rigid rigid_of_xr(XrPosef pose) {
    XrQuaternionf turn = pose.orientation;
    return (rigid){{turn.x, turn.y, turn.z, turn.w}, vec3_of_xr(pose.position)};
}

static inline XrPosef xr_of_rigid(rigid pose) {
    quat turn = pose.rotation;
    return (XrPosef){{turn.x, turn.y, turn.z, turn.w}, {pose.position.x, pose.position.y, pose.position.z}};
}

static inline bool xr_is_located(XrSpaceLocationFlags flags) {
    return (flags & XR_SPACE_LOCATION_POSITION_VALID_BIT) &&
           (flags & XR_SPACE_LOCATION_ORIENTATION_VALID_BIT);
}
