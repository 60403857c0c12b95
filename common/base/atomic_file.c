#include "common/base/atomic_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { OWNER_ONLY = 0600 };

static bool write_draft(const char *draft, const void *data, size_t size) {
    /* One that was left behind may have other permissions, or be a link to another file. */
    unlink(draft);
    int file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, OWNER_ONLY);
    if (file < 0) {
        return false;
    }
    errno = ENOSPC; /* what a short write means */
    bool is_written = write(file, data, size) == (ssize_t)size && fsync(file) == 0;
    return close(file) == 0 && is_written;
}

/* Until then, a power cut may undo the rename. */
static bool sync_folder_of(const char *path) {
    const char *slash = strrchr(path, '/');
    char name[PATH_MAX];
    snprintf(name, sizeof name, "%.*s.", slash ? (int)(slash + 1 - path) : 0, path);
    int folder = open(name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) {
        return false;
    }
    bool is_synced = fsync(folder) == 0 || errno == EINVAL; /* this file system cannot sync a folder */
    return close(folder) == 0 && is_synced;
}

bool atomic_file_write(const char *path, const void *data, size_t size) {
    char draft[PATH_MAX];
    if (snprintf(draft, sizeof draft, "%s.part", path) >= (int)sizeof draft) {
        errno = ENAMETOOLONG;
        return false;
    }
    if (!write_draft(draft, data, size) || rename(draft, path) != 0) {
        int cause = errno;
        unlink(draft);
        errno = cause;
        return false;
    }
    return sync_folder_of(path);
}
