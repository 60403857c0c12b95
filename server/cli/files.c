#include "server/cli/files.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

bool file_read(const char *path, size_t max_size, buffer *contents, reason *why) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return refuse(why, "%s: %s", path, strerror(errno));
    }
    char piece[1 << 16];
    for (size_t size = 1; size > 0 && contents->size <= max_size;) {
        size = fread(piece, 1, sizeof piece, file);
        buffer_append(contents, piece, size);
    }
    int error = ferror(file) ? errno : 0;
    fclose(file);
    if (error) {
        return refuse(why, "%s: %s", path, strerror(error));
    }
    return contents->size <= max_size ||
           refuse(why, "%s: larger than the limit of %zu bytes", path, max_size);
}

bool file_write(const char *path, const buffer *contents, reason *why) {
    FILE *file = fopen(path, "wb");
    if (!file) {
        return refuse(why, "%s: %s", path, strerror(errno));
    }
    bool written = fwrite(buffer_text(contents), 1, contents->size, file) == contents->size;
    return (fclose(file) == 0 && written) || refuse(why, "%s: %s", path, strerror(errno));
}
