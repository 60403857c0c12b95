#include "server/daemon/config.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "common/base/flags.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "server/daemon/config_file.h"

static const char COMMAND[] = "chicane serve";

static const server_config defaults = {
    .name = "Chicane",
    .bind = "0.0.0.0",
    .port = DEFAULT_PORT,
    .http_port = 8420,
    .max_clients = 512,
    .max_rooms = 64,
    .replay_megabytes = 500,
    .log_level = LOG_INFO,
    .tls = true,
    .discovery = true,
    .default_rooms = true,
};

enum { ABSENT = -1 };

/* The flags are read first, to find the file, and applied last. NULL or ABSENT: not given. */
typedef struct {
    const char *config, *data, *name, *bind, *room, *scene;
    int64_t port, http_port, max_clients, max_rooms, replay_megabytes;
    int log_level;
    bool tls, no_tls, no_discovery, no_default_rooms;
} command_line;

static bool read_flags(int count, char **arguments, command_line *line, int *exit_code) {
    *line = (command_line){.port = ABSENT,
                           .http_port = ABSENT,
                           .max_clients = ABSENT,
                           .max_rooms = ABSENT,
                           .replay_megabytes = ABSENT,
                           .log_level = ABSENT};
    const flag flags[] = {
        {"--data", "DIR", "the folder for the database and keys (chicane-data)", .text = &line->data},
        {"--config", "FILE", "the configuration (DIR/config.json, if it exists)", .text = &line->config},
        {"--name", "NAME", "the venue's name, as players see it (Chicane)", .text = &line->name},
        {"--bind", "ADDRESS", "the IPv4 address to listen on (0.0.0.0: all)", .text = &line->bind},
        {"--port", "N", "the UDP port for play; 0 for any (47820)", .number = &line->port, .max = UINT16_MAX},
        {"--http-port", "N", "the TCP port for HTTP; 0 for any (8420)", .number = &line->http_port,
         .max = UINT16_MAX},
        {"--tls", NULL, "serve HTTPS on that port too, and require it of staff (on)", .on = &line->tls},
        {"--no-tls", NULL, "plain HTTP only: the password crosses the LAN in the clear", .on = &line->no_tls},
        {"--max-clients", "N", "players and spectators at once (512)", .number = &line->max_clients, .min = 1,
         .max = CONFIG_MAX_CLIENTS},
        {"--max-rooms", "N", "rooms at once (64)", .number = &line->max_rooms, .min = 1,
         .max = CONFIG_MAX_ROOMS},
        {"--replay-megabytes", "N", "past this, the oldest replays go (500)",
         .number = &line->replay_megabytes, .min = 1, .max = CONFIG_MAX_REPLAY_MEGABYTES},
        {"--log-level", "LEVEL", "the least to log (info)", .choice = &line->log_level,
         .choices = log_level_names},
        {"--no-discovery", NULL, "do not answer headsets that search the LAN", .on = &line->no_discovery},
        {"--no-default-rooms", NULL, "do not give an empty venue a room for each game",
         .on = &line->no_default_rooms},
        {"--room", "NAME", "a room that is there from the start", .text = &line->room},
        {"--scene", "FILE", "that room's scan", .text = &line->scene},
    };
    const flags_def def = {
        .command = COMMAND,
        .summary = "Runs the server until it is stopped. Flags win over the configuration file.",
        .flags = flags,
        .flag_count = COUNT_OF(flags),
    };
    return flags_accept(&def, count, arguments, exit_code);
}

static bool check_text(const char *flag, const char *value, config_rule rule, reason *why) {
    return !value || rule.allows(value) || refuse(why, "%s is \"%s\"; expected %s", flag, value, rule.wanted);
}

