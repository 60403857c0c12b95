#include "server/spaces/scan_file.h"

#include <stdio.h>
#include <string.h>

#include "server/base/files.h"

flag scan_file_room_flag(scan_file_def *def) {
    return (flag){.name = "--room",
                  .value_name = "N",
                  .help = "which of the scan's rooms to take, from 1 (default: the largest)",
                  .number = &def->room,
                  .min = 1,
                  .max = IMPORT_MAX_ROOMS};
}

flag scan_file_keep_out_flag(scan_file_def *def) {
    return (flag){.name = "--keep-out",
                  .value_name = "FILE",
                  .help = "add the keep-out zones in this file, where nothing may be built",
                  .text = &def->keep_outs};
}

flag scan_file_up_flag(scan_file_def *def) {
    return (flag){.name = "--up",
                  .value_name = "AXIS",
                  .help = "which way is up in a plain mesh (default: find it)",
                  .choice = &def->up,
                  .choices = mesh_up_names};
}

flag scan_file_unit_flag(scan_file_def *def) {
    return (flag){.name = "--unit",
                  .value_name = "UNIT",
                  .help = "a plain mesh's unit (default: find it)",
                  .choice = &def->unit,
                  .choices = mesh_unit_names};
}

/* Passes `imported` on, naming the file if it is false. */
static bool name_file(bool imported, const char *path, reason *why) {
    if (!imported) {
        reason_prefix(why, "%s: ", path);
    }
    return imported;
}

static void announce_choice(const char *path, const import_report *report) {
    fprintf(stderr, "%s holds %u rooms; took the largest, room %u. Choose another with --room N.\n", path,
            report->room_count, report->room);
    for (uint32_t i = 0; i < report->room_count; i++) {
        const import_room *room = &report->rooms[i];
        fprintf(stderr, "  room %u: %.1f m\u00B2, %u %s%s%s\n", i + 1, (double)room->floor_area,
                room->box_count, room->box_count == 1 ? "box" : "boxes", room->name[0] ? ", " : "",
                room->name);
    }
}

static bool add_keep_outs(const char *path, scene *scene, reason *why) {
    buffer bytes = {0};
    bool added = file_read(path, IMPORT_MAX_LIST_SIZE, &bytes, why) &&
                 name_file(import_keep_outs(bytes.data, bytes.size, scene, why), path, why);
    buffer_free(&bytes);
    return added;
}

static bool import_file(const scan_file_def *def, scene *scene, scan_report *report, reason *why) {
    const scan_import_def wanted = {(uint32_t)def->room, {(mesh_up)def->up, (mesh_unit)def->unit}};
    buffer bytes = {0};
    bool is_read = file_read(def->path, SCAN_MAX_FILE_SIZE, &bytes, why) &&
                   name_file(scan_import(bytes.data, bytes.size, wanted, scene, report, why), def->path, why);
    buffer_free(&bytes);
    if (!is_read && report->mesh.doubt != DOUBT_NONE) {
        reason cause = *why;
        reason_set(why, "%s; say which with %s", cause.text,
                   report->mesh.doubt == DOUBT_UP ? "--up" : "--unit");
    }
    return is_read;
}

bool scan_file_load(const scan_file_def *def, scene *scene, scan_report *report, reason *why) {
    scan_report unwanted;
    report = report ? report : &unwanted;
    memset(scene, 0, sizeof *scene);
    memset(report, 0, sizeof *report);
    if (!import_file(def, scene, report, why) ||
        (def->keep_outs && !add_keep_outs(def->keep_outs, scene, why))) {
        scene_free(scene);
        return false;
    }
    if (report->file.room_count > 1 && def->room == IMPORT_LARGEST_ROOM) {
        announce_choice(def->path, &report->file);
    }
    if (report->file.warning.text[0]) {
        fprintf(stderr, "%s: %s\n", def->path, report->file.warning.text);
    }
    return true;
}

bool scan_file_load_checkpoints(const char *path, layout *layout, reason *why) {
    buffer bytes = {0};
    bool loaded = file_read(path, IMPORT_MAX_LIST_SIZE, &bytes, why) &&
                  name_file(import_checkpoints(bytes.data, bytes.size, layout, why), path, why);
    buffer_free(&bytes);
    return loaded;
}
