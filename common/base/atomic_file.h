/* Writing a small private file, such as a key, so that a crash or a flat battery leaves the old contents or
 * the new, and never a part. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Writes PATH.part for its owner alone, syncs it, renames it and syncs the folder. False with errno set. */
bool atomic_file_write(const char *path, const void *data, size_t size);
