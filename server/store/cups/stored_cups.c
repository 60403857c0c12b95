#include "server/store/cups/stored_cups.h"

#include "server/store/cups/stored_leagues.h"
#include "server/store/schema.h"

bool cup_has_played(const stored_cup *cup, uint32_t entry) {
    for (uint32_t i = 0; i < cup->heat_count; i++) {
        const cup_heat *heat = &cup->heats[i];
        for (uint32_t slot = 0; heat->is_done && slot < heat->slot_count; slot++) {
            if (heat->slots[slot].entry == entry) {
                return true;
            }
        }
    }
    return false;
}

static void put_entry(change *change, const stored_cup *cup, uint32_t index) {
    const cup_entry *entry = &cup->entries[index];
    CHANGE_ADD(
        change,
        "INSERT INTO cup_guests (cup_id, entry, guest_id, first_round, left_turn, is_finalist, place,"
        "    points, tie_break, league_id, league_points)"
        "  VALUES (?1, ?2, coalesce((SELECT merged_into FROM guests WHERE id = ?3), ?3), ?4, ?5, ?6, ?7,"
        "    ?8, ?9, nullif(?10, 0), ?11)",
        sql_number(cup->id), sql_number(index), sql_number(entry->guest), sql_number(entry->first_round),
        sql_number(entry->left_turn), sql_number(entry->is_finalist), sql_number(entry->place),
        sql_number(entry->points), sql_number(entry->tie_break),
        sql_number(cup->finished_at ? cup->league : 0), sql_number(league_points(cup, index)));
}

static void put_heat(change *change, const stored_cup *cup, const cup_heat *heat) {
    CHANGE_ADD(change,
               "INSERT INTO cup_heats (cup_id, number, round, stop, is_done, is_contested)"
               "  VALUES (?, ?, ?, ?, ?, ?)",
               sql_number(cup->id), sql_number(heat->number), sql_number(heat->round), sql_number(heat->stop),
               sql_number(heat->is_done), sql_number(heat->is_contested));
    for (uint32_t i = 0; i < heat->slot_count; i++) {
        const heat_slot *slot = &heat->slots[i];
        CHANGE_ADD(change,
                   "INSERT INTO cup_slots (cup_id, heat, slot, entry, station_id, finished, score, time_us,"
                   "  place, points) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                   sql_number(cup->id), sql_number(heat->number), sql_number(i), sql_number(slot->entry),
                   sql_number(slot->station), sql_number(slot->result.finished),
                   sql_number(slot->result.score), sql_number((int64_t)slot->result.time_us),
                   sql_number(slot->place), sql_number(slot->points));
    }
}

void store_delete_cup(change *change, uint32_t id) {
    change_describe(change, "cup %u", id);
    CHANGE_ADD(change, "DELETE FROM cups WHERE id = ?", sql_number(id));
}

void store_put_cup(change *change, const stored_cup *cup) {
    store_delete_cup(change, cup->id);
    CHANGE_ADD(change,
               "INSERT INTO cups (id, name, format, rounds, finalists, league_id, last_heat, started_at,"
               "  finished_at) VALUES (?, ?, ?, ?, ?, nullif(?, 0), ?, ?, nullif(?, 0))",
               sql_number(cup->id), sql_text(cup->name), sql_number(cup->format), sql_number(cup->rounds),
               sql_number(cup->finalists), sql_number(cup->league), sql_number(cup->last_heat_number),
               sql_number(cup->started_at), sql_number(cup->finished_at));
    for (uint32_t i = 0; i < cup->stop_count; i++) {
        CHANGE_ADD(change,
                   "INSERT INTO cup_stops (cup_id, stop, room, track_id) VALUES (?, ?, ?, nullif(?, 0))",
                   sql_number(cup->id), sql_number(i), sql_text(cup->stops[i].room),
                   sql_number(cup->stops[i].track));
    }
    for (uint32_t i = 0; i < cup->station_count; i++) {
        CHANGE_ADD(change,
                   "INSERT INTO cup_stations (cup_id, position, station_id, is_resting) VALUES (?, ?, ?, ?)",
                   sql_number(cup->id), sql_number(i), sql_number(cup->stations[i].id),
                   sql_number(cup->stations[i].is_resting));
    }
    for (uint32_t i = 0; i < cup->entry_count; i++) {
        put_entry(change, cup, i);
    }
    for (uint32_t i = 0; i < cup->heat_count; i++) {
        put_heat(change, cup, &cup->heats[i]);
    }
}

