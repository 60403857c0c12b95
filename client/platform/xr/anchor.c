/* An anchor comes from one of three places, and then takes the same steps:
 *
 *     LOADING (the headset's storage) --+
 *     FETCHING (a shared group) --------+--> ENABLING --> SAVING --> at rest --> SHARING, if that is wanted
 *     CREATING (a pose) ----------------+                 (not if loaded)
 *
 * Until ENABLING ends it is only a candidate. Every step has a deadline, because the steps that reach Meta's
 * servers may never end on a LAN with no internet. A saved anchor that does not load is tried again in the
 * background: a headset that starts in a cupboard finds it when it is carried into the bay. */
#include "client/platform/xr/anchor.h"

#if XR_HAS_ENTITIES

#include <string.h>

#include "client/platform/xr/anchor_record.h"
#include "client/platform/xr/entities.h"
#include "client/platform/xr/poses.h"
#include "common/base/memory.h"

#define NOTICE_UNSAVED "The alignment could not be saved. It will have to be done again after a restart."
#define NOTICE_UNSHARED \
    "The alignment could not be shared, so other headsets will align by touching the marks."

#define PATIENCE 10.0 /* seconds */
#define CLOUD_PATIENCE 30.0
#define RETRY_PAUSE 5.0

typedef enum {
    STEP_AT_REST,
    STEP_LOADING,
    STEP_FETCHING,
    STEP_CREATING,
    STEP_ENABLING,
    STEP_SAVING,
    STEP_SHARING
} anchor_step;

typedef struct {
    XrSpace space;
    anchor_record record;
    bool is_saved;
} held_anchor;

struct xr_anchor {
    const xr_session *session;
    const char *folder;
    held_anchor current, candidate;

    anchor_step step;
    double now, deadline;
    XrAsyncRequestIdFB request;
    xr_query query;
    bool has_sought, is_in_background, is_making;
    content_id group; /* to share with, or none */
    const char *notice;
};

_Static_assert(sizeof(XrUuid) == sizeof(content_id), "ids and UUIDs are copied into each other");

static XrUuid uuid_of(content_id id) {
    XrUuid uuid;
    memcpy(&uuid, &id, sizeof uuid);
    return uuid;
}

xr_anchor *xr_anchor_create(const xr_session *session, const char *folder) {
    xr_anchor *anchor = memory_new(1, sizeof *anchor);
    *anchor = (xr_anchor){.session = session, .folder = folder};
    return anchor;
}

void xr_anchor_free(xr_anchor *anchor) {
    xr_entity_list_free(&anchor->query.found);
    free(anchor);
}

static void begin(xr_anchor *anchor, anchor_step step, double patience) {
    anchor->step = step;
    anchor->deadline = anchor->now + patience;
}

/* Abandons whatever is under way. */
static void rest(xr_anchor *anchor) {
    if (anchor->candidate.space && anchor->candidate.space != anchor->current.space) {
        xrDestroySpace(anchor->candidate.space);
    }
    anchor->candidate = (held_anchor){0};
    anchor->query.is_running = false;
    xr_entity_list_free(&anchor->query.found);
    anchor->is_in_background = anchor->is_making = false;
    begin(anchor, STEP_AT_REST, RETRY_PAUSE);
}

/* The step failed, or ran out of time. */
static void give_up(xr_anchor *anchor) {
    if (anchor->is_making || anchor->step == STEP_SAVING) {
        anchor->notice = NOTICE_UNSAVED;
    } else if (anchor->step == STEP_SHARING) {
        anchor->notice = NOTICE_UNSHARED;
    }
    rest(anchor);
}

static void await(xr_anchor *anchor, anchor_step step, double patience, XrResult started) {
    begin(anchor, step, patience);
    if (XR_FAILED(started)) {
        give_up(anchor);
    }
}

/* Its space is destroyed once the erasing has ended. */
static void discard_current(xr_anchor *anchor) {
    const xr_session *session = anchor->session;
    const XrSpaceEraseInfoFB info = {.type = XR_TYPE_SPACE_ERASE_INFO_FB,
                                     .space = anchor->current.space,
                                     .location = XR_SPACE_STORAGE_LOCATION_LOCAL_FB};
    XrAsyncRequestIdFB id = 0;
    if (info.space && (!anchor->current.is_saved ||
                       XR_FAILED(session->runtime->call.xrEraseSpaceFB(session->handle, &info, &id)))) {
        xrDestroySpace(info.space);
    }
    anchor->current = (held_anchor){0};
    anchor_record_forget(anchor->folder);
}

