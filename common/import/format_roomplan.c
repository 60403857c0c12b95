/* Apple's RoomPlan: a CapturedRoom, or a CapturedStructure, as Swift's JSONEncoder writes them. Its frame is
 * ours, and every item has a size around its origin.
 *
 * A structure has the lists of a room, merged, and its `rooms` repeat them unmerged in the same frame. People
 * walk between those, so what is offered as a room here is a storey. */
#include <string.h>
#include <strings.h>

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/import/scan_format.h"

#define CURVE_ERROR 0.005f /* between a curved wall and the straight ones that stand for it */

enum { MAX_ITEMS = 10000, MAX_CURVE_PARTS = 64, HIGHEST_STOREY = 1000 };

typedef struct {
    const cJSON **items;
    uint32_t count;
} item_list;

static void append_items(json *json, const cJSON *owner, const char *key, item_list *list) {
    json_each(item, json, json_find(json, owner, key)) {
        if (list->count == MAX_ITEMS) {
            json_fail(json, item, "is past the limit of %d %s", MAX_ITEMS, key);
        }
        list->items = memory_grow(list->items, list->count, sizeof(cJSON *));
        list->items[list->count++] = item;
    }
}

/* The merged list, or else those of the rooms. The caller frees it. */
static item_list items_of(json *json, const char *key) {
    item_list list = {0};
    append_items(json, json->root, key, &list);
    json_each(room, json, list.count == 0 ? json_find(json, json->root, "rooms") : NULL) {
        append_items(json, room, key, &list);
    }
    return list;
}

static int storey_of(json *json, const cJSON *item) {
    return (int)json_integer(json, json_find(json, item, "story"), -HIGHEST_STOREY, HIGHEST_STOREY, 0);
}

static item_list items_on_storey(json *json, const char *key, int storey) {
    item_list list = items_of(json, key);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list.count; i++) {
        list.items[kept] = list.items[i];
        kept += storey_of(json, list.items[i]) == storey;
    }
    list.count = kept;
    return list;
}

/* Counts the storeys that have a floor or a wall, and finds the number of the one at `index`, from below. */
static uint32_t find_storey(json *json, uint32_t index, int *storey) {
    bool is_used[2 * HIGHEST_STOREY + 1] = {0};
    const char *const keys[] = {"floors", "walls"};
    for (size_t key = 0; key < COUNT_OF(keys); key++) {
        item_list list = items_of(json, keys[key]);
        for (uint32_t i = 0; i < list.count; i++) {
            is_used[storey_of(json, list.items[i]) + HIGHEST_STOREY] = true;
        }
        free(list.items);
    }
    uint32_t count = 0;
    for (int i = 0; i < (int)COUNT_OF(is_used); i++) {
        if (is_used[i] && count++ == index) {
            *storey = i - HIGHEST_STOREY;
        }
    }
    return count;
}

