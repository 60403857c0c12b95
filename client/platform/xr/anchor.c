/* Each piece of the keeper's work waits for a query, an event or a component. A candidate, however it came,
 * ends by having its components turned on. */
#include "client/platform/xr/anchor.h"

#if XR_HAS_ENTITIES

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "client/platform/xr/entities.h"
#include "client/platform/xr/poses.h"
#include "common/base/atomic_file.h"
#include "common/base/memory.h"

typedef enum {
    AWAITS_NOTHING,
    AWAITS_QUERY,
    AWAITS_CREATION,
    AWAITS_COMPONENTS,
    AWAITS_SAVING,
    AWAITS_SHARABLE,
    AWAITS_SHARING
} awaited;

struct xr_anchor {
    anchor_keeper keeper;
    const xr_session *session;
    const char *folder;
    XrSpace current, candidate;
    XrUuid candidate_uuid, group;

    awaited awaited;
    bool has_failed; /* once nothing is awaited */
    XrAsyncRequestIdFB request;
    xr_query query;
};

_Static_assert(sizeof(XrUuid) == sizeof(content_id), "ids and UUIDs are copied into each other");

static XrUuid uuid_of(content_id id) {
    XrUuid uuid;
    memcpy(&uuid, &id, sizeof uuid);
    return uuid;
}

static void end_work(xr_anchor *anchor, bool has_succeeded) {
    anchor->awaited = AWAITS_NOTHING;
    anchor->has_failed = !has_succeeded;
}

static void await(xr_anchor *anchor, awaited awaited, XrResult started) {
    anchor->awaited = awaited;
    if (XR_FAILED(started)) {
        end_work(anchor, false);
    }
}

static void load(void *user, content_id id) {
    xr_anchor *anchor = user;
    XrUuid uuid = uuid_of(id);
    xr_query_uuids(&anchor->query, anchor->session, &uuid, 1);
    anchor->awaited = AWAITS_QUERY;
}

static void fetch(void *user, content_id group) {
    xr_anchor *anchor = user;
    xr_query_group(&anchor->query, anchor->session, uuid_of(group));
    anchor->awaited = AWAITS_QUERY;
}

static void create(void *user, rigid pose) {
    xr_anchor *anchor = user;
    const xr_session *session = anchor->session;
    const XrSpatialAnchorCreateInfoFB info = {
        .type = XR_TYPE_SPATIAL_ANCHOR_CREATE_INFO_FB,
        .space = session->tracking,
        .poseInSpace = xr_of_rigid(pose),
        .time = session->time,
    };
    await(anchor, AWAITS_CREATION,
          session->runtime->call.xrCreateSpatialAnchorFB(session->handle, &info, &anchor->request));
}

static void save(void *user) {
    xr_anchor *anchor = user;
    const xr_session *session = anchor->session;
    const XrSpaceSaveInfoFB info = {
        .type = XR_TYPE_SPACE_SAVE_INFO_FB,
        .space = anchor->current,
        .location = XR_SPACE_STORAGE_LOCATION_LOCAL_FB,
        .persistenceMode = XR_SPACE_PERSISTENCE_MODE_INDEFINITE_FB,
    };
    await(anchor, AWAITS_SAVING,
          session->runtime->call.xrSaveSpaceFB(session->handle, &info, &anchor->request));
}

static void share(void *user, content_id group) {
    xr_anchor *anchor = user;
    anchor->group = uuid_of(group);
    anchor->awaited = AWAITS_SHARABLE;
}

static void start_sharing(xr_anchor *anchor) {
    const XrShareSpacesRecipientGroupsMETA recipient = {
        .type = XR_TYPE_SHARE_SPACES_RECIPIENT_GROUPS_META, .groupCount = 1, .groups = &anchor->group};
    const XrShareSpacesInfoMETA info = {
        .type = XR_TYPE_SHARE_SPACES_INFO_META,
        .spaceCount = 1,
        .spaces = &anchor->current,
        .recipientInfo = (const XrShareSpacesRecipientBaseHeaderMETA *)&recipient,
    };
    const xr_session *session = anchor->session;
    await(anchor, AWAITS_SHARING,
          session->runtime->call.xrShareSpacesMETA(session->handle, &info, &anchor->request));
}