static bool check_flags(const command_line *line, reason *why) {
    return check_text("--data", line->data, config_path_rule, why) &&
           check_text("--config", line->config, config_path_rule, why) &&
           check_text("--name", line->name, config_name_rule, why) &&
           check_text("--bind", line->bind, config_address_rule, why) &&
           check_text("--room", line->room, config_name_rule, why) &&
           check_text("--scene", line->scene, config_path_rule, why) &&
           (!line->tls || !line->no_tls || refuse(why, "give either --tls or --no-tls")) &&
           (!line->scene || line->room || refuse(why, "--scene needs --room NAME, the room to put it in"));
}

static void replace_text(char **target, const char *text) {
    free(*target);
    *target = memory_copy(text, strlen(text) + 1, 1);
}

/* NULL if the folder has none. One that is there but cannot be read must be reported, not passed over. */
static char *file_in(const char *folder) {
    buffer path = {0};
    buffer_printf(&path, "%s/config.json", folder);
    if (lstat(buffer_text(&path), &(struct stat){0}) != 0 && (errno == ENOENT || errno == ENOTDIR)) {
        buffer_free(&path);
    }
    return (char *)path.data;
}

static bool apply_file(const command_line *line, server_config *config, reason *why) {
    if (line->config) {
        replace_text(&config->file, line->config);
    } else {
        config->file = file_in(line->data ? line->data : CONFIG_DEFAULT_DATA);
    }
    if (config->file && !config_file_read(config, why)) {
        return false;
    }
    return line->config || !config->data ||
           refuse(why,
                  "%s: \"data\" makes no sense in the data folder's own file; remove it, or name the file "
                  "with --config",
                  config->file);
}

static int64_t given_or(int64_t given, int64_t fallback) {
    return given == ABSENT ? fallback : given;
}

static void apply_flags(const command_line *line, server_config *config) {
    if (line->data || !config->data) {
        replace_text(&config->data, line->data ? line->data : CONFIG_DEFAULT_DATA);
    }
    text_copy(config->name, sizeof config->name, line->name ? line->name : config->name);
    text_copy(config->bind, sizeof config->bind, line->bind ? line->bind : config->bind);
    config->port = (uint16_t)given_or(line->port, config->port);
    config->http_port = (uint16_t)given_or(line->http_port, config->http_port);
    config->max_clients = (uint32_t)given_or(line->max_clients, config->max_clients);
    config->max_rooms = (uint32_t)given_or(line->max_rooms, config->max_rooms);
    config->replay_megabytes = (uint32_t)given_or(line->replay_megabytes, config->replay_megabytes);
    config->log_level = (log_level)given_or(line->log_level, config->log_level);
    config->tls = (config->tls || line->tls) && !line->no_tls;
    config->discovery = config->discovery && !line->no_discovery;
    config->default_rooms = config->default_rooms && !line->no_default_rooms;
    config_room *room = line->room ? config_room_named(config, line->room) : NULL;
    if (room && line->scene) {
        replace_text(&room->scene, line->scene);
    }
}

static bool combine(const command_line *line, server_config *config, reason *why) {
    if (!apply_file(line, config, why)) {
        return false;
    }
    apply_flags(line, config);
    return config->room_count <= config->max_rooms ||
           refuse(why, "%s: %u rooms are set up, but \"max_rooms\" (or --max-rooms) allows %u", config->file,
                  config->room_count, config->max_rooms);
}

bool server_config_load(int count, char **arguments, server_config *config, int *exit_code) {
    *config = defaults;
    command_line line;
    reason why;
    if (!read_flags(count, arguments, &line, exit_code)) {
        return false;
    }
    if (!check_flags(&line, &why)) {
        *exit_code = flags_complain(COMMAND, &why);
        return false;
    }
    if (!combine(&line, config, &why)) {
        fprintf(stderr, "%s: %s\n", COMMAND, why.text);
        server_config_free(config);
        *exit_code = EXIT_REFUSED;
        return false;
    }
    return true;
}

void server_config_free(server_config *config) {
    for (uint32_t i = 0; i < config->room_count; i++) {
        free(config->rooms[i].scene);
    }
    free(config->rooms);
    free(config->data);
    free(config->tls_certificate);
    free(config->tls_key);
    free(config->file);
    memset(config, 0, sizeof *config);
}
