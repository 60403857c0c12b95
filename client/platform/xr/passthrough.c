#include "client/platform/xr/passthrough.h"

void xr_passthrough_open(xr_passthrough *passthrough, const xr_session *session) {
    *passthrough = (xr_passthrough){.session = session};
    const xr_functions *call = &session->runtime->call;
    const XrPassthroughCreateInfoFB info = {.type = XR_TYPE_PASSTHROUGH_CREATE_INFO_FB,
                                            .flags = XR_PASSTHROUGH_IS_RUNNING_AT_CREATION_BIT_FB};
    XrPassthroughFB cameras = XR_NULL_HANDLE;
    if (!session->runtime->has[FEATURE_PASSTHROUGH] ||
        XR_FAILED(call->xrCreatePassthroughFB(session->handle, &info, &cameras))) {
        return;
    }
    passthrough->cameras = cameras;
    const XrPassthroughLayerCreateInfoFB layer_info = {
        .type = XR_TYPE_PASSTHROUGH_LAYER_CREATE_INFO_FB,
        .passthrough = cameras,
        .flags = XR_PASSTHROUGH_IS_RUNNING_AT_CREATION_BIT_FB,
        .purpose = XR_PASSTHROUGH_LAYER_PURPOSE_RECONSTRUCTION_FB,
    };
    XrPassthroughLayerFB layer = XR_NULL_HANDLE;
    if (XR_SUCCEEDED(call->xrCreatePassthroughLayerFB(session->handle, &layer_info, &layer))) {
        passthrough->layer = (XrCompositionLayerPassthroughFB){
            .type = XR_TYPE_COMPOSITION_LAYER_PASSTHROUGH_FB,
            .flags = XR_COMPOSITION_LAYER_BLEND_TEXTURE_SOURCE_ALPHA_BIT,
            .layerHandle = layer,
        };
    }
}

void xr_passthrough_close(xr_passthrough *passthrough) {
    if (passthrough->layer.layerHandle) {
        passthrough->session->runtime->call.xrDestroyPassthroughLayerFB(passthrough->layer.layerHandle);
    }
    if (passthrough->cameras) {
        passthrough->session->runtime->call.xrDestroyPassthroughFB(passthrough->cameras);
    }
    *passthrough = (xr_passthrough){.session = passthrough->session};
}

void xr_passthrough_take_event(xr_passthrough *passthrough, const XrEventDataBuffer *event) {
    if (event->type != XR_TYPE_EVENT_DATA_PASSTHROUGH_STATE_CHANGED_FB) {
        return;
    }
    XrPassthroughStateChangedFlagsFB flags = ((const XrEventDataPassthroughStateChangedFB *)event)->flags;
    if (flags & XR_PASSTHROUGH_STATE_CHANGED_NON_RECOVERABLE_ERROR_BIT_FB) {
        xr_passthrough_close(passthrough);
    } else if (flags & XR_PASSTHROUGH_STATE_CHANGED_REINIT_REQUIRED_BIT_FB) {
        xr_passthrough_close(passthrough);
        xr_passthrough_open(passthrough, passthrough->session);
    } else {
        passthrough->is_interrupted = !(flags & XR_PASSTHROUGH_STATE_CHANGED_RESTORED_ERROR_BIT_FB);
    }
}

const XrCompositionLayerBaseHeader *xr_passthrough_layer(const xr_passthrough *passthrough) {
    bool is_showing = passthrough->layer.layerHandle && !passthrough->is_interrupted;
    return is_showing ? (const XrCompositionLayerBaseHeader *)&passthrough->layer : NULL;
}
