#include "server/base/files.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

bool file_read(const char *path, size_t max_size, buffer *contents, reason *why) {
    bool is_read = buffer_drain(contents, fopen(path, "rb"), max_size, why);
    if (!is_read) {
        reason_prefix(why, "%s: ", path);
    }
    return is_read;
}

bool file_write(const char *path, const buffer *contents, reason *why) {
    FILE *file = fopen(path, "wb");
    if (!file) {
        return refuse(why, "%s: %s", path, strerror(errno));
    }
    bool written = fwrite(buffer_text(contents), 1, contents->size, file) == contents->size;
    return (fclose(file) == 0 && written) || refuse(why, "%s: %s", path, strerror(errno));
}
