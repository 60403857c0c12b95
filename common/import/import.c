#include "common/import/import.h"

#include <string.h>
#include <strings.h>

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/import/file_kind.h"
#include "common/import/mesh_fit.h"
#include "common/import/scan_format.h"
#include "common/import/scene_file.h"
#include "common/json/json_write.h"
#include "common/scene/scene_check.h"

static const scan_format *const formats[] = {
    &chicane_format, &mruk_format, &iwer_format, &older_mruk_format, &roomplan_format,
};

static bool check_size(size_t size, size_t max, reason *why) {
    return size <= max || refuse(why, "larger than the limit of %zu MiB", max >> 20);
}

bool scan_format_has_type(json *json, const char *type) {
    const char *given = cJSON_GetStringValue(json_find(json, json->root, "type"));
    return given && strcasecmp(given, type) == 0;
}

static const scan_format *find_format(json *json) {
    for (size_t i = 0; i < COUNT_OF(formats) && cJSON_IsObject(json->root); i++) {
        if (formats[i]->recognises(json)) {
            return formats[i];
        }
    }
    json_fail(json, json->root,
              "is not a room scan in a known format: expected a file from Meta's MRUK or IWER, from Apple's "
              "RoomPlan, or with \"type\": \"" SCENE_FILE_TYPE "\"");
    return NULL;
}

static scene read_room(json *json, const scan_format *format, uint32_t index, bool wants_mesh,
                       import_room *found) {
    scan_reader reader = {.json = json, .wants_mesh = wants_mesh};
    format->read_room(&reader, index);
    scan_reader_finish(&reader, !format->is_typed);
    *found =
        (import_room){.floor_area = scene_floor_area(&reader.scene), .box_count = reader.scene.box_count};
    memcpy(found->name, reader.name, sizeof found->name);
    return reader.scene;
}

/* Fills in the report's rooms, and returns the number of the largest. */
static uint32_t compare_rooms(json *json, const scan_format *format, import_report *report) {
    uint32_t largest = 0;
    for (uint32_t i = 0; i < report->room_count && !json->failed; i++) {
        scene room = read_room(json, format, i, false, &report->rooms[i]);
        scene_free(&room);
        largest = report->rooms[i].floor_area > report->rooms[largest].floor_area ? i : largest;
    }
    return largest + 1;
}

static void read_scan(json *json, const scan_format *format, uint32_t wanted, scene *scene,
                      import_report *report) {
    report->format = format->name;
    uint32_t count = format->count_rooms ? format->count_rooms(json) : 1;
    if (count == 0) {
        json_fail(json, json->root, "holds no room; scan one, then export again");
    } else if (count > IMPORT_MAX_ROOMS) {
        json_fail(json, json->root, "holds %u rooms; the limit is %d", count, IMPORT_MAX_ROOMS);
    } else if (wanted > count) {
        json_fail(json, json->root, "has no room %u; its last is room %u", wanted, count);
    } else {
        report->room_count = count;
        uint32_t largest = count > 1 ? compare_rooms(json, format, report) : 1;
        report->room = wanted == IMPORT_LARGEST_ROOM ? largest : wanted;
        *scene = read_room(json, format, report->room - 1, true, &report->rooms[report->room - 1]);
    }
}

static bool check_kind(const void *data, size_t size, reason *why) {
    file_kind kind = file_kind_of(data, size);
    if (kind == FILE_UNREAD) {
        file_kind_explain(data, size, why);
        return false;
    }
    return kind == FILE_JSON ||
           refuse(why,
                  "the file is %s, which only the server reads; upload it in the console, or convert it with "
                  "chicane scene FILE --save room.json",
                  file_kind_name(kind));
}

static bool check_mesh_fit(const scan_format *format, const scene *scene, import_report *report,
                           reason *why) {
    return mesh_fit_judge(scene, &report->warning) != MESH_CANNOT_FIT || format->is_typed ||
           refuse(why, "%s; export the scan again", report->warning.text);
}

bool import_scan(const void *data, size_t size, uint32_t room, scene *scene, import_report *report,
                 reason *why) {
    memset(scene, 0, sizeof *scene);
    memset(report, 0, sizeof *report);
    if (!check_size(size, IMPORT_MAX_SIZE, why) || !check_kind(data, size, why)) {
        return false;
    }
    json json;
    json_open(&json, data, size);
    const scan_format *format = find_format(&json);
    if (format) {
        read_scan(&json, format, room, scene, report);
    }
    if (json_close(&json, why) && format && scene_check(scene, why) &&
        check_mesh_fit(format, scene, report, why)) {
        return true;
    }
    scene_free(scene);
    return false;
}

