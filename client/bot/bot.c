#include "client/bot/bot.h"

#include <string.h>

#include "common/base/memory.h"
#include "common/base/text.h"

static game_input drive(void *context, const timeline *timeline) {
    const game_state *state = timeline_state(timeline, timeline->present);
    return timeline->game->pilot(timeline->world, state, timeline->seat, &((bot *)context)->pilot);
}

static void corrected(void *context, bool is_own, float distance) {
    bot_record *record = &((bot *)context)->record;
    histogram_add(is_own ? &record->own_corrections : &record->rival_corrections, distance);
}

bot *bot_create(const bot_def *def) {
    bot *bot = memory_new(1, sizeof *bot);
    text_copy(bot->name, sizeof bot->name, def->name);
    bot->pilot = (game_pilot){.skill = def->skill, .rng = rng_seeded(def->seed)};
    bot->client = client_create(&(client_def){
        .dialer = def->dialer,
        .name = def->name,
        .join_key = def->join_key,
        .station_key = def->station_key,
        .known_server = def->known_server,
        .hooks = {.context = bot, .drive = drive, .corrected = corrected, .stopwatch = def->stopwatch},
    });
    return bot;
}

void bot_free(bot *bot) {
    client_free(bot->client);
    free(bot);
}

/* The confirmed state of its match, or NULL when it has none. */
static const game_state *own_view(const bot *bot) {
    const play *play = bot->client->play;
    bool has_view = play && play->has_begun && play->def.match_number == bot->match_number;
    return has_view ? timeline_state(&play->timeline, play->timeline.confirmed) : NULL;
}

static void add_standing(bot *bot, const game_standing *standing) {
    bot->record.score += standing->score;
    bot->record.contacts += standing->contacts;
}

static void check_result(bot *bot, const game_state *state) {
    const client *client = bot->client;
    game_standing standings[MAX_SEATS] = {0};
    client->game->standings(client->world, state, standings);
    bool agrees = true;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        agrees &= standings_equal(&standings[seat], &client->match.entrants[seat].standing);
    }
    bot->record.result_checks++;
    bot->record.result_mismatches += !agrees;
}

/* The result can overtake the last snapshot, so it waits for its own steps to get there. They do not show
 * where a match was cut short. */
static void take_result(bot *bot) {
    const client *client = bot->client;
    const game_state *state = client->match.is_cut_short ? NULL : own_view(bot);
    if (state && client->game->stage(client->world, state) != STAGE_OVER) {
        return;
    }
    if (state) {
        check_result(bot, state);
    }
    bot->is_in_match = false;
    bot->record.matches++;
    if (bot->seat != NO_SEAT) {
        const game_standing *standing = &client->match.entrants[bot->seat].standing;
        add_standing(bot, standing);
        bot->record.finishes += standing->finished;
        bot->record.last_place = standing->place;
    }
}

void bot_update(bot *bot, double now) {
    const client *client = bot->client;
    client_update(bot->client, now);
    if (bot->is_in_match && client->match.number == bot->match_number && client->match.is_over) {
        take_result(bot);
    } else if (!client->play || client->match.number != bot->match_number) {
        bot->is_in_match = false; /* it ended with no result, as when the server restarts */
    }
    const play *play = client->play;
    bool takes_part = play && (play->def.seat != NO_SEAT || client->room.own_seat == NO_SEAT);
    if (takes_part && play->def.match_number != bot->match_number && !client->match.is_over) {
        bot->match_number = play->def.match_number;
        bot->seat = play->def.seat;
        bot->is_in_match = true;
        memset(bot->pilot.memory, 0, sizeof bot->pilot.memory);
    }
}

void bot_leave(bot *bot) {
    const game_state *state = own_view(bot);
    if (bot->is_in_match && state && bot->seat != NO_SEAT) {
        game_standing standings[MAX_SEATS] = {0};
        bot->client->game->standings(bot->client->world, state, standings);
        add_standing(bot, &standings[bot->seat]);
    }
    bot->is_in_match = false;
    client_leave(bot->client);
}
