#include "client/bot/bot_group.h"

#include <stdio.h>

#include "client/net/station_key.h"
#include "client/net/udp_dialer.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/games/registry/games.h"

#define FIRST_CONTACT_SECONDS 10.0
#define OUTAGE_SECONDS 130.0 /* a little longer than a seat waits */
#define SAVE_SECONDS 30.0
#define REMATCH_SECONDS 3.0 /* bots that play on do not wait long for a server that cannot save */
#define LEAVE_SECONDS 2.0

static bool add_bot(bot_group *bot_group, reason *why) {
    const bot_group_def *def = &bot_group->def;
    bool plays = bot_group->bot_count < def->player_count;
    int number =
        plays ? def->first_number + bot_group->bot_count : bot_group->bot_count - def->player_count + 1;
    char name[NAME_SIZE];
    snprintf(name, sizeof name, plays ? "bot-%d" : "spectator-%d", number);
    seal_key station_key;
    bool is_station = plays && def->key_folder;
    known_server known = {0};
    if (is_station && !(station_key_load(def->key_folder, name, &station_key, why) &&
                        server_file_open(&bot_group->server_files[bot_group->bot_count], def->key_folder,
                                         name, &known, why))) {
        return false;
    }
    const bot_def bot = {
        .station_key = is_station ? &station_key : NULL,
        .known_server = known,
        .dialer = udp_dialer_create(def->server, why),
        .name = name,
        .join_key = plays ? def->join_key : NULL,
        .skill = def->skill == SKILL_COUNT ? (game_skill)(number % SKILL_COUNT) : def->skill,
        .seed = (uint64_t)def->seed << 32 | (uint32_t)number,
        .stopwatch = def->stopwatch,
    };
    if (!bot.dialer) {
        return false;
    }
    bot_group->bots[bot_group->bot_count] = bot_create(&bot);
    if (is_station) {
        client_report_station(bot_group->bots[bot_group->bot_count]->client,
                              &(station_report){.is_screen = true, .battery = BATTERY_UNKNOWN});
    } else if (plays) {
        client_enter(bot_group->bots[bot_group->bot_count]->client, bot_group->room, def->game, true);
    }
    bot_group->bot_count++;
    return true;
}

bot_group *bot_group_create(const bot_group_def *def, double now, reason *why) {
    bot_group *bot_group = memory_new(1, sizeof *bot_group);
    bot_group->def = *def;
    text_copy(bot_group->room, sizeof bot_group->room, def->room);
    bot_group->def.room = bot_group->room;
    bot_group->now = bot_group->reached_at = now;
    while (bot_group->bot_count < def->player_count + def->spectator_count) {
        if (!add_bot(bot_group, why)) {
            bot_group_free(bot_group);
            return NULL;
        }
    }
    return bot_group;
}

void bot_group_free(bot_group *bot_group) {
    for (int i = 0; i < bot_group->bot_count; i++) {
        bot_free(bot_group->bots[i]);
    }
    free(bot_group);
}

void bot_group_dismiss(bot_group *bot_group) {
    if (bot_group->stage < BOT_GROUP_LEAVING) {
        for (int i = 0; i < bot_group->bot_count; i++) {
            bot_leave(bot_group->bots[i]);
        }
        bot_group->stage = BOT_GROUP_LEAVING;
        bot_group->leaving_since = bot_group->now;
    }
}

static bool is_between_matches(const client *client) {
    return client->room.phase == PHASE_LOBBY || client->room.phase == PHASE_RESULTS;
}

static bool check_bot(bot_group *bot_group, client *client, reason *why) {
    const connection *connection = &client->connection;
    if (connection->stage == CONNECTION_FAILED) {
        return refuse(why, "%s refused the connection: %s", bot_group->def.server,
                      close_code_text(connection->closed_for));
    }
    answer_message refusal;
    if (!client_take_refusal(client, &refusal) || bot_group->def.key_folder) {
        return true;
    }
    /* Someone else started a match first; the set-up can be done after it. */
    if (refusal.request != MESSAGE_ENTER && !is_between_matches(client)) {
        bot_group->stage = BOT_GROUP_UPLOADING;
        return true;
    }
    *why = refusal.why;
    return false;
}

static bool check_links(bot_group *bot_group, reason *why) {
    const connection *down = NULL;
    for (int i = 0; i < bot_group->bot_count; i++) {
        client *client = bot_group->bots[i]->client;
        if (!check_bot(bot_group, client, why)) {
            return false;
        }
        down = client->connection.stage == CONNECTION_OPEN ? down : &client->connection;
    }
    if (!down) {
        bot_group->reached_at = bot_group->now;
        return true;
    }
    double patience = down->open_count > 0 ? OUTAGE_SECONDS : FIRST_CONTACT_SECONDS;
    const char *cause = down->closed_for == CLOSE_LOST ? "is chicane serve running there?"
                                                       : close_code_text(down->closed_for);
    return bot_group->now - bot_group->reached_at < patience ||
           refuse(why, "no connection to %s for %.0f s; %s", bot_group->def.server, patience, cause);
}

