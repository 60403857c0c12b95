#include "client/bot/report.h"

#include "common/json/json_write.h"

static void add_corrections(cJSON *object, const char *key, const histogram *corrections) {
    cJSON *millimetres = cJSON_AddObjectToObject(object, key);
    json_add_number(millimetres, "p50", 1000.0 * histogram_percentile(corrections, 0.5));
    json_add_number(millimetres, "p99", 1000.0 * histogram_percentile(corrections, 0.99));
    json_add_number(millimetres, "max", 1000.0 * corrections->max);
}

static void add_play(cJSON *object, const bot_record *record) {
    cJSON_AddBoolToObject(object, "finished", record->matches > 0 && record->finishes == record->matches);
    json_add_number(object, "laps", record->score);
    json_add_number(object, "contacts", record->contacts);
    json_add_number(object, "place", record->last_place);
    add_corrections(object, "own_correction_mm", &record->own_corrections);
    add_corrections(object, "rival_correction_mm", &record->rival_corrections);
}

static void add_netcode(cJSON *object, const bot *bot, bool was_timed) {
    const play_stats *stats = &bot->client->stats;
    uint32_t open_count = bot->client->connection.open_count;
    json_add_number(object, "matches", bot->record.matches);
    json_add_number(object, "result_checks", bot->record.result_checks);
    json_add_number(object, "result_mismatches", bot->record.result_mismatches);
    json_add_number(object, "hash_checks", (double)stats->hash_checks);
    json_add_number(object, "hash_mismatches", (double)stats->hash_mismatches);
    json_add_number(object, "keyframes", (double)stats->keyframes);
    json_add_number(object, "reconnections", open_count > 0 ? open_count - 1 : 0);
    json_add_number(object, "deepest_replay_ticks", stats->deepest_replay_ticks);
    if (was_timed) {
        json_add_number(object, "slowest_replay_ms", 1000.0 * stats->slowest_replay);
    }
}

void report_json(bot_group *const *bot_groups, int bot_group_count, buffer *text) {
    cJSON *document = cJSON_CreateObject();
    cJSON *players = cJSON_AddArrayToObject(document, "bots");
    cJSON *spectators = cJSON_AddArrayToObject(document, "spectators");
    for (int c = 0; c < bot_group_count; c++) {
        const bot_group *bot_group = bot_groups[c];
        for (int i = 0; i < bot_group->bot_count; i++) {
            bool plays = i < bot_group->def.player_count;
            cJSON *object = json_append_object(plays ? players : spectators);
            cJSON_AddStringToObject(object, "name", bot_group->bots[i]->name);
            cJSON_AddStringToObject(object, "room", bot_group->room);
            if (plays) {
                add_play(object, &bot_group->bots[i]->record);
            }
            add_netcode(object, bot_group->bots[i], bot_group->def.stopwatch != NULL);
        }
    }
    json_write(document, text);
}
