#include "client/platform/xr/anchor_record.h"

#include <limits.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "common/base/atomic_file.h"

#define HEADING "chicane-anchor 1"

enum { HEX_SIZE = 2 * sizeof(content_id) + 1 };

static bool find_path(char path[PATH_MAX], const char *folder) {
    return folder && snprintf(path, PATH_MAX, "%s/anchor", folder) < PATH_MAX;
}

static bool parse_id(const char hex[HEX_SIZE], content_id *id) {
    return sodium_hex2bin(id->bytes, sizeof id->bytes, hex, HEX_SIZE - 1, NULL, NULL, NULL) == 0;
}

bool anchor_record_load(const char *folder, anchor_record *record) {
    char path[PATH_MAX];
    FILE *file = find_path(path, folder) ? fopen(path, "re") : NULL;
    if (!file) {
        return false;
    }
    char uuid[HEX_SIZE] = {0};
    char frame_id[HEX_SIZE] = {0};
    int count = fscanf(file, HEADING "%*[ ]%32s %32s", uuid, frame_id);
    fclose(file);
    return count == 2 && parse_id(uuid, &record->uuid) && parse_id(frame_id, &record->frame_id);
}

bool anchor_record_save(const char *folder, const anchor_record *record) {
    char path[PATH_MAX];
    char uuid[HEX_SIZE];
    char frame_id[HEX_SIZE];
    sodium_bin2hex(uuid, sizeof uuid, record->uuid.bytes, sizeof record->uuid.bytes);
    sodium_bin2hex(frame_id, sizeof frame_id, record->frame_id.bytes, sizeof record->frame_id.bytes);
    char text[sizeof HEADING + sizeof uuid + sizeof frame_id + 1];
    snprintf(text, sizeof text, HEADING " %s %s\n", uuid, frame_id);
    return find_path(path, folder) && atomic_file_write(path, text, strlen(text));
}

void anchor_record_forget(const char *folder) {
    char path[PATH_MAX];
    if (find_path(path, folder)) {
        unlink(path);
    }
}
