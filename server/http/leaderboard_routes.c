/* Leaderboards, and keeping a name off them. */

#include <inttypes.h>
#include <sodium.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/import/json_write.h"
#include "server/daemon/log.h"
#include "server/http/errand.h"
#include "server/http/form.h"
#include "server/http/period.h"
#include "server/store/match_json.h"
#include "server/store/stored_boards.h"
#include "server/store/stored_names.h"

enum { USUAL_ROWS = 10, USUAL_BOARDS = 24, MAX_BOARDS = 100 };

typedef struct {
    errand errand;
    period period;
    board_search search;
    int64_t board_limit;
} boards_errand;

static const char *label_of(const game_card *card) {
    const char *const labels[] = {[RANK_BY_BEST] = card->best_label,
                                  [RANK_BY_TIME] = "Time",
                                  [RANK_BY_SCORE] = card->score_label,
                                  [RANK_BY_WINS] = "Wins"};
    return labels[card->ranking];
}

static void add_value(cJSON *object, game_ranking ranking, int64_t value) {
    bool is_time = ranking == RANK_BY_BEST || ranking == RANK_BY_TIME;
    int64_t ms = (value + 500) / 1000;
    reason text;
    if (!is_time) {
        reason_set(&text, "%" PRId64, value);
    } else if (ms < 60000) {
        reason_set(&text, "%" PRId64 ".%03" PRId64, ms / 1000, ms % 1000);
    } else {
        reason_set(&text, "%" PRId64 ":%02" PRId64 ".%03" PRId64, ms / 60000, ms / 1000 % 60, ms % 1000);
    }
    cJSON_AddNumberToObject(object, "value", is_time ? (double)value / 1e6 : (double)value);
    cJSON_AddStringToObject(object, "text", text.text);
}

static void fill_board(const stored_board *board, cJSON *object) {
    const game_card *card = board->game->card;
    reason subtitle = {""};
    if (board->goal && card->goal_name) {
        reason_set(&subtitle, "%u %s", board->goal, board->goal == 1 ? card->goal_name : card->goal_plural);
    }
    cJSON_AddStringToObject(object, "game", board->game->name);
    cJSON_AddStringToObject(object, "title", card->title);
    json_add_content_id(object, "world", board->world);
    cJSON_AddStringToObject(object, "name", board->name);
    cJSON_AddStringToObject(object, "subtitle", subtitle.text);
    cJSON_AddStringToObject(object, "label", label_of(card));
    json_add_number(object, "matches", board->match_count);
    cJSON_AddNumberToObject(object, "last_played_at", (double)board->last_played_at);
    cJSON *rows = cJSON_AddArrayToObject(object, "rows");
    for (const board_row *row = board->rows; row < board->rows + board->row_count; row++) {
        cJSON *entry = json_append_object(rows);
        json_add_number(entry, "place", row->place);
        cJSON_AddStringToObject(entry, "name", row->name);
        add_value(entry, card->ranking, row->value);
        cJSON_AddNumberToObject(entry, "match", (double)row->match);
        cJSON_AddBoolToObject(entry, "has_replay", row->has_replay);
    }
}

static bool list_boards(errand *errand) {
    boards_errand *query = (boards_errand *)errand;
    size_t capacity = (size_t)query->board_limit, count = 0;
    stored_board *boards = memory_new(capacity, sizeof *boards);
    bool is_read = store_list_boards(errand->store, &query->search, boards, capacity, &count, &errand->why);
    cJSON *document = cJSON_CreateObject();
    cJSON_AddStringToObject(document, "period", period_names[query->period]);
    cJSON *list = cJSON_AddArrayToObject(document, "boards");
    for (size_t i = 0; i < count; i++) {
        fill_board(&boards[i], json_append_object(list));
    }
    json_write(document, &errand->body);
    free(boards);
    return is_read;
}

static bool read_world(http_exchange *exchange, content_id *world) {
    const char *text = http_query(exchange, "world");
    if (text &&
        (strlen(text) != 2 * sizeof world->bytes ||
         sodium_hex2bin(world->bytes, sizeof world->bytes, text, strlen(text), NULL, NULL, NULL) != 0)) {
        http_respond_field_error(exchange, 400, "world",
                                 "expected the 32 hexadecimal digits of a room or a result");
        return false;
    }
    return true;
}

