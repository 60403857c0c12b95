/* `chicane replay`: plays a match again from its inputs, and checks that they give its result. */

#include <inttypes.h>
#include <stdio.h>

#include "common/base/flags.h"
#include "common/base/memory.h"
#include "proto/result_text.h"
#include "proto/stored/replay.h"
#include "server/api/json/match_json.h"
#include "server/base/files.h"
#include "server/cli/commands.h"
#include "server/cli/json_output.h"
#include "server/daemon/data_folder.h"
#include "server/store/stored_names.h"

typedef struct {
    const char *data, *file, *save;
    int64_t id;
    bool json;
} options;

static bool load_stored(const options *options, stored_match *match, buffer *bytes, reason *why) {
    buffer path = {0};
    buffer_printf(&path, "%s/" DATA_DATABASE_NAME, options->data);
    store *store = store_open_read_only(buffer_text(&path), why);
    buffer_free(&path);
    if (!store) {
        return false;
    }
    name_filter *hidden = NULL;
    bool is_found = store_load_hidden_names(store, &hidden, why);
    store_read_through(store, hidden);
    is_found = is_found && store_load_match(store, options->id, match, bytes, why) == STORE_FOUND;
    store_close(store);
    name_filter_release(hidden);
    return is_found;
}

static bool agrees_with_store(const replay *replay, const stored_match *match, reason *why) {
    if (match->player_count != entrant_count(replay->entrants)) {
        return refuse(why, "the database lists %u players, and the replay has %u", match->player_count,
                      entrant_count(replay->entrants));
    }
    for (const stored_player *player = match->players; player < match->players + match->player_count;
         player++) {
        if (player->seat >= MAX_SEATS ||
            !standings_equal(&player->standing, &replay->entrants[player->seat].standing)) {
            return refuse(why, "the database's result for %s is not what the inputs give", player->name);
        }
    }
    return true;
}

static void print_json(const replay *replay, const stored_match *match) {
    cJSON *document = cJSON_CreateObject();
    cJSON_AddTrueToObject(document, "verified");
    json_add_number(document, "ticks", replay->tick_count);
    json_add_number(document, "bytes", (double)replay->bytes.size);
    if (match->id != 0) {
        match_json_fill(match, cJSON_AddObjectToObject(document, "result"));
    }
    json_output(document);
}

static void print_text(const replay *replay, const stored_match *match) {
    if (match->id != 0) {
        printf("Match %" PRId64 ", in %s. ", match->id, match->room);
    }
    buffer table = {0};
    result_text(replay->entrants, &table);
    printf("A %s of %.1f s, in %zu bytes.\n\n%s\nVerified: its inputs give every keyframe and this result.\n",
           replay->game->name, (double)replay->tick_count / TICKS_PER_SECOND, replay->bytes.size,
           buffer_text(&table));
    buffer_free(&table);
}

static bool verify(const options *options, reason *why) {
    stored_match match = {0};
    buffer bytes = {0};
    bool is_read = options->file ? file_read(options->file, REPLAY_MAX_SIZE, &bytes, why)
                                 : load_stored(options, &match, &bytes, why);
    bool is_saved = is_read && (!options->save || file_write(options->save, &bytes, why));
    replay *replay = is_saved ? replay_open(&bytes, why) : NULL;
    bool is_verified =
        replay && replay_verify(replay, why) && (options->file || agrees_with_store(replay, &match, why));
    if (is_verified) {
        (options->json ? print_json : print_text)(replay, &match);
    }
    replay_free(replay);
    buffer_free(&bytes);
    return is_verified;
}

int replay_command(int count, char **arguments) {
    options options = {.data = data_folder_usual()};
    const flag flags[] = {
        {"ID", .help = "the match, as /api/results numbers it; the newest if absent", .number = &options.id,
         .min = 1, .max = INT64_MAX},
        {"--data", "DIR", DATA_FOLDER_HELP, .text = &options.data},
        {"--file", "FILE", "check a replay file instead", .text = &options.file},
        {"--save", "FILE", "also write the replay to a file", .text = &options.save},
        {"--json", .help = "print one JSON document", .on = &options.json},
    };
    const flags_def def = {"chicane replay",
                           "Plays a match again from its inputs, and checks that they give its result.",
                           flags, COUNT_OF(flags)};
    int exit_code = EXIT_DONE;
    reason why;
    if (!flags_accept(&def, count, arguments, &exit_code)) {
        return exit_code;
    }
    if (options.id != 0 && options.file) {
        reason_set(&why, "give an ID or --file, not both");
        return flags_complain(def.command, &why);
    }
    if (!verify(&options, &why)) {
        fprintf(stderr, "chicane replay: %s\n", why.text);
        return EXIT_REFUSED;
    }
    return EXIT_DONE;
}
