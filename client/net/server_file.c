#include "client/net/server_file.h"

#include <errno.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>

#include "common/base/atomic_file.h"

#define HEADING "chicane-server 1"

enum { HEX_LENGTH = 2 * sizeof(content_id) };

/* If the write fails, the id still holds for this run, and is learnt again in the next. */
static void keep(void *context, content_id id) {
    const server_file *file = context;
    if (content_id_is_none(id)) {
        remove(file->path);
        return;
    }
    char hex[HEX_LENGTH + 1];
    sodium_bin2hex(hex, sizeof hex, id.bytes, sizeof id.bytes);
    char text[sizeof HEADING + sizeof hex + 1];
    snprintf(text, sizeof text, HEADING " %s\n", hex);
    atomic_file_write(file->path, text, strlen(text));
}

bool server_file_open(server_file *file, const char *folder, const char *name, known_server *known,
                      reason *why) {
    snprintf(file->path, sizeof file->path, "%s/%s.server", folder, name);
    *known = (known_server){.keep = keep, .context = file};
    FILE *stream = fopen(file->path, "re");
    if (!stream) {
        return errno == ENOENT || refuse(why, "cannot read %s: %s", file->path, strerror(errno));
    }
    char hex[HEX_LENGTH + 1] = {0};
    bool is_read =
        fscanf(stream, HEADING "%*[ ]%32s", hex) == 1 &&
        sodium_hex2bin(known->id.bytes, sizeof known->id.bytes, hex, HEX_LENGTH, NULL, NULL, NULL) == 0;
    fclose(stream);
    return is_read ||
           refuse(why, "%s is damaged; delete it, and the station learns its server again", file->path);
}
