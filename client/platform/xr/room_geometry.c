/* A member has a pose and any of a plane, a volume and a mesh. A plane lies in the member's XY, and a volume
 * has +Z up. A table has both, and its origin is on its top; only floors, walls and ceilings are read as
 * planes, and a volume is read from both of its bounds. */
#include "client/platform/xr/room_geometry.h"

#if XR_HAS_ENTITIES

#include <string.h>

#include "client/platform/xr/poses.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/import/surfaces.h"

/* Any other comes back as OTHER. */
#define KNOWN_LABELS                                                                                        \
    "FLOOR,CEILING,WALL_FACE,INVISIBLE_WALL_FACE,DOOR_FRAME,WINDOW_FRAME,WALL_ART,TABLE,COUCH,BED,STORAGE," \
    "SCREEN,LAMP,PLANT,GLOBAL_MESH,OTHER"

enum { LABELS_SIZE = 512, MAX_MEMBERS = SCENE_MAX_WALLS + SCENE_MAX_BOXES };

static void add_members(xr_uuid_list *list, const XrUuidEXT *uuids, uint32_t count) {
    static const XrUuidEXT none = {0};
    for (uint32_t i = 0; i < count && list->count < MAX_MEMBERS; i++) {
        bool is_new = memcmp(&uuids[i], &none, sizeof none) != 0;
        for (uint32_t j = 0; j < list->count && is_new; j++) {
            is_new = memcmp(&uuids[i], &list->uuids[j], sizeof none) != 0;
        }
        if (is_new) {
            list->uuids = memory_grow(list->uuids, list->count, sizeof none);
            list->uuids[list->count++] = uuids[i];
        }
    }
}

static void add_contents(const xr_session *session, XrSpace room, xr_uuid_list *list) {
    PFN_xrGetSpaceContainerFB get = session->runtime->call.xrGetSpaceContainerFB;
    XrSpaceContainerFB container = {.type = XR_TYPE_SPACE_CONTAINER_FB};
    if (XR_FAILED(get(session->handle, room, &container))) {
        return;
    }
    container.uuidCapacityInput = container.uuidCountOutput;
    container.uuids = memory_new(container.uuidCountOutput, sizeof *container.uuids);
    if (XR_SUCCEEDED(get(session->handle, room, &container))) {
        add_members(list, container.uuids, container.uuidCountOutput);
    }
    free(container.uuids);
}

static void add_layout(const xr_session *session, XrSpace room, xr_uuid_list *list) {
    PFN_xrGetSpaceRoomLayoutFB get = session->runtime->call.xrGetSpaceRoomLayoutFB;
    XrRoomLayoutFB layout = {.type = XR_TYPE_ROOM_LAYOUT_FB};
    if (XR_FAILED(get(session->handle, room, &layout))) {
        return;
    }
    layout.wallUuidCapacityInput = layout.wallUuidCountOutput;
    layout.wallUuids = memory_new(layout.wallUuidCountOutput, sizeof *layout.wallUuids);
    if (XR_SUCCEEDED(get(session->handle, room, &layout))) {
        add_members(list, &layout.floorUuid, 1);
        add_members(list, &layout.ceilingUuid, 1);
        add_members(list, layout.wallUuids, layout.wallUuidCountOutput);
    }
    free(layout.wallUuids);
}

xr_uuid_list xr_room_members(const xr_session *session, XrSpace room) {
    xr_uuid_list list = {0};
    add_contents(session, room, &list);
    add_layout(session, room, &list);
    return list;
}

typedef struct {
    const xr_session *session;
    const xr_functions *call;
    XrSpace space;
    pose pose;
    char label[SCENE_LABEL_SIZE];
    surface_kind kind;
} member;

/* They come joined by commas. The first is the member's name, and any of them may say that it is a surface.
 */
static void read_labels(member *member) {
    const XrSemanticLabelsSupportInfoFB support = {
        .type = XR_TYPE_SEMANTIC_LABELS_SUPPORT_INFO_FB,
        .flags = XR_SEMANTIC_LABELS_SUPPORT_MULTIPLE_SEMANTIC_LABELS_BIT_FB |
                 XR_SEMANTIC_LABELS_SUPPORT_ACCEPT_DESK_TO_TABLE_MIGRATION_BIT_FB |
                 XR_SEMANTIC_LABELS_SUPPORT_ACCEPT_INVISIBLE_WALL_FACE_BIT_FB,
        .recognizedLabels = KNOWN_LABELS,
    };
    char text[LABELS_SIZE + 1] = {0};
    XrSemanticLabelsFB labels = {.type = XR_TYPE_SEMANTIC_LABELS_FB,
                                 .next = &support,
                                 .bufferCapacityInput = LABELS_SIZE,
                                 .buffer = text};
    XrResult result =
        member->call->xrGetSpaceSemanticLabelsFB(member->session->handle, member->space, &labels);
    char *rest = NULL;
    const char *label = XR_SUCCEEDED(result) ? strtok_r(text, ",", &rest) : NULL;
    text_copy(member->label, sizeof member->label, label ? label : "OTHER");
    for (; label; label = strtok_r(NULL, ",", &rest)) {
        surface_kind kind = surface_kind_of(label);
        member->kind = kind > member->kind ? kind : member->kind;
    }
}