static uint32_t take_count(query *row) {
    return (uint32_t)query_take_number(row);
}

/* Another program may have written anything, and these index arrays. */
static uint32_t take_below(query *row, uint32_t limit) {
    uint32_t number = take_count(row);
    return number < limit ? number : 0;
}

static query rows_of(store *store, const stored_cup *cup, const char *sql) {
    query rows = query_start(&store->database, sql);
    query_put_number(&rows, cup->id);
    return rows;
}

static void take_stops(store *store, stored_cup *cup) {
    query rows = rows_of(store, cup, "SELECT room, track_id FROM cup_stops WHERE cup_id = ? ORDER BY stop");
    while (cup->stop_count < CUP_MAX_STOPS && query_next(&rows)) {
        cup_stop *stop = &cup->stops[cup->stop_count++];
        query_take_text(&rows, stop->room, sizeof stop->room);
        stop->track = take_count(&rows);
    }
    query_finish(&rows);
}

static void take_stations(store *store, stored_cup *cup) {
    query rows = rows_of(
        store, cup, "SELECT station_id, is_resting FROM cup_stations WHERE cup_id = ? ORDER BY position");
    while (cup->station_count < CUP_MAX_STATIONS && query_next(&rows)) {
        cup_station *station = &cup->stations[cup->station_count++];
        station->id = take_count(&rows);
        station->is_resting = query_take_number(&rows);
    }
    query_finish(&rows);
}

static void take_entries(store *store, stored_cup *cup) {
    query rows = rows_of(store, cup,
                         "SELECT guest_id, first_round, left_turn, is_finalist, place, points, tie_break"
                         "  FROM cup_guests WHERE cup_id = ? ORDER BY entry");
    while (cup->entry_count < CUP_MAX_GUESTS && query_next(&rows)) {
        cup_entry *entry = &cup->entries[cup->entry_count++];
        entry->guest = take_count(&rows);
        entry->first_round = take_count(&rows);
        entry->left_turn = take_count(&rows);
        entry->is_finalist = query_take_number(&rows);
        entry->place = take_count(&rows);
        entry->points = take_count(&rows);
        entry->tie_break = (tie_break)take_below(&rows, TIE_BREAK_COUNT);
    }
    query_finish(&rows);
}

static void take_slots(store *store, const stored_cup *cup, cup_heat *heat) {
    query rows = rows_of(store, cup,
                         "SELECT entry, station_id, finished, score, time_us, place, points FROM cup_slots"
                         "  WHERE cup_id = ? AND heat = ? ORDER BY slot");
    query_put_number(&rows, heat->number);
    while (heat->slot_count < MAX_SEATS && query_next(&rows)) {
        heat_slot *slot = &heat->slots[heat->slot_count++];
        slot->entry = take_below(&rows, cup->entry_count);
        slot->station = take_count(&rows);
        slot->result.finished = query_take_number(&rows);
        slot->result.score = take_count(&rows);
        slot->result.time_us = (uint64_t)query_take_number(&rows);
        slot->place = take_count(&rows);
        slot->points = take_count(&rows);
    }
    query_finish(&rows);
}

static void take_heats(store *store, stored_cup *cup) {
    query rows = rows_of(store, cup,
                         "SELECT number, round, stop, is_done, is_contested FROM cup_heats"
                         "  WHERE cup_id = ? ORDER BY number");
    while (query_next(&rows)) {
        cup_heat heat = {.number = take_count(&rows)};
        heat.round = take_below(&rows, CUP_MAX_ROUNDS + 1);
        heat.stop = take_below(&rows, cup->stop_count);
        heat.is_done = query_take_number(&rows);
        heat.is_contested = query_take_number(&rows);
        take_slots(store, cup, &heat);
        cup->heats = memory_grow(cup->heats, cup->heat_count, sizeof heat);
        cup->heats[cup->heat_count++] = heat;
    }
    query_finish(&rows);
}

