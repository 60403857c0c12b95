/* A cup: who is in it, where it is played, and every heat so far. What comes next is never stored, since it
 * follows from these. It holds guests by id, and no names. */
#pragma once

#include "server/store/store.h"

enum { CUP_MAX_GUESTS = 64, CUP_MAX_STATIONS = 64, CUP_MAX_STOPS = 8, CUP_MAX_ROUNDS = 12 };

/* These numbers are stored. */
typedef enum { CUP_HEATS, CUP_GRAND_PRIX, CUP_BRACKET, CUP_FORMAT_COUNT } cup_format;

/* What put a guest ahead of the next one, who has as many points. These numbers are stored. */
typedef enum {
    TIE_NONE,
    TIE_BEST_PLACES,
    TIE_LATEST_ROUND,
    TIE_RESULT,
    TIE_ENTRY,
    TIE_LARGER_HEAT,
    TIE_BREAK_COUNT
} tie_break;

/* A guest's part in a cup. Its index is also their seed in a bracket. */
typedef struct {
    uint32_t guest;
    uint32_t first_round; /* that they are due to play, from 0 */
    uint32_t left_turn;   /* 0 while they are here; 1 for the first to leave, and so on */
    bool is_finalist;
    uint32_t place, points;
    tie_break tie_break;
} cup_entry;

/* What lets guests from different heats be compared. */
typedef struct {
    bool finished;
    uint32_t score;
    uint64_t time_us;
} heat_result;

typedef struct {
    uint32_t entry, station;
    heat_result result;
    uint32_t place, points; /* 0 until the heat is done */
} heat_slot;

/* One match of a cup, the final and a bracket's ties included. */
typedef struct {
    uint32_t number; /* from 1, and never given twice in one cup */
    uint32_t round;  /* from 0; the final's is the cup's `rounds` */
    uint32_t stop;
    bool is_done;      /* or else it is seated */
    bool is_contested; /* as its game's card says, once it is done */
    uint32_t slot_count;
    heat_slot slots[MAX_SEATS]; /* once it is done, in the order of finishing */
} cup_heat;

/* Rounds take the stops in turn. A bracket plays on all of them at once. */
typedef struct {
    char room[NAME_SIZE];
    uint32_t track; /* a saved one, or 0 for whatever the room has */
} cup_stop;

typedef struct {
    uint32_t id;
    bool is_resting; /* it was offline when it was wanted, and has not been seen since */
} cup_station;

typedef struct {
    uint32_t id;
    char name[NAME_SIZE];
    cup_format format;
    uint32_t rounds;    /* before any final; 0 in a bracket */
    uint32_t finalists; /* 0 for no final */
    uint32_t league;    /* or 0 */
    uint32_t last_heat_number;
    int64_t started_at, finished_at; /* seconds since 1970; the second is 0 while it runs */

    cup_entry entries[CUP_MAX_GUESTS];
    cup_station stations[CUP_MAX_STATIONS];
    cup_stop stops[CUP_MAX_STOPS];
    cup_heat *heats; /* in the order that they were seated */
    uint32_t entry_count, station_count, stop_count, heat_count;
} stored_cup;

/* Whether the entry is in any heat that is done. */
bool cup_has_played(const stored_cup *cup, uint32_t entry);

/* Adds or replaces it whole. Once it has finished, it counts in its league. */
void store_put_cup(change *change, const stored_cup *cup);
void store_delete_cup(change *change, uint32_t id);

store_lookup store_load_cup(store *store, uint32_t id, stored_cup *cup, reason *why);
void stored_cup_free(stored_cup *cup);

typedef struct {
    stored_cup *cups;
    size_t count;
    uint32_t last_id; /* ever given */
} stored_cups;

/* Those that are running, or finished at `since` or later. Free each and the array, even after a failure. */
bool store_load_cups(store *store, int64_t since, stored_cups *loaded, reason *why);

typedef struct {
    uint32_t id;
    char name[NAME_SIZE];
    uint32_t league, guest_count;
    uint32_t leader; /* a guest */
    bool has_results;
    int64_t started_at, finished_at;
} cup_summary;

typedef struct {
    int64_t before; /* an id; 0 for the newest */
    int64_t league; /* 0 for any */
} cup_filter;

/* Newest first. */
bool store_list_cups(store *store, cup_filter filter, cup_summary *cups, size_t capacity, size_t *count,
                     reason *why);
