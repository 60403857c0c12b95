/* Scans and checkpoints by path, for every command that takes them. A failure's text starts with the path. */
#pragma once

#include "common/base/flags.h"
#include "server/import/scan_import.h"

typedef struct {
    const char *path;
    int64_t room;          /* from 1; zero takes the largest */
    const char *keep_outs; /* the path of a file of zones to add, or NULL */
    int up, unit;          /* a mesh_up and a mesh_unit */
} scan_file_def;

/* Rows for a command's table of flags, which fill in `def`. */
flag scan_file_room_flag(scan_file_def *def);
flag scan_file_keep_out_flag(scan_file_def *def);
flag scan_file_up_flag(scan_file_def *def);
flag scan_file_unit_flag(scan_file_def *def);

/* When it has to choose among rooms, it lists them on standard error. `report` may be NULL.
 * After a refusal the scene is empty. */
bool scan_file_load(const scan_file_def *def, scene *scene, scan_report *report, reason *why);

/* As import_checkpoints. */
bool scan_file_load_checkpoints(const char *path, layout *layout, reason *why);