static void enable(xr_anchor *anchor, XrSpace space, XrUuid uuid) {
    anchor->candidate.space = space;
    memcpy(&anchor->candidate.record.uuid, &uuid, sizeof uuid);
    begin(anchor, STEP_ENABLING, PATIENCE);
    if (!xr_entity_enable(anchor->session, space, XR_SPACE_COMPONENT_TYPE_LOCATABLE_FB) ||
        !xr_entity_enable(anchor->session, space, XR_SPACE_COMPONENT_TYPE_STORABLE_FB)) {
        give_up(anchor);
    } else if (anchor->session->runtime->has[FEATURE_SHARING]) {
        xr_entity_enable(anchor->session, space, XR_SPACE_COMPONENT_TYPE_SHARABLE_FB);
    }
}

static void take_query_result(xr_anchor *anchor) {
    xr_entity_list *found = &anchor->query.found;
    if (found->count == 0) {
        give_up(anchor);
        return;
    }
    XrSpaceQueryResultFB chosen = found->items[--found->count];
    for (uint32_t i = 0; i < found->count; i++) {
        if (found->items[i].space == anchor->current.space) {
            found->items[i].space = XR_NULL_HANDLE; /* a runtime may hand out a handle that we hold already */
        }
    }
    xr_entity_list_free(found);
    enable(anchor, chosen.space, chosen.uuid);
}

static void adopt_candidate(xr_anchor *anchor) {
    held_anchor adopted = anchor->candidate;
    bool is_another = !content_id_equal(adopted.record.uuid, anchor->current.record.uuid);
    if (anchor->current.space && is_another) {
        discard_current(anchor);
    }
    anchor->candidate = anchor->current; /* at most a second handle of the same anchor */
    anchor->current = adopted;
    rest(anchor);
    if (!adopted.is_saved) {
        const XrSpaceSaveInfoFB info = {
            .type = XR_TYPE_SPACE_SAVE_INFO_FB,
            .space = adopted.space,
            .location = XR_SPACE_STORAGE_LOCATION_LOCAL_FB,
            .persistenceMode = XR_SPACE_PERSISTENCE_MODE_INDEFINITE_FB,
        };
        const xr_session *session = anchor->session;
        await(anchor, STEP_SAVING, PATIENCE,
              session->runtime->call.xrSaveSpaceFB(session->handle, &info, &anchor->request));
    }
}

static void share(xr_anchor *anchor) {
    XrUuid group = uuid_of(anchor->group);
    anchor->group = (content_id){0};
    const XrShareSpacesRecipientGroupsMETA recipient = {
        .type = XR_TYPE_SHARE_SPACES_RECIPIENT_GROUPS_META, .groupCount = 1, .groups = &group};
    const XrShareSpacesInfoMETA info = {
        .type = XR_TYPE_SHARE_SPACES_INFO_META,
        .spaceCount = 1,
        .spaces = &anchor->current.space,
        .recipientInfo = (const XrShareSpacesRecipientBaseHeaderMETA *)&recipient,
    };
    const xr_session *session = anchor->session;
    await(anchor, STEP_SHARING, CLOUD_PATIENCE,
          session->runtime->call.xrShareSpacesMETA(session->handle, &info, &anchor->request));
}

static void load(xr_anchor *anchor) {
    rest(anchor);
    if (anchor_record_load(anchor->folder, &anchor->candidate.record)) {
        XrUuid uuid = uuid_of(anchor->candidate.record.uuid);
        anchor->candidate.is_saved = true;
        anchor->is_in_background = anchor->has_sought;
        xr_query_uuids(&anchor->query, anchor->session, &uuid, 1);
        begin(anchor, STEP_LOADING, PATIENCE);
    }
    anchor->has_sought = true;
}

static bool is_candidate_ready(const xr_anchor *anchor) {
    rigid pose;
    return xr_entity_has(anchor->session, anchor->candidate.space, XR_SPACE_COMPONENT_TYPE_STORABLE_FB) &&
           xr_entity_locate(anchor->session, anchor->candidate.space, &pose);
}

static void advance_at_rest(xr_anchor *anchor, bool is_late) {
    if (!anchor->current.space) {
        if (is_late || !anchor->has_sought) {
            load(anchor);
        }
    } else if (!content_id_is_none(anchor->group) &&
               (is_late ||
                xr_entity_has(anchor->session, anchor->current.space, XR_SPACE_COMPONENT_TYPE_SHARABLE_FB))) {
        share(anchor);
    }
}

static void advance(xr_anchor *anchor) {
    bool is_late = anchor->now > anchor->deadline;
    bool is_querying = anchor->step == STEP_LOADING || anchor->step == STEP_FETCHING;
    if (anchor->step == STEP_AT_REST) {
        advance_at_rest(anchor, is_late);
    } else if (is_querying && !anchor->query.is_running) {
        take_query_result(anchor);
    } else if (anchor->step == STEP_ENABLING && is_candidate_ready(anchor)) {
        adopt_candidate(anchor);
    } else if (is_late) {
        give_up(anchor);
    }
}

static bool is_awaited(const xr_anchor *anchor, anchor_step step, XrAsyncRequestIdFB request) {
    return anchor->step == step && anchor->request == request;
}

