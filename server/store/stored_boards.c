#include "server/store/stored_boards.h"

#include "common/games/registry/games.h"
#include "server/store/schema.h"
#include "server/store/stored_names.h"

#define BOARD_MATCHES "world_id IS ?1 AND (?2 = 0 OR goal = ?2) AND ended_at >= ?3 AND ended_at < ?4"

/* Beside a min() or a max(), SQLite takes the plain columns from the row that has it. */
#define BOARD_ROWS(rank, value, match, condition)                                                          \
    "SELECT name, rank, value, best, best IN (SELECT match_id FROM replays) FROM ("                        \
    "  SELECT name, " rank " AS rank, " value " AS value, " match " AS best"                               \
    "  FROM matches JOIN players ON match_id = id WHERE " BOARD_MATCHES " AND NOT is_rival AND " condition \
    "  GROUP BY name COLLATE NOCASE)"                                                                      \
    "WHERE name NOT IN ('', '" STORE_ANONYMOUS_NAME "') AND name COLLATE NOCASE NOT IN hidden_names"       \
    "  ORDER BY rank, best LIMIT ?5"

static const struct {
    const char *rows;
    bool depends_on_goal;
} rankings[] = {
    [RANK_BY_BEST] = {BOARD_ROWS("min(best_us)", "best_us", "id", "best_us > 0"), false},
    [RANK_BY_TIME] = {BOARD_ROWS("min(time_us)", "time_us", "id", "finished AND time_us > 0"), true},
    /* No match lasts 2^36 microseconds, so one number orders by score and then by time. */
    [RANK_BY_SCORE] = {BOARD_ROWS("min(time_us - (score << 36))", "score", "id", "score > 0"), true},
    [RANK_BY_WINS] = {BOARD_ROWS("-count(*)", "count(*)", "max(id)", "place = 1 AND finished"), false},
};

static query query_board(store *store, const char *sql, const stored_board *board, time_span span) {
    query rows = query_start(&store->database, sql);
    query_put_id(&rows, board->world);
    query_put_number(&rows, board->goal);
    query_put_number(&rows, span.from);
    query_put_number(&rows, span.until);
    return rows;
}

static void fill_board(store *store, const board_search *search, stored_board *board) {
    query rows = query_board(store, rankings[board->game->card->ranking].rows, board, search->span);
    query_put_number(&rows, search->row_limit);
    for (int64_t rank_above = 0; board->row_count < BOARD_MAX_ROWS && query_next(&rows);) {
        board_row *row = &board->rows[board->row_count++];
        query_take_text(&rows, row->name, sizeof row->name);
        int64_t rank = query_take_number(&rows);
        row->place = row > board->rows && rank == rank_above ? row[-1].place : board->row_count;
        row->value = query_take_number(&rows);
        row->match = query_take_number(&rows);
        row->has_replay = query_take_number(&rows);
        rank_above = rank;
    }
    query_finish(&rows);
    query count =
        query_board(store, "SELECT count(*) FROM matches WHERE " BOARD_MATCHES, board, search->span);
    board->match_count = query_next(&count) ? (uint32_t)query_take_number(&count) : 0;
    query_finish(&count);
}

/* False for a game that this build does not have. */
static bool take_heading(query *rows, stored_board *board) {
    char game[GAME_NAME_SIZE];
    query_take_text(rows, game, sizeof game);
    *board = (stored_board){.game = game_find(game), .world = query_take_id(rows)};
    uint32_t goal = (uint32_t)query_take_number(rows);
    board->goal = board->game && rankings[board->game->card->ranking].depends_on_goal ? goal : 0;
    query_take_text(rows, board->name, sizeof board->name);
    board->last_played_at = query_take_number(rows);
    return board->game != NULL;
}

static bool is_among(const stored_board *boards, size_t count, const stored_board *board) {
    for (size_t i = 0; i < count; i++) {
        if (boards[i].goal == board->goal && content_id_equal(boards[i].world, board->world)) {
            return true;
        }
    }
    return false;
}

/* The plus keeps SQLite from walking every match ever played, in world order, to group one day's. */
bool store_list_boards(store *store, const board_search *search, stored_board *boards, size_t capacity,
                       size_t *count, reason *why) {
    database_begin(&store->database, DATABASE_READ);
    query rows = query_start(
        &store->database,
        "SELECT game, world_id, goal,"
        "    coalesce((SELECT name FROM tracks WHERE tracks.world_id = played.world_id), room), ended_at"
        "  FROM (SELECT game, world_id, goal, room, ended_at, max(id) AS latest FROM matches"
        "    WHERE ended_at >= ? AND ended_at < ? AND ? IN ('', game)"
        "      AND (?4 IS NULL OR world_id = ?4) GROUP BY +world_id, goal) AS played"
        "  ORDER BY latest DESC");
    query_put_number(&rows, search->span.from);
    query_put_number(&rows, search->span.until);
    query_put_text(&rows, search->game);
    query_put_id(&rows, search->world);
    for (*count = 0; *count < capacity && query_next(&rows);) {
        stored_board *board = &boards[*count];
        if (take_heading(&rows, board) && !is_among(boards, *count, board)) {
            fill_board(store, search, board);
            *count += board->row_count > 0;
        }
    }
    query_finish(&rows);
    return database_commit(&store->database, why);
}