static void enable(xr_anchor *anchor, XrSpace space, XrUuid uuid) {
    anchor->candidate = space;
    anchor->candidate_uuid = uuid;
    anchor->awaited = AWAITS_COMPONENTS;
    if (!xr_entity_enable(anchor->session, space, XR_SPACE_COMPONENT_TYPE_LOCATABLE_FB) ||
        !xr_entity_enable(anchor->session, space, XR_SPACE_COMPONENT_TYPE_STORABLE_FB)) {
        end_work(anchor, false);
    } else if (anchor->session->runtime->has[FEATURE_SHARING]) {
        xr_entity_enable(anchor->session, space, XR_SPACE_COMPONENT_TYPE_SHARABLE_FB);
    }
}

static void take_query_result(xr_anchor *anchor) {
    xr_entity_list *found = &anchor->query.found;
    if (found->count == 0) {
        end_work(anchor, false);
        return;
    }
    XrSpaceQueryResultFB chosen = found->items[--found->count];
    for (uint32_t i = 0; i < found->count; i++) {
        if (found->items[i].space == anchor->current) {
            found->items[i].space = XR_NULL_HANDLE; /* a runtime may hand out a handle that we hold already */
        }
    }
    xr_entity_list_free(found);
    enable(anchor, chosen.space, chosen.uuid);
}

static bool is_candidate_ready(const xr_anchor *anchor) {
    rigid pose;
    return xr_entity_has(anchor->session, anchor->candidate, XR_SPACE_COMPONENT_TYPE_STORABLE_FB) &&
           xr_entity_locate(anchor->session, anchor->candidate, &pose);
}

static anchor_work poll_work(void *user, content_id *uuid) {
    xr_anchor *anchor = user;
    if (anchor->awaited == AWAITS_QUERY && !anchor->query.is_running) {
        take_query_result(anchor);
    } else if (anchor->awaited == AWAITS_COMPONENTS && is_candidate_ready(anchor)) {
        memcpy(uuid, &anchor->candidate_uuid, sizeof *uuid);
        end_work(anchor, true);
    } else if (anchor->awaited == AWAITS_SHARABLE &&
               xr_entity_has(anchor->session, anchor->current, XR_SPACE_COMPONENT_TYPE_SHARABLE_FB)) {
        start_sharing(anchor);
    }
    if (anchor->awaited != AWAITS_NOTHING) {
        return ANCHOR_WORK_RUNNING;
    }
    return anchor->has_failed ? ANCHOR_WORK_FAILED : ANCHOR_WORK_DONE;
}

static void abandon(void *user) {
    xr_anchor *anchor = user;
    if (anchor->candidate && anchor->candidate != anchor->current) {
        xrDestroySpace(anchor->candidate);
    }
    anchor->candidate = XR_NULL_HANDLE;
    anchor->query.is_running = false;
    xr_entity_list_free(&anchor->query.found);
    end_work(anchor, false);
}

static void adopt(void *user) {
    xr_anchor *anchor = user;
    XrSpace adopted = anchor->candidate;
    anchor->candidate = anchor->current; /* at most a second handle of the same anchor */
    anchor->current = adopted;
}

/* A saved one's space is destroyed once the erasing has ended. */
static void discard(void *user, bool is_saved) {
    xr_anchor *anchor = user;
    const xr_session *session = anchor->session;
    const XrSpaceEraseInfoFB info = {.type = XR_TYPE_SPACE_ERASE_INFO_FB,
                                     .space = anchor->current,
                                     .location = XR_SPACE_STORAGE_LOCATION_LOCAL_FB};
    XrAsyncRequestIdFB id = 0;
    if (info.space &&
        (!is_saved || XR_FAILED(session->runtime->call.xrEraseSpaceFB(session->handle, &info, &id)))) {
        xrDestroySpace(info.space);
    }
    anchor->current = XR_NULL_HANDLE;
}