/* A file's list is its member `key`, or the whole file. Other members are left alone, so the output of
 * `chicane track` serves as checkpoints, and a scene file as keep-out zones. */
static const cJSON *find_list(json *json, const char *key) {
    return cJSON_IsArray(json->root) ? json->root : json_need(json, json->root, key);
}

static vec3 read_checkpoint(json *json, const cJSON *item) {
    if (!cJSON_IsObject(item)) {
        return geometry_vec3(json, item);
    }
    vec3 point;
    point.x = (float)json_number(json, json_need(json, item, "x"), 0);
    point.y = (float)json_number(json, json_need(json, item, "y"), 0);
    point.z = (float)json_number(json, json_need(json, item, "z"), 0);
    return point;
}

/* Other members are ignored, but for one that was plainly meant as this. */
static stunt_kind read_wish(json *json, const cJSON *item) {
    if (!cJSON_IsObject(item)) {
        return STUNT_NONE;
    }
    const cJSON *wish = json_find(json, item, "stunt");
    for (const cJSON *member = item->child; member && !wish; member = member->next) {
        for (int kind = STUNT_NONE + 1; cJSON_IsString(member) && kind < STUNT_KIND_COUNT; kind++) {
            if (text_resembles(member->string, "stunt") &&
                strcasecmp(member->valuestring, stunt_names[kind]) == 0) {
                json_fail(json, member, "is not a known key; did you mean \"stunt\"?");
            }
        }
    }
    return (stunt_kind)json_choice(json, wish, stunt_names, STUNT_NONE);
}

bool import_checkpoints(const void *data, size_t size, layout *layout, reason *why) {
    if (!check_size(size, IMPORT_MAX_LIST_SIZE, why)) {
        return false;
    }
    json json;
    json_open(&json, data, size);
    const cJSON *list = find_list(&json, "checkpoints");
    if (json_count(&json, list, LAYOUT_MAX_MARKERS) == 0) {
        json_fail(&json, list, "is empty, which is too few; list at least 3 checkpoints, each [x, y, z]");
    }
    vec3 markers[LAYOUT_MAX_MARKERS];
    stunt_kind wishes[LAYOUT_MAX_MARKERS];
    uint32_t count = 0;
    json_each(item, &json, list) {
        wishes[count] = read_wish(&json, item);
        markers[count++] = read_checkpoint(&json, item);
        if (json.failed) {
            reason_prefix(&json.why, "checkpoint %u, ", count);
        }
    }
    if (!json_close(&json, why)) {
        return false;
    }
    memcpy(layout->markers, markers, count * sizeof *markers);
    memcpy(layout->wishes, wishes, count * sizeof *wishes);
    layout->marker_count = count;
    return true;
}

bool import_keep_outs(const void *data, size_t size, scene *scene, reason *why) {
    if (!check_size(size, IMPORT_MAX_LIST_SIZE, why)) {
        return false;
    }
    uint32_t count_before = scene->keep_out_count;
    json json;
    json_open(&json, data, size);
    scene_file_read_keep_outs(&json, find_list(&json, "keep_outs"), scene);
    if (json_close(&json, why) && scene_check(scene, why)) {
        return true;
    }
    while (scene->keep_out_count > count_before) {
        free(scene->keep_outs[--scene->keep_out_count].outline.points);
    }
    return false;
}

void import_report_describe(const import_report *report, cJSON *object) {
    cJSON_AddStringToObject(object, "format", report->format);
    json_add_number(object, "room", report->room);
    json_add_text_or_null(object, "warning", report->warning.text);
    cJSON *rooms = cJSON_AddArrayToObject(object, "rooms");
    for (uint32_t i = 0; i < report->room_count; i++) {
        cJSON *room = json_append_object(rooms);
        cJSON_AddStringToObject(room, "name", report->rooms[i].name);
        json_add_number(room, "floor_area", report->rooms[i].floor_area);
        json_add_number(room, "boxes", report->rooms[i].box_count);
    }
}
