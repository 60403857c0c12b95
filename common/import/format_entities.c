/* Meta's lists of spatial entities: current MRUK, and IWER, which spells the keys differently and lays its
 * planes another way. Both leave out what is zero or empty, so nearly every key is optional.
 *
 * The list is flat. A room is an entity that names its members, so reading one is a pass over the list that
 * skips the others'. Where there is at most one room, everything belongs to it. */
#include <strings.h>

#include "common/base/memory.h"
#include "common/import/room_mesh.h"
#include "common/import/scan_format.h"

enum { MAX_ENTITIES = 50000 };

typedef struct {
    const char *label, *locatable, *rectangle, *outline, *volume, *mesh;
    pose plane; /* from a plane's (u, v, 0) to its entity's frame */
} dialect;

static const dialect mruk = {
    .label = "semanticLabelMETA",
    .locatable = "locatableMETA",
    .rectangle = "bounded2DMETA",
    .outline = "boundary2DMETA",
    .volume = "bounded3DMETA",
    .mesh = "triangleMeshMETA",
    .plane = {.x = {1, 0, 0}, .y = {0, 1, 0}},
};

static const dialect iwer = {
    .label = "semanticLabel_META",
    .locatable = "locatable_META",
    .rectangle = "bounded2D_META",
    .outline = "boundary2D_META",
    .volume = "bounded3D_META",
    .mesh = "triangleMesh_META",
    .plane = {.x = {1, 0, 0}, .y = {0, 0, 1}},
};

/* A zero may be left out. A null is no zero: it is what many programs write for a number that was not finite.
 */
static float number_at(json *json, const cJSON *object, const char *key) {
    const cJSON *written = cJSON_GetObjectItem(object, key);
    if (cJSON_IsNull(written)) {
        json_expected(json, written, "a number");
    }
    return (float)json_number(json, json_find(json, object, key), 0);
}

static vec3 read_xyz(json *json, const cJSON *object) {
    return (vec3){number_at(json, object, "x"), number_at(json, object, "y"), number_at(json, object, "z")};
}

static void read_bounds(json *json, const cJSON *bounds, vec3 *low, vec3 *high) {
    const cJSON *extent = json_find(json, bounds, "extent");
    vec3 size = {number_at(json, extent, "width"), number_at(json, extent, "height"),
                 number_at(json, extent, "depth")};
    *low = read_xyz(json, json_find(json, bounds, "offset"));
    *high = vec3_add(*low, size);
}

/* By the quaternion (axis, w), which need not have unit length. */
static vec3 rotate(vec3 axis, float w, vec3 v) {
    vec3 turn = vec3_cross(axis, vec3_add_scaled(vec3_cross(axis, v), w, v));
    return vec3_add_scaled(v, 2 / (vec3_dot(axis, axis) + w * w), turn);
}

static pose read_pose(json *json, const cJSON *locatable) {
    pose placed = POSE_IDENTITY;
    placed.origin = read_xyz(json, json_find(json, locatable, "position"));
    const cJSON *orientation = json_find(json, locatable, "orientation");
    vec3 axis = read_xyz(json, orientation);
    float w = number_at(json, orientation, "w");
    if (isnormal(vec3_dot(axis, axis) + w * w)) {
        placed.x = rotate(axis, w, placed.x);
        placed.y = rotate(axis, w, placed.y);
        placed.z = rotate(axis, w, placed.z);
    } else if (orientation) {
        json_fail(json, orientation, "is not a rotation; expected a quaternion of length 1");
    }
    return placed;
}

static void read_plane(scan_reader *reader, const dialect *keys, scanned_item item) {
    json *json = reader->json;
    item.pose = pose_compose(item.pose, keys->plane);
    const cJSON *rectangle = json_find(json, item.source, keys->rectangle);
    vec3 low;
    vec3 high;
    read_bounds(json, rectangle, &low, &high);
    const scanned_plane plane = {
        .outline = json_find(json, json_find(json, item.source, keys->outline), "vertices"),
        .dimensions = 2,
        .has_bounds = rectangle,
        .low = {low.x, low.y},
        .high = {high.x, high.y},
    };
    scan_reader_add_plane(reader, &item, &plane);
}

static void read_solids(scan_reader *reader, const dialect *keys, const scanned_item *item) {
    json *json = reader->json;
    const cJSON *volume = json_find(json, item->source, keys->volume);
    if (volume) {
        vec3 low;
        vec3 high;
        read_bounds(json, volume, &low, &high);
        scan_reader_add_volume(reader, item, low, high);
    }
    const cJSON *mesh = json_find(json, item->source, keys->mesh);
    if (mesh && reader->wants_mesh) {
        geometry_add_mesh(json, json_find(json, mesh, "vertices"), json_find(json, mesh, "indices"),
                          &item->pose, &reader->scene.mesh);
    }
}

