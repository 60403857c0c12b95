/* An OpenXR instance and its headset: which optional features they have, and the functions of those. */
#pragma once

#include "client/platform/xr/xr.h"

/* Meta's anchors and rooms are built only against headers that have all of their extensions. Their
 * callers test this in a plain `if`, so that they are compiled either way. */
#ifdef XR_META_spatial_entity_group_sharing
#define XR_HAS_ENTITIES 1
#else
#define XR_HAS_ENTITIES 0
#endif

typedef enum {
    FEATURE_PASSTHROUGH,
    FEATURE_HANDS,
    FEATURE_HAND_GESTURES,
    FEATURE_REFRESH_RATE,
    FEATURE_LOCAL_FLOOR,
    FEATURE_PRESENCE,
    FEATURE_ANCHORS,
    FEATURE_SHARING,
    FEATURE_ROOMS,
    FEATURE_ROOM_MESH,
    FEATURE_ROOM_CAPTURE,
    FEATURE_COUNT,
} xr_feature;

/* Each function that the loader does not export, after the feature that cannot do without it. */
#define XR_BASIC_FUNCTIONS(X)                                 \
    X(FEATURE_PASSTHROUGH, xrCreatePassthroughFB)             \
    X(FEATURE_PASSTHROUGH, xrDestroyPassthroughFB)            \
    X(FEATURE_PASSTHROUGH, xrCreatePassthroughLayerFB)        \
    X(FEATURE_PASSTHROUGH, xrDestroyPassthroughLayerFB)       \
    X(FEATURE_HANDS, xrCreateHandTrackerEXT)                  \
    X(FEATURE_HANDS, xrDestroyHandTrackerEXT)                 \
    X(FEATURE_HANDS, xrLocateHandJointsEXT)                   \
    X(FEATURE_REFRESH_RATE, xrEnumerateDisplayRefreshRatesFB) \
    X(FEATURE_REFRESH_RATE, xrRequestDisplayRefreshRateFB)

#if XR_HAS_ENTITIES
#define XR_ENTITY_FUNCTIONS(X)                        \
    X(FEATURE_ANCHORS, xrCreateSpatialAnchorFB)       \
    X(FEATURE_ANCHORS, xrGetSpaceComponentStatusFB)   \
    X(FEATURE_ANCHORS, xrSetSpaceComponentStatusFB)   \
    X(FEATURE_ANCHORS, xrQuerySpacesFB)               \
    X(FEATURE_ANCHORS, xrRetrieveSpaceQueryResultsFB) \
    X(FEATURE_ANCHORS, xrSaveSpaceFB)                 \
    X(FEATURE_ANCHORS, xrEraseSpaceFB)                \
    X(FEATURE_SHARING, xrShareSpacesMETA)             \
    X(FEATURE_ROOMS, xrGetSpaceContainerFB)           \
    X(FEATURE_ROOMS, xrGetSpaceRoomLayoutFB)          \
    X(FEATURE_ROOMS, xrGetSpaceSemanticLabelsFB)      \
    X(FEATURE_ROOMS, xrGetSpaceBoundary2DFB)          \
    X(FEATURE_ROOMS, xrGetSpaceBoundingBox2DFB)       \
    X(FEATURE_ROOMS, xrGetSpaceBoundingBox3DFB)       \
    X(FEATURE_ROOM_MESH, xrGetSpaceTriangleMeshMETA)  \
    X(FEATURE_ROOM_CAPTURE, xrRequestSceneCaptureFB)
#else
#define XR_ENTITY_FUNCTIONS(X)
#endif

#define XR_FUNCTION_MEMBER(feature, name) PFN_##name name;

typedef struct {
    XR_BASIC_FUNCTIONS(XR_FUNCTION_MEMBER)
    XR_ENTITY_FUNCTIONS(XR_FUNCTION_MEMBER)
} xr_functions;

typedef struct {
    XrInstance instance;
    XrSystemId system;
    bool has[FEATURE_COUNT];
    xr_functions call; /* only for the features that it has */

    /* The first failure that xr_check saw, or XR_SUCCESS. It sticks, so callers need not pass it up. */
    XrResult fault;
    reason why;
} xr_runtime;

/* Once for each process, before anything else. */
bool xr_loader_start(const xr_platform *platform, reason *why);

/* Close it whether or not it opened. */
bool xr_runtime_open(xr_runtime *runtime, const xr_platform *platform);
void xr_runtime_close(xr_runtime *runtime);

/* For a call that the game cannot do without. `job` completes "OpenXR failed to ...". */
bool xr_check(xr_runtime *runtime, XrResult result, const char *job);

/* Makes a failure of GL the runtime's fault, and returns false. */
bool xr_fail_graphics(xr_runtime *runtime, const reason *why);

/* Whether the fault is one that a new instance and session may cure. */
bool xr_runtime_is_lost(const xr_runtime *runtime);
