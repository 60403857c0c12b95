#include "client/net/small_file.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

bool small_file_replace(const char *path, const char *text) {
    char draft[PATH_MAX + sizeof ".new"];
    snprintf(draft, sizeof draft, "%s.new", path);
    int descriptor = open(draft, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    FILE *file = descriptor >= 0 ? fdopen(descriptor, "w") : NULL;
    if (!file) {
        return false;
    }
    bool is_written = fputs(text, file) >= 0 && fflush(file) == 0 && fsync(descriptor) == 0;
    return fclose(file) == 0 && is_written && rename(draft, path) == 0;
}