static point_list read_outline(const member *member) {
    PFN_xrGetSpaceBoundary2DFB get = member->call->xrGetSpaceBoundary2DFB;
    XrBoundary2DFB boundary = {.type = XR_TYPE_BOUNDARY_2D_FB};
    point_list outline = {0};
    if (XR_FAILED(get(member->session->handle, member->space, &boundary)) ||
        boundary.vertexCountOutput > SCENE_MAX_RING_POINTS) {
        return outline;
    }
    boundary.vertexCapacityInput = boundary.vertexCountOutput;
    boundary.vertices = memory_new(boundary.vertexCountOutput, sizeof *boundary.vertices);
    if (XR_SUCCEEDED(get(member->session->handle, member->space, &boundary))) {
        outline =
            (point_list){memory_new(boundary.vertexCountOutput, sizeof(vec3)), boundary.vertexCountOutput};
    }
    for (uint32_t i = 0; i < outline.count; i++) {
        outline.points[i] =
            pose_point(&member->pose, (vec3){boundary.vertices[i].x, boundary.vertices[i].y, 0});
    }
    free(boundary.vertices);
    return outline;
}

static void read_plane(const member *member, scene *room, scene *rough) {
    vec3 corners[RECTANGLE_CORNERS];
    point_list bounds = {.points = corners};
    XrRect2Df rectangle = {0};
    if (XR_SUCCEEDED(
            member->call->xrGetSpaceBoundingBox2DFB(member->session->handle, member->space, &rectangle))) {
        vec2 low = {rectangle.offset.x, rectangle.offset.y};
        vec2 size = {rectangle.extent.width, rectangle.extent.height};
        surfaces_place_rectangle(&member->pose, low, vec2_add(low, size), corners);
        bounds.count = RECTANGLE_CORNERS;
    }
    point_list outline = read_outline(member);
    surfaces_add_plane(room, rough, member->kind, member->label, outline, bounds);
    free(outline.points);
}

static void read_volume(const member *member, scene *room) {
    XrRect3DfFB bounds = {0};
    if (XR_FAILED(member->call->xrGetSpaceBoundingBox3DFB(member->session->handle, member->space, &bounds))) {
        return;
    }
    vec3 low = {bounds.offset.x, bounds.offset.y, bounds.offset.z};
    vec3 size = {bounds.extent.width, bounds.extent.height, bounds.extent.depth};
    scene_box box;
    if (surfaces_make_box(member->label, &member->pose, low, vec3_add(low, size), &box)) {
        scene_add_box(room, box);
    }
}

static void append_mesh(scene_mesh *mesh, const XrSpaceTriangleMeshMETA *added, const pose *pose) {
    uint32_t triangle_count = added->indexCountOutput / 3;
    mesh->vertices =
        memory_resize(mesh->vertices, mesh->vertex_count + added->vertexCountOutput, sizeof(vec3));
    mesh->indices = memory_resize(mesh->indices, mesh->triangle_count + triangle_count, 3 * sizeof(uint32_t));
    for (uint32_t i = 0; i < added->vertexCountOutput; i++) {
        mesh->vertices[mesh->vertex_count + i] = pose_point(pose, vec3_of_xr(added->vertices[i]));
    }
    for (uint32_t i = 0; i < 3 * triangle_count; i++) {
        mesh->indices[3 * mesh->triangle_count + i] = mesh->vertex_count + added->indices[i];
    }
    mesh->vertex_count += added->vertexCountOutput;
    mesh->triangle_count += triangle_count;
}

static void read_mesh(const member *member, scene_mesh *mesh) {
    const XrSpaceTriangleMeshGetInfoMETA info = {.type = XR_TYPE_SPACE_TRIANGLE_MESH_GET_INFO_META};
    XrSpaceTriangleMeshMETA added = {.type = XR_TYPE_SPACE_TRIANGLE_MESH_META};
    if (XR_FAILED(member->call->xrGetSpaceTriangleMeshMETA(member->space, &info, &added)) ||
        added.indexCountOutput < 3) {
        return;
    }
    added.vertexCapacityInput = added.vertexCountOutput;
    added.indexCapacityInput = added.indexCountOutput;
    added.vertices = memory_new(added.vertexCountOutput, sizeof *added.vertices);
    added.indices = memory_new(added.indexCountOutput, sizeof *added.indices);
    if (XR_SUCCEEDED(member->call->xrGetSpaceTriangleMeshMETA(member->space, &info, &added))) {
        append_mesh(mesh, &added, &member->pose);
    }
    free(added.vertices);
    free(added.indices);
}

static bool read_member(const xr_session *session, XrSpace space, scene *room, scene *rough) {
    rigid placed;
    if (!xr_entity_locate(session, space, &placed)) {
        return false;
    }
    member member = {
        .session = session,
        .call = &session->runtime->call,
        .space = space,
        .pose = {rigid_right(placed), rigid_up(placed), vec3_scale(rigid_forward(placed), -1),
                 placed.position},
    };
    read_labels(&member);
    bool has_volume = xr_entity_has(session, space, XR_SPACE_COMPONENT_TYPE_BOUNDED_3D_FB);
    if (!(has_volume && member.kind == SURFACE_FURNITURE) &&
        xr_entity_has(session, space, XR_SPACE_COMPONENT_TYPE_BOUNDED_2D_FB)) {
        read_plane(&member, room, rough);
    }
    if (has_volume) {
        read_volume(&member, room);
    }
    if (session->runtime->has[FEATURE_ROOM_MESH] &&
        xr_entity_has(session, space, XR_SPACE_COMPONENT_TYPE_TRIANGLE_MESH_META)) {
        read_mesh(&member, &room->mesh);
    }
    return true;
}

uint32_t xr_room_survey(const xr_session *session, const xr_entity_list *members, scene *room) {
    *room = (scene){0};
    scene rough = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < members->count; i++) {
        count += read_member(session, members->items[i].space, room, &rough);
    }
    surfaces_finish(room, &rough);
    return count;
}

#endif
