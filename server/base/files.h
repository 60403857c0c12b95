/* Whole files. A failure's text starts with the path. */
#pragma once

#include "common/base/buffer.h"

bool file_read(const char *path, size_t max_size, buffer *contents, reason *why);
bool file_write(const char *path, const buffer *contents, reason *why);