/* By columns: in one list as RoomPlan writes it, or in four as Swift writes a matrix. */
static pose read_transform(json *json, const cJSON *list) {
    float m[16] = {0};
    if (list && cJSON_IsArray(list->child) && json_count(json, list, 4) == 4) {
        float *column = m;
        json_each(item, json, list) {
            json_numbers(json, item, column, 4);
            column += 4;
        }
    } else {
        json_numbers(json, list, m, 16);
    }
    if (fabsf(m[3]) + fabsf(m[7]) + fabsf(m[11]) > 0.001f) {
        json_expected(json, list, "a matrix by columns, with the position in its last four numbers");
    }
    return (pose){{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

static scanned_item read_item(json *json, const cJSON *source, surface_kind kind) {
    return (scanned_item){
        .source = source, .kind = kind, .pose = read_transform(json, json_need(json, source, "transform"))};
}

static vec3 read_half_size(json *json, const cJSON *source) {
    return vec3_scale(geometry_vec3(json, json_need(json, source, "dimensions")), 0.5f);
}

static scanned_plane read_plane(json *json, const cJSON *surface) {
    vec3 half = read_half_size(json, surface);
    return (scanned_plane){.outline = json_find(json, surface, "polygonCorners"),
                           .dimensions = 3,
                           .has_bounds = true,
                           .low = {-half.x, -half.y},
                           .high = {half.x, half.y}};
}

/* Radians, or a Swift Measurement, whose unit's coefficient leads to degrees. */
static float read_angle(json *json, const cJSON *angle) {
    if (!cJSON_IsObject(angle)) {
        return (float)json_number(json, angle, 0);
    }
    const cJSON *unit = json_find(json, angle, "unit");
    const char *symbol = json_text(json, cJSON_IsObject(unit) ? json_find(json, unit, "symbol") : unit, "");
    const cJSON *converter = cJSON_IsObject(unit) ? json_find(json, unit, "converter") : NULL;
    double degrees = json_number(json, json_find(json, converter, "coefficient"),
                                 strncasecmp(symbol, "rad", 3) == 0 ? 1 / DEGREE : 1);
    return (float)json_number(json, json_need(json, angle, "value"), 0) * (float)degrees * DEGREE;
}

/* In a surface's local x and z. */
typedef struct {
    vec2 center;
    float radius, start, sweep;
} arc;

static vec2 arc_point(const arc *arc, float share) {
    float angle = arc->start + share * arc->sweep;
    return vec2_add_scaled(arc->center, arc->radius, (vec2){cosf(angle), sinf(angle)});
}

/* Apple does not say which way angles run. A surface lies around its origin, which settles it. */
static arc read_arc(json *json, const cJSON *curve) {
    arc read = {.center = geometry_vec2(json, json_find(json, curve, "center"))};
    read.radius = (float)json_number(json, json_need(json, curve, "radius"), 0);
    read.start = read_angle(json, json_need(json, curve, "startAngle"));
    read.sweep = read_angle(json, json_need(json, curve, "endAngle")) - read.start;
    if (!(read.radius > 0 && fabsf(read.sweep) <= 2 * PI + DEGREE)) {
        json_expected(json, curve, "an arc with a radius, of at most one turn");
    }
    arc mirrored = {read.center, read.radius, -read.start, -read.sweep};
    bool is_mirrored = vec2_length(arc_point(&mirrored, 0.5f)) < vec2_length(arc_point(&read, 0.5f)) - 0.01f;
    return is_mirrored ? mirrored : read;
}

static void add_curved_wall(scan_reader *reader, const scanned_item *wall, const cJSON *curve) {
    arc arc = read_arc(reader->json, curve);
    float half_height = read_half_size(reader->json, wall->source).y;
    float wanted = fabsf(arc.sweep) * sqrtf(arc.radius / (8 * CURVE_ERROR));
    int count = (int)ceilf(float_clamp(wanted, 1, MAX_CURVE_PARTS));
    for (int i = 0; i < count && !reader->json->failed; i++) {
        vec2 from = arc_point(&arc, (float)i / (float)count);
        vec2 along = vec2_sub(arc_point(&arc, (float)(i + 1) / (float)count), from);
        scanned_item part = *wall;
        part.pose = pose_compose(
            wall->pose, (pose){.x = {along.x, 0, along.y}, .y = VEC3_UP, .origin = {from.x, 0, from.y}});
        const scanned_plane plane = {
            .dimensions = 3, .has_bounds = true, .low = {0, -half_height}, .high = {1, half_height}};
        scan_reader_add_plane(reader, &part, &plane);
    }
}

static void add_surface(scan_reader *reader, const cJSON *surface, surface_kind kind) {
    scanned_item item = read_item(reader->json, surface, kind);
    const cJSON *curve = json_find(reader->json, surface, "curve");
    if (curve && kind == SURFACE_WALL) {
        add_curved_wall(reader, &item, curve);
    } else {
        scanned_plane plane = read_plane(reader->json, surface);
        scan_reader_add_plane(reader, &item, &plane);
    }
}

/* A wall of the file, and those of the scene that it became. */
typedef struct {
    const char *identifier;
    uint32_t first, count;
} named_wall;

typedef struct {
    named_wall *walls;
    uint32_t count;
} wall_names;

static wall_names read_walls(scan_reader *reader, int storey) {
    json *json = reader->json;
    item_list list = items_on_storey(json, "walls", storey);
    wall_names names = {memory_new(list.count, sizeof(named_wall)), list.count};
    for (uint32_t i = 0; i < list.count; i++) {
        uint32_t first = reader->scene.wall_count;
        add_surface(reader, list.items[i], SURFACE_WALL);
        names.walls[i] = (named_wall){json_text(json, json_find(json, list.items[i], "identifier"), ""),
                                      first, reader->scene.wall_count - first};
    }
    free(list.items);
    return names;
}

/* Before iOS 17 nothing names its parent. */
static named_wall parent_of(json *json, const cJSON *surface, const wall_names *names) {
    const char *parent = json_text(json, json_find(json, surface, "parentIdentifier"), NULL);
    for (uint32_t i = 0; parent && i < names->count; i++) {
        if (strcasecmp(parent, names->walls[i].identifier) == 0) {
            return names->walls[i];
        }
    }
    return (named_wall){0};
}

/* Swift writes a case of an enumeration as an object with one key, which holds the case's values. */
static bool is_open(json *json, const cJSON *door) {
    const cJSON *category = json_find(json, door, "category");
    return category && cJSON_IsObject(category) &&
           json_bool(json, json_find(json, category->child, "isOpen"), false);
}

static void read_doors(scan_reader *reader, const char *key, int storey, const wall_names *names) {
    json *json = reader->json;
    item_list list = items_on_storey(json, key, storey);
    for (uint32_t i = 0; i < list.count && reader->scene.door_count <= SCENE_MAX_DOORS; i++) {
        uint32_t index = reader->scene.door_count;
        add_surface(reader, list.items[i], SURFACE_DOOR);
        if (reader->scene.door_count > index &&
            (strcmp(key, "openings") == 0 || is_open(json, list.items[i]))) {
            named_wall parent = parent_of(json, list.items[i], names);
            scan_reader_add_doorway(reader,
                                    (doorway){reader->scene.doors[index], parent.first, parent.count});
        }
    }
    free(list.items);
}

static void read_floors(scan_reader *reader, int storey) {
    item_list list = items_on_storey(reader->json, "floors", storey);
    for (uint32_t i = 0; i < list.count; i++) {
        add_surface(reader, list.items[i], SURFACE_FLOOR);
    }
    free(list.items);
}

static void read_category(json *json, const cJSON *category, char label[SCENE_LABEL_SIZE]) {
    if (!category || !cJSON_IsObject(category)) {
        geometry_label(json, category, "other", label);
    } else {
        text_copy(label, SCENE_LABEL_SIZE, category->child ? category->child->string : "other");
    }
}

static void read_objects(scan_reader *reader, int storey) {
    json *json = reader->json;
    item_list list = items_on_storey(json, "objects", storey);
    for (uint32_t i = 0; i < list.count; i++) {
        scanned_item item = read_item(json, list.items[i], SURFACE_OTHER);
        read_category(json, json_find(json, item.source, "category"), item.label);
        vec3 half = read_half_size(json, item.source);
        scan_reader_add_volume(reader, &item, vec3_scale(half, -1), half);
    }
    free(list.items);
}

static bool has_lists(json *json, const cJSON *owner) {
    return cJSON_IsObject(owner) && json_find(json, owner, "walls") && json_find(json, owner, "objects");
}

static bool recognises(json *json) {
    const cJSON *rooms = json_find(json, json->root, "rooms");
    return has_lists(json, json->root) || (rooms && cJSON_IsArray(rooms) && has_lists(json, rooms->child));
}

static uint32_t count_rooms(json *json) {
    return find_storey(json, 0, &(int){0});
}

static void read_room(scan_reader *reader, uint32_t index) {
    int storey = 0;
    if (find_storey(reader->json, index, &storey) > 1) {
        snprintf(reader->name, sizeof reader->name, "Storey %d", storey);
    }
    read_floors(reader, storey);
    wall_names names = read_walls(reader, storey);
    read_doors(reader, "openings", storey, &names);
    read_doors(reader, "doors", storey, &names);
    read_objects(reader, storey);
    free(names.walls);
}

const scan_format roomplan_format = {
    .name = "RoomPlan", .recognises = recognises, .count_rooms = count_rooms, .read_room = read_room};