static void set_options(const bot_group_def *def, client *host, bool shapes_world) {
    for (int i = 0; i < def->option_count; i++) {
        const option_message *option = &def->options[i];
        if (game_find(def->game)->card->options[option->index].shapes_world == shapes_world) {
            client_set_option(host, (int)option->index, option->value);
        }
    }
}

static void configure(const bot_group_def *def, client *host) {
    room_settings settings = host->room.settings;
    settings.goal = def->settings.goal ? def->settings.goal : settings.goal;
    if (!def->keeps_rivals) {
        settings.rival_count = def->settings.rival_count;
    }
    if (def->settings.rival_skill != SKILL_COUNT) {
        settings.rival_skill = def->settings.rival_skill;
    }
    if (def->settings.goal || !def->keeps_rivals || def->settings.rival_skill != SKILL_COUNT) {
        client_configure(host, settings);
    }
}

/* A room keeps its options, and its world, when no world can be built for new ones. */
static bool lacks_options(const bot_group_def *def, const client *host) {
    bool lacks = false;
    for (const option_message *option = def->options; option < def->options + def->option_count; option++) {
        lacks |= game_find(def->game)->card->options[option->index].shapes_world &&
                 host->room.options.values[option->index] != option->value;
    }
    return lacks;
}

static bool is_step_refused(const bot_group *bot_group, const client *host) {
    bool lacks_scene = bot_group->def.scene && !content_id_equal(host->room.scene, bot_group->scene_id);
    return host->layout.is_refused &&
           (bot_group->stage == BOT_GROUP_CHECKING_WORLD ||
            (bot_group->stage == BOT_GROUP_CONFIGURING && lacks_options(&bot_group->def, host)) ||
            (bot_group->stage == BOT_GROUP_BUILDING && lacks_scene));
}

/* Returns the stage that follows. */
static bot_group_stage take_step(bot_group *bot_group, client *host) {
    const bot_group_def *def = &bot_group->def;
    switch (bot_group->stage) {
    case BOT_GROUP_UPLOADING:
        if (def->scene) {
            bot_group->scene_id = client_upload(host, def->scene);
        }
        return BOT_GROUP_BUILDING;
    case BOT_GROUP_BUILDING:
        set_options(def, host, true);
        if (!def->wants_new_world && !content_id_is_none(host->room.world)) {
            return BOT_GROUP_CONFIGURING; /* whatever was last refused here, it was not ours */
        }
        client_build(host, &def->layout);
        return BOT_GROUP_CHECKING_WORLD;
    case BOT_GROUP_CHECKING_WORLD:
        return BOT_GROUP_CONFIGURING;
    case BOT_GROUP_CONFIGURING:
        set_options(def, host, false);
        configure(def, host);
        return BOT_GROUP_PLAYING;
    default:
        return bot_group->stage;
    }
}

/* What was asked on the old connection may be lost, and a server that has restarted may have lost more. */
static bot_group_stage stage_on_new_connection(bot_group_stage stage, const client *host) {
    if (stage < BOT_GROUP_PLAYING || content_id_is_none(host->room.world)) {
        return BOT_GROUP_UPLOADING;
    }
    return is_between_matches(host) ? BOT_GROUP_CONFIGURING : stage;
}

static bool is_everyone_settled(const bot_group *bot_group) {
    for (int i = 0; i < bot_group->bot_count; i++) {
        const bot *bot = bot_group->bots[i];
        if (bot->is_in_match || !client_is_settled(bot->client) || !client_has_room_world(bot->client) ||
            !is_between_matches(bot->client)) {
            return false;
        }
    }
    return true;
}

static bool is_guest_ready(const bot_group *bot_group) {
    const room_status *room = &bot_group->bots[0]->client->room;
    uint32_t ready = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        ready |= (uint32_t)(room->seats[seat].is_ready && room->seats[seat].is_connected) << seat;
    }
    for (int i = 0; i < bot_group->def.player_count; i++) {
        int seat = bot_group->bots[i]->client->room.own_seat;
        ready &= seat == NO_SEAT ? ~0U : ~(1U << seat);
    }
    return ready != 0;
}