void route_leaderboards(void *context, http_exchange *exchange) {
    boards_errand query = {
        .errand = {.job.lane = LANE_STORAGE, .is_public = true, .work = list_boards},
        .search.row_limit = USUAL_ROWS,
        .board_limit = USUAL_BOARDS,
    };
    const char *game = http_query(exchange, "game");
    text_copy(query.search.game, sizeof query.search.game, game ? game : "");
    if (period_read(exchange, &query.period, &query.search.span) &&
        read_world(exchange, &query.search.world) &&
        query_integer(exchange, "limit", BOARD_MAX_ROWS, &query.search.row_limit) &&
        query_integer(exchange, "boards", MAX_BOARDS, &query.board_limit)) {
        errand_start(context, exchange, &query.errand, sizeof query);
    }
}

typedef struct {
    errand errand;
    char name[NAME_SIZE];
    bool hides;
    int64_t match_count;
} name_errand;

static void add_hidden_name(void *list, const char *name) {
    cJSON_AddItemToArray(list, cJSON_CreateString(name));
}

static bool list_hidden(errand *errand) {
    cJSON *document = cJSON_CreateObject();
    bool is_read = store_list_hidden_names(errand->store, add_hidden_name,
                                           cJSON_AddArrayToObject(document, "names"), &errand->why);
    json_write(document, &errand->body);
    return is_read;
}

void route_hidden_names(void *context, http_exchange *exchange) {
    errand_start(context, exchange, &(errand){.job.lane = LANE_STORAGE, .work = list_hidden}, sizeof(errand));
}

static bool conceal(char shown[NAME_SIZE], const char *name) {
    bool is_the_name = strcasecmp(shown, name) == 0;
    if (is_the_name) {
        text_copy(shown, NAME_SIZE, STORE_ANONYMOUS_NAME);
    }
    return is_the_name;
}

/* It may be on the TV at this moment, and a room shows its last result until the next match. */
static void take_off_screens(venue *venue, const char *name) {
    for (uint32_t i = 0; i < venue->room_count; i++) {
        room *room = venue->rooms[i];
        for (int seat = 0; seat < MAX_SEATS; seat++) {
            room->revision += conceal(room->seats[seat].status.name, name);
            room->match_revision += conceal(room->match_status.entrants[seat].name, name);
        }
    }
    for (uint32_t i = 0; i < venue->desk.station_count; i++) {
        venue->desk.revision += conceal(venue->desk.stations[i]->record.guest, name);
    }
}

static bool set_hidden(errand *errand) {
    name_errand *change = (name_errand *)errand;
    return store_hide_name(errand->store, change->name, change->hides, &errand->why);
}

static void conclude_hiding(errand *errand) {
    name_errand *change = (name_errand *)errand;
    if (change->hides) {
        take_off_screens(errand->served->venue, change->name);
    }
    errand->served->name_changes++;
    http_respond_done(errand->exchange);
}

static void start_with_name(route_context *served, http_exchange *exchange, name_errand change) {
    form form = form_open(exchange, FIELDS("name"));
    form_text(&form, "name", change.name, sizeof change.name);
    change.errand.job.lane = LANE_STORAGE;
    if (form_close(&form)) {
        errand_start(served, exchange, &change.errand, sizeof change);
    }
}

void route_hide_name(void *context, http_exchange *exchange) {
    start_with_name(context, exchange,
                    (name_errand){{.work = set_hidden, .conclude = conclude_hiding}, .hides = true});
}

void route_show_name(void *context, http_exchange *exchange) {
    start_with_name(context, exchange,
                    (name_errand){{.work = set_hidden, .conclude = conclude_hiding}, .hides = false});
}

static bool erase(errand *errand) {
    name_errand *change = (name_errand *)errand;
    return store_erase_player(errand->store, change->name, &change->match_count, &errand->why);
}

static void conclude_erasing(errand *errand) {
    name_errand *change = (name_errand *)errand;
    if (change->match_count == 0) {
        http_respond_field_error(errand->exchange, 404, "name",
                                 "no result has that name; check its spelling");
        return;
    }
    log_line(LOG_INFO, "erased a player from %" PRId64 " results", change->match_count);
    take_off_screens(errand->served->venue, change->name);
    errand->served->name_changes++;
    cJSON *document = cJSON_CreateObject();
    cJSON_AddNumberToObject(document, "matches", (double)change->match_count);
    http_respond_json(errand->exchange, 200, document);
}

void route_erase_player(void *context, http_exchange *exchange) {
    start_with_name(context, exchange,
                    (name_errand){.errand = {.work = erase, .conclude = conclude_erasing}});
}
