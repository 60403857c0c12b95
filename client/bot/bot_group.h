/* The bots of one room. The first sets the room up as a headset would; then they all ready up and play.
 *
 * Each step is decided afresh from the room's status, so after a lost connection or a restart of the server
 * the group goes on from wherever the room now is. */
#pragma once

#include "client/bot/bot.h"
#include "client/net/server_file.h"

enum { BOT_GROUP_MAX_SPECTATORS = 64 };

typedef struct {
    const char *server; /* HOST:PORT */
    const char *join_key;
    const char *key_folder; /* with one, the players are stations, and play wherever staff send them */
    const char *room, *game;
    int player_count, spectator_count;
    int first_number; /* of "bot-1" and so on */
    game_skill skill; /* SKILL_COUNT for a mixed field, which overtakes and touches */
    uint32_t seed;
    double (*stopwatch)(void); /* may be NULL */

    const scene *scene; /* to upload, or NULL; it must outlive the group */
    layout layout;
    bool wants_new_world;   /* otherwise one that the room already has is kept */
    room_settings settings; /* a goal of 0 keeps the room's, as does a skill of SKILL_COUNT */
    bool keeps_rivals;      /* the room's number of them */
    const option_message *options;
    int option_count;
    bool awaits_guest; /* each match: they are ready only once somebody else is */
    bool plays_on;     /* match after match, until crew_dismiss */
} bot_group_def;

typedef enum {
    BOT_GROUP_UPLOADING,
    BOT_GROUP_BUILDING,
    BOT_GROUP_CHECKING_WORLD,
    BOT_GROUP_CONFIGURING,
    BOT_GROUP_PLAYING,
    BOT_GROUP_LEAVING,
    BOT_GROUP_GONE,
} bot_group_stage;

typedef struct {
    bot_group_def def;
    char room[NAME_SIZE];
    bot *bots[MAX_SEATS + BOT_GROUP_MAX_SPECTATORS]; /* the players first */
    int bot_count;
    server_file server_files[MAX_SEATS];

    bot_group_stage stage;
    bool has_failed;
    reason why;

    content_id scene_id;
    uint32_t host_open_count;
    bool has_spectators_in;
    double now, reached_at, unsaved_since, leaving_since;
} bot_group;

bot_group *bot_group_create(const bot_group_def *def, double now, reason *why);
void bot_group_free(bot_group *bot_group);

/* Updates every bot, then directs them. */
void bot_group_update(bot_group *bot_group, double now);

/* They give up their seats; keep updating until the stage is CREW_GONE. */
void bot_group_dismiss(bot_group *bot_group);
