/* One room while it is being read from a scan. A format only has to find the planes and volumes: this checks
 * them, and adds them to the scene as surfaces.h says. */
#pragma once

#include "common/import/doorways.h"
#include "common/import/geometry_json.h"

typedef struct {
    json *json;
    bool wants_mesh; /* false while rooms are only being compared */
    char name[SCENE_LABEL_SIZE];
    scene scene;
    scene rough; /* floors known only by a rectangle around them, and furniture only by a plane */
    doorway *doorways;
    uint32_t doorway_count;
} scan_reader;

/* One scanned thing. Its planes lie in local XY. */
typedef struct {
    const cJSON *source; /* for messages */
    char label[SCENE_LABEL_SIZE];
    surface_kind kind;
    pose pose;
} scanned_item;

/* Reads one of Meta's labels, or a list of them. */
scanned_item scan_reader_labelled_item(scan_reader *reader, const cJSON *source, const cJSON *labels);

/* Scanners give a plane's outline, the rectangle around it, or both. */
typedef struct {
    const cJSON *outline; /* for geometry_points */
    uint32_t dimensions;
    bool has_bounds;
    vec2 low, high;
} scanned_plane;

void scan_reader_add_plane(scan_reader *reader, const scanned_item *item, const scanned_plane *plane);

/* A volume by two opposite corners. */
void scan_reader_add_volume(scan_reader *reader, const scanned_item *item, vec3 low, vec3 high);

/* It is cut at the end, once the whole walls have given any outline that is missing. */
void scan_reader_add_doorway(scan_reader *reader, doorway doorway);

/* Afterwards only `scene` needs freeing. */
void scan_reader_finish(scan_reader *reader, bool assumes_ceiling);