/* False if there is no such cup, or nothing of it that could be played or shown. */
static bool take_cup(store *store, uint32_t id, stored_cup *cup) {
    *cup = (stored_cup){.id = id};
    query row =
        rows_of(store, cup,
                "SELECT name, format, rounds, finalists, league_id, last_heat, started_at, finished_at"
                "  FROM cups WHERE id = ?");
    if (query_next(&row)) {
        query_take_text(&row, cup->name, sizeof cup->name);
        cup->format = (cup_format)take_below(&row, CUP_FORMAT_COUNT);
        cup->rounds = take_below(&row, CUP_MAX_ROUNDS + 1);
        cup->finalists = take_below(&row, MAX_SEATS + 1);
        cup->league = take_count(&row);
        cup->last_heat_number = take_count(&row);
        cup->started_at = query_take_number(&row);
        cup->finished_at = query_take_number(&row);
    }
    query_finish(&row);
    take_stops(store, cup);
    take_entries(store, cup);
    if (cup->stop_count == 0 || cup->entry_count == 0) {
        return false;
    }
    take_stations(store, cup);
    take_heats(store, cup);
    return true;
}

store_lookup store_load_cup(store *store, uint32_t id, stored_cup *cup, reason *why) {
    database_begin(&store->database, DATABASE_READ);
    reason_set(why, "there is no such cup; it may have been called off");
    return store_end_lookup(store, take_cup(store, id, cup), why);
}

void stored_cup_free(stored_cup *cup) {
    free(cup->heats);
    cup->heats = NULL;
    cup->heat_count = 0;
}

bool store_load_cups(store *store, int64_t since, stored_cups *loaded, reason *why) {
    *loaded = (stored_cups){0};
    database_begin(&store->database, DATABASE_READ);
    query rows = query_start(&store->database,
                             "SELECT id FROM cups WHERE finished_at IS NULL OR finished_at >= ? ORDER BY id");
    query_put_number(&rows, since);
    while (query_next(&rows)) {
        loaded->cups = memory_grow(loaded->cups, loaded->count, sizeof *loaded->cups);
        loaded->count += take_cup(store, take_count(&rows), &loaded->cups[loaded->count]);
    }
    query_finish(&rows);
    loaded->last_id =
        (uint32_t)query_number(&store->database, "SELECT seq FROM sqlite_sequence WHERE name = 'cups'");
    return database_commit(&store->database, why);
}

bool store_list_cups(store *store, cup_filter filter, cup_summary *cups, size_t capacity, size_t *count,
                     reason *why) {
    database_begin(&store->database, DATABASE_READ);
    query rows = query_start(
        &store->database, "SELECT id, name, league_id, (SELECT count(*) FROM cup_guests WHERE cup_id = id),"
                          "    (SELECT guest_id FROM cup_guests WHERE cup_id = id AND place = 1),"
                          "    EXISTS (SELECT * FROM cup_heats WHERE cup_id = id AND is_done),"
                          "    started_at, finished_at"
                          "  FROM cups WHERE id < ?1 AND (?2 = 0 OR league_id = ?2) ORDER BY id DESC");
    query_put_number(&rows, filter.before ? filter.before : INT64_MAX);
    query_put_number(&rows, filter.league);
    for (*count = 0; *count < capacity && query_next(&rows); ++*count) {
        cup_summary *cup = &cups[*count];
        cup->id = take_count(&rows);
        query_take_text(&rows, cup->name, sizeof cup->name);
        cup->league = take_count(&rows);
        cup->guest_count = take_count(&rows);
        cup->leader = take_count(&rows);
        cup->has_results = query_take_number(&rows);
        cup->started_at = query_take_number(&rows);
        cup->finished_at = query_take_number(&rows);
    }
    query_finish(&rows);
    return database_commit(&store->database, why);
}
