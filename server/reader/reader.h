/* `read-scan`: the program in which libraries meet uploaded bytes. server/import/reader_process.h says how it
 * is called. It ends after one file, so it frees only what would raise its peak. */
#pragma once

#include "common/base/buffer.h"
#include "common/import/file_kind.h"
#include "common/scene/scene.h"

typedef struct {
    char *data; /* a private copy */
    size_t size;
} file_bytes;

/* Assimp reads some damaged files without a word, and crashes or hangs on others. These name the cause. The
 * first also mends what Assimp would misread in a sound one. */
bool ply_check(file_bytes file, reason *why);
bool gltf_check(file_bytes file, reason *why);
bool glb_check(file_bytes file, reason *why);

/* Checks an OBJ, and keeps only its positions and faces. That halves what Assimp needs, and spares it the
 * byte-order marks and indented lines that it skips in silence. */
bool obj_strip(file_bytes file, buffer *stripped, reason *why);

/* All the triangles of a file, where its nodes put them, with equal vertices merged. */
bool assimp_read(file_bytes file, file_kind kind, scene_mesh *mesh, reason *why);

/* Appends each entry as its name and its text, each ended by NUL. Only USD's text layers have any. */
bool zip_read(file_bytes file, buffer *entries, reason *why);
