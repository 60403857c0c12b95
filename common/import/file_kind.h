/* What a file is, by its first bytes. Its name may be missing, as in an upload, or wrong. */
#pragma once

#include <stddef.h>

#include "common/base/reason.h"

typedef enum {
    FILE_JSON, /* or nothing that is known, which the JSON reader then describes */
    FILE_OBJ,
    FILE_PLY,
    FILE_GLTF,
    FILE_GLB,
    FILE_USDA,
    FILE_ZIP, /* USDZ is one */
    FILE_UNREAD,
} file_kind;

#define FILE_KIND_ADVICE "export the scan as GLB, OBJ or PLY, or as RoomPlan's JSON"

file_kind file_kind_of(const void *data, size_t size);

/* "GLB". Not for FILE_UNREAD. */
const char *file_kind_name(file_kind kind);

/* For FILE_UNREAD: names the format, and says what to export instead. */
void file_kind_explain(const void *data, size_t size, reason *why);