static void take_creation(xr_anchor *anchor, const XrEventDataSpatialAnchorCreateCompleteFB *created) {
    bool is_wanted = is_awaited(anchor, STEP_CREATING, created->requestId);
    if (XR_SUCCEEDED(created->result) && is_wanted) {
        enable(anchor, created->space, created->uuid);
    } else if (XR_SUCCEEDED(created->result)) {
        xrDestroySpace(created->space);
    } else if (is_wanted) {
        give_up(anchor);
    }
}

static void end_step(xr_anchor *anchor, bool has_succeeded) {
    if (has_succeeded) {
        rest(anchor);
    } else {
        give_up(anchor);
    }
}

void xr_anchor_take_event(xr_anchor *anchor, const XrEventDataBuffer *event) {
    xr_query_take_event(&anchor->query, anchor->session, event);
    if (event->type == XR_TYPE_EVENT_DATA_SPATIAL_ANCHOR_CREATE_COMPLETE_FB) {
        take_creation(anchor, (const XrEventDataSpatialAnchorCreateCompleteFB *)event);
    } else if (event->type == XR_TYPE_EVENT_DATA_SPACE_SAVE_COMPLETE_FB) {
        const XrEventDataSpaceSaveCompleteFB *saved = (const XrEventDataSpaceSaveCompleteFB *)event;
        if (is_awaited(anchor, STEP_SAVING, saved->requestId)) {
            anchor->current.is_saved = XR_SUCCEEDED(saved->result);
            end_step(anchor,
                     anchor->current.is_saved && anchor_record_save(anchor->folder, &anchor->current.record));
        }
    } else if (event->type == XR_TYPE_EVENT_DATA_SHARE_SPACES_COMPLETE_META) {
        const XrEventDataShareSpacesCompleteMETA *shared = (const XrEventDataShareSpacesCompleteMETA *)event;
        if (is_awaited(anchor, STEP_SHARING, shared->requestId)) {
            end_step(anchor, XR_SUCCEEDED(shared->result));
        }
    } else if (event->type == XR_TYPE_EVENT_DATA_SPACE_ERASE_COMPLETE_FB) {
        xrDestroySpace(((const XrEventDataSpaceEraseCompleteFB *)event)->space);
    }
}

const char *xr_anchor_sense(xr_anchor *anchor, double now, anchor_input *input) {
    anchor->now = now;
    advance(anchor);
    *input = (anchor_input){.frame_id = anchor->current.record.frame_id,
                            .can_share = anchor->session->runtime->has[FEATURE_SHARING]};
    bool is_coming =
        anchor->step >= STEP_LOADING && anchor->step <= STEP_ENABLING && !anchor->is_in_background;
    bool is_outdated = is_coming && !content_id_equal(anchor->candidate.record.frame_id, input->frame_id);
    if (!is_outdated && xr_session_locate(anchor->session, anchor->current.space, &input->pose)) {
        input->state = ANCHOR_LOCATED;
    } else if (is_coming) {
        input->state = ANCHOR_PENDING;
    } else {
        input->state = anchor->current.space ? ANCHOR_LOST : ANCHOR_NONE;
    }
    return anchor->notice;
}

static void start_anew(xr_anchor *anchor, content_id frame_id) {
    rest(anchor);
    anchor->candidate.record.frame_id = frame_id;
    anchor->group = (content_id){0};
    anchor->notice = NULL;
}

/* The old anchor goes first: staff realign because it is wrong, so it must not come back if this one fails.
 */
static void create(xr_anchor *anchor, rigid pose) {
    discard_current(anchor);
    anchor->is_making = true;
    const xr_session *session = anchor->session;
    const XrSpatialAnchorCreateInfoFB info = {
        .type = XR_TYPE_SPATIAL_ANCHOR_CREATE_INFO_FB,
        .space = session->tracking,
        .poseInSpace = xr_of_rigid(pose),
        .time = session->time,
    };
    await(anchor, STEP_CREATING, PATIENCE,
          session->runtime->call.xrCreateSpatialAnchorFB(session->handle, &info, &anchor->request));
}

void xr_anchor_obey(xr_anchor *anchor, const app_requests *requests) {
    bool can_share = anchor->session->runtime->has[FEATURE_SHARING];
    if (requests->saves_anchor) {
        start_anew(anchor, requests->anchor_frame_id);
        create(anchor, requests->anchor_pose);
    } else if (requests->loads_shared_anchor && can_share) {
        start_anew(anchor, requests->anchor_frame_id);
        xr_query_group(&anchor->query, anchor->session, uuid_of(requests->anchor_group));
        begin(anchor, STEP_FETCHING, CLOUD_PATIENCE);
    }
    if (requests->shares_anchor && can_share) {
        anchor->group = requests->anchor_group;
    }
}

#endif
