/* A scan in any format that the server reads: the JSON ones of common/import, plain meshes and RoomPlan's
 * USDZ. It is slow and may wait for a process, so call it on a worker. */
#pragma once

#include "server/import/mesh/mesh_room.h"

enum { SCAN_MAX_FILE_SIZE = 256 << 20 }; /* of a mesh, whose textures are most of it */

typedef struct {
    uint32_t room;    /* from 1, or IMPORT_LARGEST_ROOM */
    mesh_frame frame; /* for a mesh; zero: find it */
} scan_import_def;

typedef struct {
    import_report file;
    mesh_report mesh;
} scan_report;

/* The scene has passed scene_check; after a refusal it is empty. */
bool scan_import(const void *data, size_t size, scan_import_def def, scene *scene, scan_report *report,
                 reason *why);

/* As import_report_describe, and for a mesh "up" and "unit". */
void scan_report_describe(const scan_report *report, cJSON *object);
