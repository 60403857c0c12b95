/* Leaderboards. There is one for each world, which covers the tuning, and for each goal where the game's
 * ranking depends on it. A name has one row, with its best; rivals, hidden names and erased players have
 * none. */
#pragma once

#include "server/store/stored_reports.h"

enum { BOARD_MAX_ROWS = 100 };

typedef struct {
    uint32_t place; /* equals share one */
    char name[NAME_SIZE];
    int64_t value; /* microseconds, a score or a number of wins */
    int64_t match; /* in which it was set; for wins, the latest */
    bool has_replay;
} board_row;

typedef struct {
    const game *game;
    content_id world;
    uint32_t goal;        /* 0: any */
    char name[NAME_SIZE]; /* of its saved track, or else of the room where it was last played */
    uint32_t match_count;
    int64_t last_played_at;
    board_row rows[BOARD_MAX_ROWS];
    uint32_t row_count;
} stored_board;

typedef struct {
    time_span span;
    char game[NAME_SIZE]; /* or empty */
    content_id world;     /* or none */
    int64_t row_limit;
} board_search;

/* Those that have any rows, the last played first. */
bool store_list_boards(store *store, const board_search *search, stored_board *boards, size_t capacity,
                       size_t *count, reason *why);
