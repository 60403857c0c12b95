/* The few lines that a device keeps between runs. */
#pragma once

#include <stdbool.h>

/* For its owner's eyes only. Written beside its place and then renamed, so that a flat battery cannot leave
 * half of it. False with errno set. */
bool small_file_replace(const char *path, const char *text);
