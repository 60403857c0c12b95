/* The configuration's JSON file, and the rules that its values share with the flags. */
#pragma once

#include "server/daemon/config.h"

/* Changes only what the file mentions. A refusal starts "path:line: ". `config->file` is the path. */
bool config_file_read(server_config *config, reason *why);

/* A kind of text, and how to ask for it: "expected " + `wanted`. */
typedef struct {
    bool (*allows)(const char *text);
    const char *wanted;
} config_rule;

extern const config_rule config_name_rule, config_address_rule, config_path_rule;

/* The room of that name, which is added with the defaults if there is none. */
config_room *config_room_named(server_config *config, const char *name);
