#include "server/store/stored_desk.h"

#include <string.h>

#include "common/base/memory.h"
#include "server/store/schema.h"
#include "server/store/stored_formats.h"

#define STATION_COLUMNS "id, public_key, name, bay, is_revoked, is_spent, booking_id, guest, spot"
#define BOOKING_COLUMNS "id, state, room, players, started_at, seconds_booked, seconds_used"

static void save_station(store *store, stored_station station) {
    query save = query_start(&store->database, "INSERT INTO stations (" STATION_COLUMNS
                                               ") VALUES (?, ?, ?, ?, ?, ?, nullif(?, 0), ?, ?)");
    const buffer key = {.data = station.key.bytes, .size = sizeof station.key.bytes};
    query_put_number(&save, station.id);
    query_put_bytes(&save, &key);
    query_put_text(&save, station.name);
    query_put_text(&save, station.bay);
    query_put_number(&save, station.is_revoked);
    query_put_number(&save, station.is_spent);
    query_put_number(&save, station.booking);
    query_put_text(&save, station.guest);
    buffer spot = {0};
    stored_spot_encode(station.spot, &spot);
    query_put_bytes(&save, &spot);
    query_run(&save);
    buffer_free(&spot);
}

static void save_booking(store *store, const stored_booking *booking) {
    query save = query_start(&store->database,
                             "INSERT INTO bookings (" BOOKING_COLUMNS ") VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)"
                             "  ON CONFLICT (id) DO UPDATE SET state = ?2, room = ?3,"
                             "  seconds_booked = ?6, seconds_used = ?7");
    query_put_number(&save, booking->id);
    query_put_number(&save, booking->state);
    query_put_text(&save, booking->room);
    query_put_number(&save, booking->player_count);
    query_put_number(&save, booking->started_at);
    query_put_number(&save, booking->seconds_booked);
    query_put_number(&save, booking->seconds_used);
    query_run(&save);
}

bool store_save_desk(store *store, const stored_desk *desk, reason *why) {
    database_begin(&store->database, DATABASE_WRITE);
    database_run(&store->database, "DELETE FROM stations");
    for (size_t i = 0; i < desk->booking_count; i++) {
        save_booking(store, &desk->bookings[i]);
    }
    for (size_t i = 0; i < desk->station_count; i++) {
        save_station(store, desk->stations[i]);
    }
    return database_commit(&store->database, why);
}

/* A damaged one is no spot. */
static standing_spot take_spot(query *row) {
    buffer bytes = {0};
    query_take_bytes(row, &bytes);
    standing_spot spot = {0};
    bool is_whole = stored_spot_decode(&bytes, &spot);
    buffer_free(&bytes);
    return is_whole ? spot : (standing_spot){0};
}

static stored_station take_station(query *row) {
    stored_station station = {.id = (uint32_t)query_take_number(row)};
    buffer key = {0};
    query_take_bytes(row, &key);
    if (key.size == sizeof station.key) {
        memcpy(&station.key, key.data, key.size);
    }
    buffer_free(&key);
    query_take_text(row, station.name, sizeof station.name);
    query_take_text(row, station.bay, sizeof station.bay);
    station.is_revoked = query_take_number(row);
    station.is_spent = query_take_number(row);
    station.booking = (uint32_t)query_take_number(row);
    query_take_text(row, station.guest, sizeof station.guest);
    station.spot = take_spot(row);
    return station;
}

static stored_booking take_booking(query *row) {
    stored_booking booking = {.id = (uint32_t)query_take_number(row)};
    booking.state = (booking_state)query_take_number(row);
    query_take_text(row, booking.room, sizeof booking.room);
    booking.player_count = (uint32_t)query_take_number(row);
    booking.started_at = query_take_number(row);
    booking.seconds_booked = (uint32_t)query_take_number(row);
    booking.seconds_used = (uint32_t)query_take_number(row);
    return booking;
}

static void load_last_ids(store *store, stored_desk *desk) {
    query last = query_start(
        &store->database,
        "SELECT (SELECT seq FROM sqlite_sequence WHERE name = 'stations'), (SELECT max(id) FROM bookings)");
    if (query_next(&last)) {
        desk->last_station_id = (uint32_t)query_take_number(&last);
        desk->last_booking_id = (uint32_t)query_take_number(&last);
    }
    query_finish(&last);
}

bool store_load_desk(store *store, stored_desk *desk, reason *why) {
    *desk = (stored_desk){0};
    database_begin(&store->database, DATABASE_READ);
    query rows = query_start(&store->database, "SELECT " STATION_COLUMNS " FROM stations ORDER BY id");
    while (query_next(&rows)) {
        desk->stations = memory_grow(desk->stations, desk->station_count, sizeof *desk->stations);
        desk->stations[desk->station_count++] = take_station(&rows);
    }
    query_finish(&rows);
    rows = query_start(&store->database,
                       "SELECT " BOOKING_COLUMNS " FROM bookings WHERE state >= 0 AND state < ? ORDER BY id");
    query_put_number(&rows, BOOKING_ENDED);
    while (query_next(&rows)) {
        desk->bookings = memory_grow(desk->bookings, desk->booking_count, sizeof *desk->bookings);
        desk->bookings[desk->booking_count++] = take_booking(&rows);
    }
    query_finish(&rows);
    load_last_ids(store, desk);
    return database_commit(&store->database, why);
}

void stored_desk_free(stored_desk *desk) {
    free(desk->stations);
    free(desk->bookings);
    *desk = (stored_desk){0};
}
