#include "client/bot/crew.h"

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

static bool add_bot(crew *crew, reason *why) {
    const crew_def *def = &crew->def;
    bool plays = crew->bot_count < def->player_count;
    int number = plays ? def->first_number + crew->bot_count : crew->bot_count - def->player_count + 1;
    char name[NAME_SIZE];
    snprintf(name, sizeof name, plays ? "bot-%d" : "spectator-%d", number);
    seal_key station_key;
    bool is_station = plays && def->key_folder;
    if (is_station && !station_key_load(def->key_folder, name, &station_key, why)) {
        return false;
    }
    const bot_def bot = {
        .station_key = is_station ? &station_key : NULL,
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
    crew->bots[crew->bot_count] = bot_create(&bot);
    if (is_station) {
        client_report_station(crew->bots[crew->bot_count]->client,
                              &(station_report){.is_screen = true, .battery = BATTERY_UNKNOWN});
    } else if (plays) {
        client_enter(crew->bots[crew->bot_count]->client, crew->room, def->game, true);
    }
    crew->bot_count++;
    return true;
}

crew *crew_create(const crew_def *def, double now, reason *why) {
    crew *crew = memory_new(1, sizeof *crew);
    crew->def = *def;
    text_copy(crew->room, sizeof crew->room, def->room);
    crew->def.room = crew->room;
    crew->now = crew->reached_at = now;
    while (crew->bot_count < def->player_count + def->spectator_count) {
        if (!add_bot(crew, why)) {
            crew_free(crew);
            return NULL;
        }
    }
    return crew;
}

void crew_free(crew *crew) {
    for (int i = 0; i < crew->bot_count; i++) {
        bot_free(crew->bots[i]);
    }
    free(crew);
}

void crew_dismiss(crew *crew) {
    if (crew->stage < CREW_LEAVING) {
        for (int i = 0; i < crew->bot_count; i++) {
            bot_leave(crew->bots[i]);
        }
        crew->stage = CREW_LEAVING;
        crew->leaving_since = crew->now;
    }
}

static bool is_between_matches(const client *client) {
    return client->room.phase == PHASE_LOBBY || client->room.phase == PHASE_RESULTS;
}

static bool check_bot(crew *crew, client *client, reason *why) {
    const connection *connection = &client->connection;
    if (connection->stage == CONNECTION_FAILED) {
        return refuse(why, "%s refused the connection: %s", crew->def.server,
                      close_code_text(connection->closed_for));
    }
    answer_message refusal;
    if (!client_take_refusal(client, &refusal) || crew->def.key_folder) {
        return true;
    }
    /* Someone else started a match first; the set-up can be done after it. */
    if (refusal.request != MESSAGE_ENTER && !is_between_matches(client)) {
        crew->stage = CREW_UPLOADING;
        return true;
    }
    *why = refusal.why;
    return false;
}

static bool check_links(crew *crew, reason *why) {
    const connection *down = NULL;
    for (int i = 0; i < crew->bot_count; i++) {
        client *client = crew->bots[i]->client;
        if (!check_bot(crew, client, why)) {
            return false;
        }
        down = client->connection.stage == CONNECTION_OPEN ? down : &client->connection;
    }
    if (!down) {
        crew->reached_at = crew->now;
        return true;
    }
    double patience = down->open_count > 0 ? OUTAGE_SECONDS : FIRST_CONTACT_SECONDS;
    const char *cause = down->closed_for == CLOSE_LOST ? "is chicane serve running there?"
                                                       : close_code_text(down->closed_for);
    return crew->now - crew->reached_at < patience ||
           refuse(why, "no connection to %s for %.0f s; %s", crew->def.server, patience, cause);
}

static void set_options(const crew_def *def, client *host, bool shapes_world) {
    for (int i = 0; i < def->option_count; i++) {
        const option_message *option = &def->options[i];
        if (game_find(def->game)->card->options[option->index].shapes_world == shapes_world) {
            client_set_option(host, (int)option->index, option->value);
        }
    }
}

static bool is_step_refused(const crew *crew, const client *host) {
    bool lacks_scene = crew->def.scene && !content_id_equal(host->room.scene, crew->scene_id);
    return host->layout.is_refused &&
           (crew->stage == CREW_CHECKING_WORLD || (crew->stage == CREW_CHECKING_SCENE && lacks_scene));
}

/* Returns the stage that follows. */
static crew_stage take_step(crew *crew, client *host) {
    const crew_def *def = &crew->def;
    switch (crew->stage) {
    case CREW_UPLOADING:
        if (def->scene) {
            crew->scene_id = client_upload(host, def->scene);
        }
        return CREW_CHECKING_SCENE;
    case CREW_CHECKING_SCENE:
        return CREW_BUILDING;
    case CREW_BUILDING:
        set_options(def, host, true);
        if (!def->wants_new_world && !content_id_is_none(host->room.world)) {
            return CREW_CONFIGURING; /* whatever was last refused here, it was not ours */
        }
        client_build(host, &def->layout);
        return CREW_CHECKING_WORLD;
    case CREW_CHECKING_WORLD:
        return CREW_CONFIGURING;
    case CREW_CONFIGURING:
        set_options(def, host, false);
        room_settings settings = def->settings;
        settings.goal = settings.goal ? settings.goal : host->room.settings.goal;
        client_configure(host, settings);
        return CREW_PLAYING;
    default:
        return crew->stage;
    }
}

/* What was asked on the old connection may be lost, and a server that has restarted may have lost more. */
static crew_stage stage_on_new_connection(crew_stage stage, const client *host) {
    if (stage < CREW_PLAYING || content_id_is_none(host->room.world)) {
        return CREW_UPLOADING;
    }
    return is_between_matches(host) ? CREW_CONFIGURING : stage;
}

static bool is_everyone_settled(const crew *crew) {
    for (int i = 0; i < crew->bot_count; i++) {
        const bot *bot = crew->bots[i];
        if (bot->is_in_match || !client_is_settled(bot->client) || !client_has_room_world(bot->client) ||
            !is_between_matches(bot->client)) {
            return false;
        }
    }
    return true;
}

static bool play_on(crew *crew, reason *why) {
    const bot *host = crew->bots[0];
    const match_status *match = &host->client->match;
    if (match->number == host->match_number && match->is_over && match->saved_id == 0) {
        if (crew->now - crew->unsaved_since < (crew->def.plays_on ? REMATCH_SECONDS : SAVE_SECONDS)) {
            return true;
        }
        if (!crew->def.plays_on) {
            return refuse(why, "the server has not saved the result after %.0f s; see its log", SAVE_SECONDS);
        }
    } else {
        crew->unsaved_since = crew->now;
    }
    if (!is_everyone_settled(crew)) {
        return true;
    }
    if (host->record.matches > 0 && !crew->def.plays_on) {
        crew_dismiss(crew);
        return true;
    }
    for (int i = 0; i < crew->def.player_count; i++) {
        client *client = crew->bots[i]->client;
        if (client->room.own_seat != NO_SEAT && !client->room.seats[client->room.own_seat].is_ready) {
            client_set_ready(client, true);
        }
    }
    return true;
}

/* Spectators cannot make a room, so they wait until there is one. */
static void admit_spectators(crew *crew) {
    for (int i = crew->def.player_count; !crew->has_spectators_in && i < crew->bot_count; i++) {
        client_enter(crew->bots[i]->client, crew->room, NULL, false);
    }
    crew->has_spectators_in = true;
}

/* As a guest would: asks for a world if the room has none, and for a match whenever there is time for one. */
static void play_where_sent(const crew *crew, client *client) {
    const room_status *room = &client->room;
    bool has_time = client->desk.time == TIME_UNBOOKED || client->desk.time == TIME_RUNNING;
    if (!client->is_in_room || room->own_seat == NO_SEAT || room->is_busy || !client_is_settled(client) ||
        !is_between_matches(client)) {
        return;
    }
    if (content_id_is_none(room->world) && !client->layout.is_refused) {
        client_build(client, &crew->def.layout);
    } else if (has_time && !room->seats[room->own_seat].is_ready &&
               (room->phase == PHASE_LOBBY || client->match.saved_id != 0)) {
        client_set_ready(client, true);
    }
}

static bool direct(crew *crew, reason *why) {
    client *host = crew->bots[0]->client;
    if (!check_links(crew, why)) {
        return false;
    }
    for (int i = 0; crew->def.key_folder && i < crew->def.player_count; i++) {
        if (!crew->bots[i]->is_in_match) {
            play_where_sent(crew, crew->bots[i]->client);
        }
    }
    if (crew->def.key_folder || !client_is_settled(host) || !host->is_in_room || host->room.is_busy) {
        return true;
    }
    admit_spectators(crew);
    if (crew->host_open_count != host->connection.open_count) {
        crew->host_open_count = host->connection.open_count;
        crew->stage = stage_on_new_connection(crew->stage, host);
    }
    if (crew->stage == CREW_PLAYING) {
        return play_on(crew, why);
    }
    if (!is_between_matches(host)) {
        return true;
    }
    if (is_step_refused(crew, host)) {
        *why = host->layout.refusal.why;
        return false;
    }
    crew->stage = take_step(crew, host);
    return true;
}

static bool has_everyone_left(const crew *crew) {
    for (int i = 0; i < crew->bot_count; i++) {
        if (crew->bots[i]->client->is_in_room) {
            return false;
        }
    }
    return true;
}

void crew_update(crew *crew, double now) {
    crew->now = now;
    for (int i = 0; i < crew->bot_count; i++) {
        bot_update(crew->bots[i], now);
    }
    if (crew->stage < CREW_LEAVING && !direct(crew, &crew->why)) {
        crew->has_failed = true;
        crew_dismiss(crew);
    } else if (crew->stage == CREW_LEAVING &&
               (has_everyone_left(crew) || now - crew->leaving_since > LEAVE_SECONDS)) {
        crew->stage = CREW_GONE;
    }
}