static bool play_on(bot_group *bot_group, reason *why) {
    const bot *host = bot_group->bots[0];
    const match_status *match = &host->client->match;
    if (match->number == host->match_number && match->is_over && match->saved_id == 0) {
        if (bot_group->now - bot_group->unsaved_since <
            (bot_group->def.plays_on ? REMATCH_SECONDS : SAVE_SECONDS)) {
            return true;
        }
        if (!bot_group->def.plays_on) {
            return refuse(why, "the server has not saved the result after %.0f s; see its log", SAVE_SECONDS);
        }
    } else {
        bot_group->unsaved_since = bot_group->now;
    }
    if (!is_everyone_settled(bot_group)) {
        return true;
    }
    if (host->record.matches > 0 && !bot_group->def.plays_on) {
        bot_group_dismiss(bot_group);
        return true;
    }
    if (bot_group->def.awaits_guest && !is_guest_ready(bot_group)) {
        return true;
    }
    for (int i = 0; i < bot_group->def.player_count; i++) {
        client *client = bot_group->bots[i]->client;
        if (client->room.own_seat != NO_SEAT && !client->room.seats[client->room.own_seat].is_ready) {
            client_set_ready(client, true);
        }
    }
    return true;
}

/* Spectators cannot make a room, so they wait until there is one. */
static void admit_spectators(bot_group *bot_group) {
    for (int i = bot_group->def.player_count; !bot_group->has_spectators_in && i < bot_group->bot_count;
         i++) {
        client_enter(bot_group->bots[i]->client, bot_group->room, NULL, false);
    }
    bot_group->has_spectators_in = true;
}

/* As a guest would: asks for a world if the room has none, and for a match whenever there is time for one. */
static void play_where_sent(const bot_group *bot_group, client *client) {
    const room_status *room = &client->room;
    bool has_time = client->desk.time == TIME_FREE_PLAY || client->desk.time == TIME_RUNNING;
    if (!client->is_in_room || room->own_seat == NO_SEAT || room->is_busy || !client_is_settled(client) ||
        !is_between_matches(client)) {
        return;
    }
    if (content_id_is_none(room->world) && !client->layout.is_refused) {
        client_build(client, &bot_group->def.layout);
    } else if (has_time && !room->seats[room->own_seat].is_ready &&
               (room->phase == PHASE_LOBBY || client->match.saved_id != 0)) {
        client_set_ready(client, true);
    }
}

/* A room builds as soon as it has a new scan. Unless it knows by then what is wanted, it builds twice. */
static bool may_build_ahead(const bot_group *bot_group, const client *host) {
    return bot_group->stage == BOT_GROUP_BUILDING && client_is_uploading(host) &&
           bot_group->host_open_count == host->connection.open_count;
}

static bool direct(bot_group *bot_group, reason *why) {
    client *host = bot_group->bots[0]->client;
    if (!check_links(bot_group, why)) {
        return false;
    }
    for (int i = 0; bot_group->def.key_folder && i < bot_group->def.player_count; i++) {
        if (!bot_group->bots[i]->is_in_match) {
            play_where_sent(bot_group, bot_group->bots[i]->client);
        }
    }
    if (may_build_ahead(bot_group, host)) {
        bot_group->stage = take_step(bot_group, host);
    }
    if (bot_group->def.key_folder || !client_is_settled(host) || !host->is_in_room || host->room.is_busy) {
        return true;
    }
    admit_spectators(bot_group);
    if (bot_group->host_open_count != host->connection.open_count) {
        bot_group->host_open_count = host->connection.open_count;
        bot_group->stage = stage_on_new_connection(bot_group->stage, host);
    }
    if (bot_group->stage == BOT_GROUP_PLAYING) {
        return play_on(bot_group, why);
    }
    if (!is_between_matches(host)) {
        return true;
    }
    if (is_step_refused(bot_group, host)) {
        *why = host->layout.refusal.why;
        return false;
    }
    bot_group->stage = take_step(bot_group, host);
    return true;
}

static bool has_everyone_left(const bot_group *bot_group) {
    for (int i = 0; i < bot_group->bot_count; i++) {
        if (bot_group->bots[i]->client->is_in_room) {
            return false;
        }
    }
    return true;
}

void bot_group_update(bot_group *bot_group, double now) {
    bot_group->now = now;
    for (int i = 0; i < bot_group->bot_count; i++) {
        bot_update(bot_group->bots[i], now);
    }
    if (bot_group->stage < BOT_GROUP_LEAVING && !direct(bot_group, &bot_group->why)) {
        bot_group->has_failed = true;
        bot_group_dismiss(bot_group);
    } else if (bot_group->stage == BOT_GROUP_LEAVING &&
               (has_everyone_left(bot_group) || now - bot_group->leaving_since > LEAVE_SECONDS)) {
        bot_group->stage = BOT_GROUP_GONE;
    }
}
