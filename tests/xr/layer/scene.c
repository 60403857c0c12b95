/* What the entities of a room say of themselves. In world.json every list is flat. */
#include <string.h>

#include "tests/xr/layer/layer.h"

static const cJSON *component(XrSpace space, const char *key) {
    const held_entity *entity = find_held(space);
    return entity ? cJSON_GetObjectItem(entity->source, key) : NULL;
}

typedef enum { AS_FLOATS, AS_INDICES, AS_UUIDS } number_form;

/* `size` is that of one of the caller's items, which may hold several numbers. */
static XrResult give_numbers(XrSession session, const cJSON *list, number_form form, size_t size,
                             uint32_t capacity, uint32_t *count, void *items) {
    buffer bytes = {0};
    const cJSON *number = NULL;
    cJSON_ArrayForEach(number, list) {
        float real = (float)number->valuedouble;
        uint32_t whole = (uint32_t)number->valueint;
        XrUuid uuid = uuid_of(whole);
        if (form == AS_UUIDS) {
            buffer_append(&bytes, &uuid, sizeof uuid);
        } else {
            buffer_append(&bytes, form == AS_FLOATS ? (const void *)&real : &whole, sizeof whole);
        }
    }
    XrResult result =
        give_list(session, bytes.data, (uint32_t)(bytes.size / size), size, capacity, count, items);
    buffer_free(&bytes);
    return result;
}

static XrResult get_rectangle(XrSession session, XrSpace space, XrRect2Df *rectangle) {
    const cJSON *plane = component(space, "plane");
    uint32_t count = 0;
    return plane ? give_numbers(session, plane, AS_FLOATS, sizeof *rectangle, 1, &count, rectangle)
                 : misuse("this entity has no plane");
}

static XrResult get_volume(XrSession session, XrSpace space, XrRect3DfFB *bounds) {
    const cJSON *volume = component(space, "volume");
    uint32_t count = 0;
    return volume ? give_numbers(session, volume, AS_FLOATS, sizeof *bounds, 1, &count, bounds)
                  : misuse("this entity has no volume");
}

static XrResult get_boundary(XrSession session, XrSpace space, XrBoundary2DFB *boundary) {
    if (!component(space, "plane") || boundary->type != XR_TYPE_BOUNDARY_2D_FB) {
        return misuse("a boundary was asked for wrongly");
    }
    return give_numbers(session, component(space, "boundary"), AS_FLOATS, sizeof *boundary->vertices,
                        boundary->vertexCapacityInput, &boundary->vertexCountOutput, boundary->vertices);
}

/* A client that does not say which labels it knows gets OTHER for all. */
static XrResult get_labels(XrSession session, XrSpace space, XrSemanticLabelsFB *labels) {
    const char *text = cJSON_GetStringValue(component(space, "labels"));
    const XrSemanticLabelsSupportInfoFB *support = labels->next;
    if (!text || labels->type != XR_TYPE_SEMANTIC_LABELS_FB) {
        return misuse("labels were asked for wrongly");
    }
    char first[XR_MAX_PATH_LENGTH];
    snprintf(first, sizeof first, "%.*s", (int)strcspn(text, ","), text);
    if (!support || support->type != XR_TYPE_SEMANTIC_LABELS_SUPPORT_INFO_FB ||
        !strstr(support->recognizedLabels, first)) {
        text = "OTHER";
    }
    return give_list(session, text, (uint32_t)strlen(text) + 1, 1, labels->bufferCapacityInput,
                     &labels->bufferCountOutput, labels->buffer);
}

static XrUuid uuid_at(XrSpace space, const char *key) {
    const cJSON *id = component(space, key);
    return uuid_of(id ? (uint32_t)id->valueint : 0);
}

static XrResult get_layout(XrSession session, XrSpace space, XrRoomLayoutFB *layout) {
    if (!component(space, "walls") || layout->type != XR_TYPE_ROOM_LAYOUT_FB) {
        return misuse("a room's layout was asked for wrongly");
    }
    layout->floorUuid = uuid_at(space, "floor");
    layout->ceilingUuid = uuid_at(space, "ceiling");
    return give_numbers(session, component(space, "walls"), AS_UUIDS, sizeof(XrUuid),
                        layout->wallUuidCapacityInput, &layout->wallUuidCountOutput, layout->wallUuids);
}

static XrResult get_container(XrSession session, XrSpace space, XrSpaceContainerFB *container) {
    if (!component(space, "members") || container->type != XR_TYPE_SPACE_CONTAINER_FB) {
        return misuse("a room's members were asked for wrongly");
    }
    return give_numbers(session, component(space, "members"), AS_UUIDS, sizeof(XrUuid),
                        container->uuidCapacityInput, &container->uuidCountOutput, container->uuids);
}

static XrResult get_mesh(XrSpace space, const XrSpaceTriangleMeshGetInfoMETA *info,
                         XrSpaceTriangleMeshMETA *mesh) {
    if (!component(space, "vertices") || info->type != XR_TYPE_SPACE_TRIANGLE_MESH_GET_INFO_META ||
        mesh->type != XR_TYPE_SPACE_TRIANGLE_MESH_META) {
        return misuse("a mesh was asked for wrongly");
    }
    XrResult result =
        give_numbers(layer.session, component(space, "vertices"), AS_FLOATS, sizeof *mesh->vertices,
                     mesh->vertexCapacityInput, &mesh->vertexCountOutput, mesh->vertices);
    return XR_FAILED(result)
               ? result
               : give_numbers(layer.session, component(space, "indices"), AS_INDICES, sizeof *mesh->indices,
                              mesh->indexCapacityInput, &mesh->indexCountOutput, mesh->indices);
}

static XrResult request_capture(XrSession session, const XrSceneCaptureRequestInfoFB *info,
                                XrAsyncRequestIdFB *request) {
    if (info->type != XR_TYPE_SCENE_CAPTURE_REQUEST_INFO_FB) {
        return misuse("a capture was asked for wrongly");
    }
    journal("room captured");
    layer.has_captured = true;
    *request = ++layer.last_request;
    POST(XrEventDataSceneCaptureCompleteFB, .type = XR_TYPE_EVENT_DATA_SCENE_CAPTURE_COMPLETE_FB,
         .requestId = *request);
    return check_session(session);
}

const override scene_overrides[] = {
    OVERRIDE(xrGetSpaceBoundingBox2DFB, get_rectangle),
    OVERRIDE(xrGetSpaceBoundingBox3DFB, get_volume),
    OVERRIDE(xrGetSpaceBoundary2DFB, get_boundary),
    OVERRIDE(xrGetSpaceSemanticLabelsFB, get_labels),
    OVERRIDE(xrGetSpaceRoomLayoutFB, get_layout),
    OVERRIDE(xrGetSpaceContainerFB, get_container),
    OVERRIDE(xrGetSpaceTriangleMeshMETA, get_mesh),
    OVERRIDE(xrRequestSceneCaptureFB, request_capture),
    {0},
};
