/* A room from nothing but triangles. docs/meshes.md explains the method. Safe on any thread. */
#pragma once

#include "common/import/import.h"
#include "server/import/mesh/mesh_frame.h"

typedef struct {
    uint32_t room;     /* a storey, from 1 and from below; or IMPORT_LARGEST_ROOM */
    mesh_frame frame;  /* zero: find it */
    bool has_standard; /* the format prescribes +Y and metres */
} mesh_room_def;

/* What the person has to settle. */
typedef enum { DOUBT_NONE, DOUBT_UP, DOUBT_UNIT } mesh_doubt;

typedef struct {
    mesh_frame frame; /* as it was read; zero for a file that is no mesh */
    mesh_doubt doubt; /* after a refusal */
} mesh_report;

/* Takes a mesh whose indices are in range. The scene has passed scene_check, and holds the triangles of its
 * storey, turned to +Y up and in metres; after a refusal it is empty. Fills in the report's rooms. */
bool mesh_room_find(scene_mesh mesh, mesh_room_def def, scene *room, import_report *report,
                    mesh_report *found, reason *why);
