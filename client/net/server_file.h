/* Keeps a station's known_server in NAME.server. Deleting the file makes the station take any server. */
#pragma once

#include <limits.h>

#include "client/core/known_server.h"
#include "common/base/reason.h"

typedef struct {
    char path[PATH_MAX];
} server_file;

/* `file` must outlive whatever uses `known`. One that is damaged is refused, and not taken for none. */
bool server_file_open(server_file *file, const char *folder, const char *name, known_server *known,
                      reason *why);
