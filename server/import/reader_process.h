/* Runs `read-scan` (server/reader) on a file's bytes. It is a process of its own, with limits that it sets
 * before it looks at them, so a library that crashes or hangs costs only that file. These block: call them on
 * a worker.
 *
 * Its standard input is the file. With exit code 0 its standard output is the answer, and with 1 the reason.
 */
#pragma once

#include "common/base/buffer.h"
#include "common/scene/scene.h"

enum { READER_MAX_MEMORY = 1 << 30, READER_MAX_CPU_SECONDS = 15, READER_MAX_SECONDS = 120 };

/* The vertices follow, and then three indices for each triangle. */
typedef struct {
    uint32_t vertex_count, triangle_count;
} reader_mesh_header;

/* For OBJ, PLY, glTF and GLB. The indices are in range. The caller frees the two lists. */
bool reader_read_mesh(const void *data, size_t size, scene_mesh *mesh, reason *why);

/* For ZIP and USDZ: each entry's name and text, each ended by NUL. Only layers of USD have any text. */
bool reader_read_archive(const void *data, size_t size, buffer *entries, reason *why);