static bool locate(void *user, rigid *pose) {
    const xr_anchor *anchor = user;
    return xr_session_locate(anchor->session, anchor->current, pose);
}

static bool find_path(const xr_anchor *anchor, char path[PATH_MAX]) {
    return anchor->folder && snprintf(path, PATH_MAX, "%s/anchor", anchor->folder) < PATH_MAX;
}

static bool read_record(void *user, char text[ANCHOR_RECORD_SIZE]) {
    char path[PATH_MAX];
    FILE *file = find_path(user, path) ? fopen(path, "re") : NULL;
    if (!file) {
        return false;
    }
    text[fread(text, 1, ANCHOR_RECORD_SIZE - 1, file)] = '\0';
    fclose(file);
    return true;
}

static bool write_record(void *user, const char *text) {
    char path[PATH_MAX];
    return find_path(user, path) && (text ? atomic_file_write(path, text, strlen(text)) : unlink(path) == 0);
}

xr_anchor *xr_anchor_create(const xr_session *session, const char *folder) {
    xr_anchor *anchor = memory_new(1, sizeof *anchor);
    bool can_share = session->runtime->has[FEATURE_SHARING];
    *anchor = (xr_anchor){.session = session, .folder = folder};
    anchor->keeper.driver = (anchor_driver){
        .load = load,
        .create = create,
        .fetch = can_share ? fetch : NULL,
        .save = save,
        .share = can_share ? share : NULL,
        .poll = poll_work,
        .abandon = abandon,
        .adopt = adopt,
        .discard = discard,
        .locate = locate,
        .read_record = read_record,
        .write_record = write_record,
        .user = anchor,
    };
    return anchor;
}

void xr_anchor_free(xr_anchor *anchor) {
    xr_entity_list_free(&anchor->query.found);
    free(anchor);
}

anchor_keeper *xr_anchor_keeper(xr_anchor *anchor) {
    return &anchor->keeper;
}

static bool is_awaited(const xr_anchor *anchor, awaited awaited, XrAsyncRequestIdFB request) {
    return anchor->awaited == awaited && anchor->request == request;
}

static void take_creation(xr_anchor *anchor, const XrEventDataSpatialAnchorCreateCompleteFB *created) {
    bool is_wanted = is_awaited(anchor, AWAITS_CREATION, created->requestId);
    if (XR_SUCCEEDED(created->result) && is_wanted) {
        enable(anchor, created->space, created->uuid);
    } else if (XR_SUCCEEDED(created->result)) {
        xrDestroySpace(created->space);
    } else if (is_wanted) {
        end_work(anchor, false);
    }
}

void xr_anchor_take_event(xr_anchor *anchor, const XrEventDataBuffer *event) {
    xr_query_take_event(&anchor->query, anchor->session, event);
    if (event->type == XR_TYPE_EVENT_DATA_SPATIAL_ANCHOR_CREATE_COMPLETE_FB) {
        take_creation(anchor, (const XrEventDataSpatialAnchorCreateCompleteFB *)event);
    } else if (event->type == XR_TYPE_EVENT_DATA_SPACE_SAVE_COMPLETE_FB) {
        const XrEventDataSpaceSaveCompleteFB *saved = (const XrEventDataSpaceSaveCompleteFB *)event;
        if (is_awaited(anchor, AWAITS_SAVING, saved->requestId)) {
            end_work(anchor, XR_SUCCEEDED(saved->result));
        }
    } else if (event->type == XR_TYPE_EVENT_DATA_SHARE_SPACES_COMPLETE_META) {
        const XrEventDataShareSpacesCompleteMETA *shared = (const XrEventDataShareSpacesCompleteMETA *)event;
        if (is_awaited(anchor, AWAITS_SHARING, shared->requestId)) {
            end_work(anchor, XR_SUCCEEDED(shared->result));
        }
    } else if (event->type == XR_TYPE_EVENT_DATA_SPACE_ERASE_COMPLETE_FB) {
        xrDestroySpace(((const XrEventDataSpaceEraseCompleteFB *)event)->space);
    }
}

#endif