static scanned_item read_item(scan_reader *reader, const dialect *keys, const cJSON *entity) {
    scanned_item item =
        scan_reader_labelled_item(reader, entity, json_find(reader->json, entity, keys->label));
    item.pose = read_pose(reader->json, json_find(reader->json, entity, keys->locatable));
    return item;
}

static const cJSON *entities_of(json *json) {
    const cJSON *entities = json_find(json, json->root, "spatialEntities");
    json_count(json, entities, MAX_ENTITIES);
    return entities;
}

/* Counts the rooms, and finds the one at `index` if there is one. */
static uint32_t find_room(json *json, uint32_t index, const cJSON **room) {
    uint32_t count = 0;
    json_each(entity, json, entities_of(json)) {
        bool is_room = json_find(json, entity, "spaceContainerMETA") ||
                       json_find(json, entity, "roomLayoutMETA") || json_find(json, entity, "roomMeshMETA");
        if (is_room && count++ == index) {
            *room = entity;
        }
    }
    return count;
}

/* Sorted, for bsearch. */
typedef struct {
    const char **uuids;
    size_t count;
} uuid_set;

static int compare_uuids(const void *a, const void *b) {
    return strcasecmp(*(const char *const *)a, *(const char *const *)b);
}

static uuid_set read_uuids(json *json, const cJSON *list) {
    uuid_set set = {.uuids = memory_new(json_count(json, list, MAX_ENTITIES), sizeof(char *))};
    json_each(uuid, json, list) {
        set.uuids[set.count++] = json_text(json, uuid, "");
    }
    qsort(set.uuids, set.count, sizeof(char *), compare_uuids);
    return set;
}

static bool has_uuid(const uuid_set *set, const char *uuid) {
    return bsearch(&uuid, set->uuids, set->count, sizeof(char *), compare_uuids);
}

typedef struct {
    uuid_set members, walls;
    const char *floor, *ceiling;
} room_plan;

static room_plan read_plan(json *json, const cJSON *room) {
    const cJSON *layout = json_find(json, room, "roomLayoutMETA");
    return (room_plan){
        .members = read_uuids(json, json_find(json, json_find(json, room, "spaceContainerMETA"), "uuids")),
        .walls = read_uuids(json, json_find(json, layout, "wallUuids")),
        .floor = json_text(json, json_find(json, layout, "floorUuid"), NULL),
        .ceiling = json_text(json, json_find(json, layout, "ceilingUuid"), NULL),
    };
}

static surface_kind role_in(const room_plan *plan, const char *uuid) {
    if (plan->floor && strcasecmp(uuid, plan->floor) == 0) {
        return SURFACE_FLOOR;
    }
    if (plan->ceiling && strcasecmp(uuid, plan->ceiling) == 0) {
        return SURFACE_CEILING;
    }
    return has_uuid(&plan->walls, uuid) ? SURFACE_WALL : SURFACE_OTHER;
}

static void read_room(scan_reader *reader, const dialect *keys, uint32_t index) {
    json *json = reader->json;
    const cJSON *room = NULL;
    bool is_only_room = find_room(json, index, &room) <= 1;
    pose room_pose = read_pose(json, json_find(json, room, keys->locatable));
    room_mesh_read(reader, json_find(json, room, "roomMeshMETA"), &room_pose);
    bool needs_planes = reader->scene.floor_count == 0;

    room_plan plan = read_plan(json, room);
    json_each(entity, json, entities_of(json)) {
        const char *uuid = json_text(json, json_find(json, entity, "uuid"), "");
        surface_kind role = role_in(&plan, uuid);
        if (is_only_room || role != SURFACE_OTHER || has_uuid(&plan.members, uuid)) {
            scanned_item item = read_item(reader, keys, entity);
            item.kind = role == SURFACE_OTHER ? item.kind : role;
            bool is_only_a_plane = item.kind == SURFACE_FURNITURE && !json_find(json, entity, keys->volume);
            if (item.kind == SURFACE_FURNITURE ? is_only_a_plane
                                               : needs_planes || item.kind == SURFACE_DOOR) {
                read_plane(reader, keys, item);
            }
            read_solids(reader, keys, &item);
        }
    }
    free(plan.members.uuids);
    free(plan.walls.uuids);
}

static bool is_mruk(json *json) {
    return scan_format_has_type(json, "scene_META");
}

static uint32_t count_mruk_rooms(json *json) {
    const cJSON *first = NULL;
    uint32_t count = find_room(json, 0, &first);
    return first ? count : 1;
}

static void read_mruk_room(scan_reader *reader, uint32_t index) {
    read_room(reader, &mruk, index);
}

static bool is_iwer(json *json) {
    return scan_format_has_type(json, "scene");
}

static void read_iwer_room(scan_reader *reader, uint32_t index) {
    read_room(reader, &iwer, index);
}

const scan_format mruk_format = {
    .name = "MRUK", .recognises = is_mruk, .count_rooms = count_mruk_rooms, .read_room = read_mruk_room};

const scan_format iwer_format = {.name = "IWER", .recognises = is_iwer, .read_room = read_iwer_room};
