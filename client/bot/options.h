/* The command line of `chicane-bot`, and the files that it names. */
#pragma once

#include "client/bot/bot_group.h"
#include "common/base/flags.h"

typedef struct {
    const char *server, *key_file, *room, *scan, *checkpoints, *set, *key_folder;
    int64_t count, spectators, rooms, seconds, seed, laps, rivals, discover_port, scan_room;
    int game, skill, style;
    bool json, awaits_guest, time_replays;

    buffer join_key;
    scene scene;
    layout layout;
    option_message options[GAME_MAX_OPTIONS];
    int option_count;
} bot_options;

/* As flags_accept. */
bool bot_options_accept(bot_options *options, int count, char **arguments, int *exit_code);

bool bot_options_read_files(bot_options *options, reason *why);
void bot_options_free(bot_options *options);

/* For the group of the room with this index. `name` holds the room's name. */
bot_group_def bot_options_group(const bot_options *options, int index, char name[NAME_SIZE]);
