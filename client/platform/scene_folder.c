/* A scene's id picks one of a few files, and a newer scene replaces whatever is there. The app checks what it
 * loads against the id, so another scene's file, or half of one, is only a miss. */

#include "client/platform/scene_folder.h"

#include "proto/stored/scene_codec.h"

enum { SLOTS = 32 };

static FILE *open_slot(const char *folder, content_id id, const char *mode) {
    buffer path = {0};
    buffer_printf(&path, "%s/scene-%02d.cache", folder, id.bytes[0] % SLOTS);
    FILE *file = fopen(buffer_text(&path), mode);
    buffer_free(&path);
    return file;
}

static bool load(void *folder, content_id id, buffer *bytes) {
    reason why;
    return buffer_drain(bytes, open_slot(folder, id, "rb"), SCENE_MAX_ENCODED_SIZE, &why);
}

static void store(void *folder, content_id id, const buffer *bytes) {
    FILE *file = open_slot(folder, id, "wb");
    if (file) {
        fwrite(bytes->data, 1, bytes->size, file);
        fclose(file);
    }
}

scene_cache scene_folder_cache(const char *folder) {
    return folder ? (scene_cache){(void *)folder, load, store} : (scene_cache){0};
}
