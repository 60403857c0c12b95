#include "client/platform/xr/entities.h"

#if XR_HAS_ENTITIES

#include "common/base/memory.h"

#define TIMEOUT_NS INT64_C(30000000000)

enum { QUERY_MAX_RESULTS = 100 };

static const XrSpaceStorageLocationFilterInfoFB in_headset = {
    .type = XR_TYPE_SPACE_STORAGE_LOCATION_FILTER_INFO_FB, .location = XR_SPACE_STORAGE_LOCATION_LOCAL_FB};

static const XrSpaceStorageLocationFilterInfoFB in_cloud = {
    .type = XR_TYPE_SPACE_STORAGE_LOCATION_FILTER_INFO_FB, .location = XR_SPACE_STORAGE_LOCATION_CLOUD_FB};

static void start(xr_query *query, const xr_session *session, const void *filter) {
    const XrSpaceQueryInfoFB info = {
        .type = XR_TYPE_SPACE_QUERY_INFO_FB,
        .queryAction = XR_SPACE_QUERY_ACTION_LOAD_FB,
        .maxResultCount = QUERY_MAX_RESULTS,
        .timeout = TIMEOUT_NS,
        .filter = filter,
    };
    query->result = session->runtime->call.xrQuerySpacesFB(
        session->handle, (const XrSpaceQueryInfoBaseHeaderFB *)&info, &query->id);
    query->is_running = XR_SUCCEEDED(query->result);
}

void xr_query_rooms(xr_query *query, const xr_session *session) {
    const XrSpaceComponentFilterInfoFB filter = {.type = XR_TYPE_SPACE_COMPONENT_FILTER_INFO_FB,
                                                 .next = &in_headset,
                                                 .componentType = XR_SPACE_COMPONENT_TYPE_ROOM_LAYOUT_FB};
    start(query, session, &filter);
}

void xr_query_uuids(xr_query *query, const xr_session *session, XrUuidEXT *uuids, uint32_t count) {
    const XrSpaceUuidFilterInfoFB filter = {
        .type = XR_TYPE_SPACE_UUID_FILTER_INFO_FB, .next = &in_headset, .uuidCount = count, .uuids = uuids};
    start(query, session, &filter);
}

void xr_query_group(xr_query *query, const xr_session *session, XrUuid group) {
    const XrSpaceGroupUuidFilterInfoMETA filter = {
        .type = XR_TYPE_SPACE_GROUP_UUID_FILTER_INFO_META, .next = &in_cloud, .groupUuid = group};
    start(query, session, &filter);
}

static void retrieve(xr_query *query, const xr_session *session) {
    PFN_xrRetrieveSpaceQueryResultsFB call = session->runtime->call.xrRetrieveSpaceQueryResultsFB;
    XrSpaceQueryResultsFB results = {.type = XR_TYPE_SPACE_QUERY_RESULTS_FB};
    if (XR_FAILED(call(session->handle, query->id, &results)) || results.resultCountOutput == 0) {
        return;
    }
    xr_entity_list *found = &query->found;
    found->items =
        memory_resize(found->items, found->count + results.resultCountOutput, sizeof *found->items);
    results.resultCapacityInput = results.resultCountOutput;
    results.results = found->items + found->count;
    if (XR_SUCCEEDED(call(session->handle, query->id, &results))) {
        found->count += results.resultCountOutput;
    }
}

void xr_query_take_event(xr_query *query, const xr_session *session, const XrEventDataBuffer *event) {
    if (query->is_running && event->type == XR_TYPE_EVENT_DATA_SPACE_QUERY_RESULTS_AVAILABLE_FB) {
        if (((const XrEventDataSpaceQueryResultsAvailableFB *)event)->requestId == query->id) {
            retrieve(query, session);
        }
    } else if (query->is_running && event->type == XR_TYPE_EVENT_DATA_SPACE_QUERY_COMPLETE_FB) {
        const XrEventDataSpaceQueryCompleteFB *complete = (const XrEventDataSpaceQueryCompleteFB *)event;
        if (complete->requestId == query->id) {
            query->is_running = false;
            query->result = complete->result;
        }
    }
}

void xr_entity_list_free(xr_entity_list *list) {
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->items[i].space) {
            xrDestroySpace(list->items[i].space);
        }
    }
    free(list->items);
    *list = (xr_entity_list){0};
}

bool xr_entity_has(const xr_session *session, XrSpace space, XrSpaceComponentTypeFB component) {
    XrSpaceComponentStatusFB status = {.type = XR_TYPE_SPACE_COMPONENT_STATUS_FB};
    return XR_SUCCEEDED(session->runtime->call.xrGetSpaceComponentStatusFB(space, component, &status)) &&
           status.enabled;
}

bool xr_entity_enable(const xr_session *session, XrSpace space, XrSpaceComponentTypeFB component) {
    const XrSpaceComponentStatusSetInfoFB info = {
        .type = XR_TYPE_SPACE_COMPONENT_STATUS_SET_INFO_FB,
        .componentType = component,
        .enabled = XR_TRUE,
        .timeout = TIMEOUT_NS,
    };
    XrAsyncRequestIdFB id = 0;
    XrResult result = session->runtime->call.xrSetSpaceComponentStatusFB(space, &info, &id);
    return XR_SUCCEEDED(result) || result == XR_ERROR_SPACE_COMPONENT_STATUS_ALREADY_SET_FB ||
           result == XR_ERROR_SPACE_COMPONENT_STATUS_PENDING_FB;
}

bool xr_entity_locate(const xr_session *session, XrSpace space, rigid *pose) {
    return xr_entity_has(session, space, XR_SPACE_COMPONENT_TYPE_LOCATABLE_FB) &&
           xr_session_locate(session, space, pose);
}

#endif
