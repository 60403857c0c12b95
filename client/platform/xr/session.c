#include "client/platform/xr/session.h"

#include "client/platform/xr/poses.h"

#define WANTED_REFRESH_RATE 90.0f
#define REFRESH_RATE_SLACK 0.5f

enum { MAX_REFRESH_RATES = 64 };

static XrResult create_space(const xr_session *session, XrReferenceSpaceType type, XrSpace *space) {
    const XrReferenceSpaceCreateInfo info = {
        .type = XR_TYPE_REFERENCE_SPACE_CREATE_INFO,
        .referenceSpaceType = type,
        .poseInReferenceSpace = xr_of_rigid(RIGID_IDENTITY),
    };
    return xrCreateReferenceSpace(session->handle, &info, space);
}

/* Only its height is used. */
static void find_floor(xr_session *session) {
    XrReferenceSpaceType type = XR_REFERENCE_SPACE_TYPE_STAGE;
#ifdef XR_EXT_local_floor
    type = session->runtime->has[FEATURE_LOCAL_FLOOR] ? XR_REFERENCE_SPACE_TYPE_LOCAL_FLOOR_EXT : type;
#endif
    if (XR_FAILED(create_space(session, type, &session->floor))) {
        session->floor = XR_NULL_HANDLE;
    }
}

bool xr_session_open(xr_session *session, xr_runtime *runtime, const void *graphics_binding) {
    *session = (xr_session){.runtime = runtime};
    const XrSessionCreateInfo info = {
        .type = XR_TYPE_SESSION_CREATE_INFO, .next = graphics_binding, .systemId = runtime->system};
    if (!xr_check(runtime, xrCreateSession(runtime->instance, &info, &session->handle), "start a session")) {
        return false;
    }
    find_floor(session);
    return xr_check(runtime, create_space(session, XR_REFERENCE_SPACE_TYPE_LOCAL, &session->tracking),
                    "track the room") &&
           xr_check(runtime, create_space(session, XR_REFERENCE_SPACE_TYPE_VIEW, &session->head),
                    "track the head");
}

void xr_session_close(xr_session *session) {
    if (session->handle) {
        xrDestroySession(session->handle);
    }
    *session = (xr_session){0};
}

/* A headset that lacks the rate, or refuses it, keeps its own. */
static void request_refresh_rate(const xr_session *session) {
    const xr_runtime *runtime = session->runtime;
    float rates[MAX_REFRESH_RATES];
    uint32_t count = 0;
    if (!runtime->has[FEATURE_REFRESH_RATE] || XR_FAILED(runtime->call.xrEnumerateDisplayRefreshRatesFB(
                                                   session->handle, MAX_REFRESH_RATES, &count, rates))) {
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (fabsf(rates[i] - WANTED_REFRESH_RATE) < REFRESH_RATE_SLACK) {
            runtime->call.xrRequestDisplayRefreshRateFB(session->handle, rates[i]);
        }
    }
}

static void enter_state(xr_session *session, XrSessionState state) {
    session->state = state;
    if (state == XR_SESSION_STATE_READY) {
        const XrSessionBeginInfo info = {.type = XR_TYPE_SESSION_BEGIN_INFO,
                                         .primaryViewConfigurationType =
                                             XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO};
        session->is_running =
            xr_check(session->runtime, xrBeginSession(session->handle, &info), "begin the session");
        request_refresh_rate(session);
    } else if (state == XR_SESSION_STATE_LOSS_PENDING) {
        xr_check(session->runtime, XR_ERROR_SESSION_LOST, "keep the session");
    }
}

/* One recentring is announced for each kind of space that it moves. */
static void expect_move(xr_session *session, const XrEventDataReferenceSpaceChangePending *change) {
    if (change->referenceSpaceType == XR_REFERENCE_SPACE_TYPE_LOCAL) {
        xr_origin_expect(&session->origin,
                         (xr_origin_move){.time = change->changeTime,
                                          .is_known = change->poseValid,
                                          .new_in_old = rigid_of_xr(change->poseInPreviousSpace)});
    }
}

void xr_session_take_event(xr_session *session, const XrEventDataBuffer *event) {
    switch (event->type) {
    case XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED:
        enter_state(session, ((const XrEventDataSessionStateChanged *)event)->state);
        break;
    case XR_TYPE_EVENT_DATA_INSTANCE_LOSS_PENDING:
        xr_check(session->runtime, XR_ERROR_INSTANCE_LOST, "keep its runtime");
        break;
    case XR_TYPE_EVENT_DATA_REFERENCE_SPACE_CHANGE_PENDING:
        expect_move(session, (const XrEventDataReferenceSpaceChangePending *)event);
        break;
    case XR_TYPE_EVENT_DATA_EVENTS_LOST: /* a recentring may have been among them */
        xr_origin_expect(&session->origin, (xr_origin_move){.is_known = false});
        break;
#ifdef XR_EXT_user_presence
    case XR_TYPE_EVENT_DATA_USER_PRESENCE_CHANGED_EXT:
        session->is_deserted = !((const XrEventDataUserPresenceChangedEXT *)event)->isUserPresent;
        break;
#endif
    default:
        break;
    }
}

bool xr_session_begin_frame(xr_session *session, bool *wants_picture) {
    xr_runtime *runtime = session->runtime;
    if (session->is_running && session->state == XR_SESSION_STATE_STOPPING) {
        session->is_running = false;
        xr_check(runtime, xrEndSession(session->handle), "end the session");
    }
    const XrFrameWaitInfo wait = {.type = XR_TYPE_FRAME_WAIT_INFO};
    const XrFrameBeginInfo begin = {.type = XR_TYPE_FRAME_BEGIN_INFO};
    XrFrameState frame = {.type = XR_TYPE_FRAME_STATE};
    if (!session->is_running || runtime->fault != XR_SUCCESS ||
        !xr_check(runtime, xrWaitFrame(session->handle, &wait, &frame), "wait for the display")) {
        return false;
    }
    session->time = frame.predictedDisplayTime;
    *wants_picture = frame.shouldRender;
    return xr_check(runtime, xrBeginFrame(session->handle, &begin), "begin a frame");
}

XrSpaceLocationFlags xr_session_estimate(const xr_session *session, XrSpace space, rigid *pose) {
    XrSpaceLocation location = {.type = XR_TYPE_SPACE_LOCATION};
    if (!space || XR_FAILED(xrLocateSpace(space, session->tracking, session->time, &location)) ||
        !xr_is_located(location.locationFlags)) {
        return 0;
    }
    *pose = rigid_of_xr(location.pose);
    return location.locationFlags;
}

bool xr_session_locate(const xr_session *session, XrSpace space, rigid *pose) {
    return xr_session_estimate(session, space, pose) != 0;
}

void xr_session_sense(xr_session *session, headset_input *input) {
    bool is_seen = session->state == XR_SESSION_STATE_VISIBLE || session->state == XR_SESSION_STATE_FOCUSED;
    input->is_worn = is_seen && !session->is_deserted;
    input->is_tracked = is_seen && xr_session_locate(session, session->head, &input->head);
    rigid floor = RIGID_IDENTITY;
    input->has_floor = xr_session_locate(session, session->floor, &floor);
    input->floor_y = floor.position.y;
    xr_origin_report(&session->origin, session->time, input);
}
