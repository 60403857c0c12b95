/* The command line of `chicane-client`. */
#pragma once

#include "client/app/app.h"

typedef struct {
    const char *server, *room, *game, *key_file, *name, *bay;
    const char *size, *screenshot, *folder, *trace;
    int64_t replay, frames, seed, discovery_port, samples;
    int camera;
    bool spectates, pairs, uses_xr, narrates;

    int width, height;
} client_options;

/* False means that it printed the help or the mistake: exit with `*exit_code`. */
bool client_options_accept(client_options *options, int count, char **arguments, int *exit_code);

/* All but the key and the cache. */
app_def client_options_app(const client_options *options);
