#include "server/venue/core/desk.h"

#include <sodium.h>
#include <string.h>
#include <time.h>

#include "common/base/memory.h"
#include "common/base/text.h"

static bool forget_one_revoked(desk *desk) {
    for (uint32_t i = 0; i < desk->station_count; i++) {
        if (desk->stations[i]->record.is_revoked) {
            free(desk->stations[i]);
            memmove(&desk->stations[i], &desk->stations[i + 1],
                    (--desk->station_count - i) * sizeof(station *));
            return true;
        }
    }
    return false;
}

station *desk_add_station(desk *desk, const stored_station *record) {
    if (desk->station_count == DESK_MAX_STATIONS && !forget_one_revoked(desk)) {
        return NULL;
    }
    station *station = desk->stations[desk->station_count++] = memory_new(1, sizeof *station);
    station->record = *record;
    station->report.battery = BATTERY_UNKNOWN;
    randombytes_buf(&station->token, sizeof station->token);
    return station;
}

bool desk_restore(desk *desk, store *store, reason *why) {
    stored_desk stored;
    bool is_read = store_load_desk(store, &stored, why);
    for (size_t i = 0; i < stored.station_count; i++) {
        station *station = desk_add_station(desk, &stored.stations[i]);
        if (station) {
            station->is_restored = true;
        }
    }
    for (size_t i = 0; i < stored.booking_count && i < DESK_MAX_BOOKINGS; i++) {
        desk->bookings[desk->booking_count++] = (booking){.record = stored.bookings[i]};
    }
    desk->mode = stored.mode;
    desk->last_station_id = stored.last_station_id;
    desk->last_booking_id = stored.last_booking_id;
    stored_desk_free(&stored);
    return is_read;
}

void desk_free(desk *desk) {
    for (uint32_t i = 0; i < desk->station_count; i++) {
        free(desk->stations[i]);
    }
}

/* Returns the records of all of them. An ended booking is forgotten here: from now on the store has it. */
static stored_booking *take_booking_records(desk *desk) {
    stored_booking *records = memory_new(desk->booking_count, sizeof *records);
    uint32_t open_count = 0;
    for (uint32_t i = 0; i < desk->booking_count; i++) {
        records[i] = desk->bookings[i].record;
        if (records[i].state != BOOKING_ENDED) {
            desk->bookings[open_count++] = desk->bookings[i];
        }
    }
    desk->booking_count = open_count;
    return records;
}

void desk_save(desk *desk, saver *saver) {
    if (desk->saved_revision == desk->revision) {
        return;
    }
    stored_desk stored = {
        .station_count = desk->station_count, .booking_count = desk->booking_count, .mode = desk->mode};
    stored.bookings = take_booking_records(desk);
    stored.stations = memory_new(desk->station_count, sizeof *stored.stations);
    for (uint32_t i = 0; i < desk->station_count; i++) {
        stored.stations[i] = desk->stations[i]->record;
    }
    store_put_desk(saver_change(saver), &stored);
    stored_desk_free(&stored);
    if (desk->free_play_ticks >= TICKS_PER_SECOND) {
        store_add_free_play(saver_change(saver), time(NULL), desk->free_play_ticks / TICKS_PER_SECOND);
        desk->free_play_ticks %= TICKS_PER_SECOND;
    }
    desk->saved_revision = desk->revision;
}

station *desk_station_with_key(const desk *desk, const seal_key *key) {
    for (uint32_t i = 0; i < desk->station_count; i++) {
        if (memcmp(&desk->stations[i]->record.key, key, sizeof *key) == 0) {
            return desk->stations[i];
        }
    }
    return NULL;
}

station *desk_station(const desk *desk, uint32_t id) {
    for (uint32_t i = 0; i < desk->station_count; i++) {
        if (desk->stations[i]->record.id == id && !desk->stations[i]->record.is_revoked) {
            return desk->stations[i];
        }
    }
    return NULL;
}

booking *desk_booking(desk *desk, uint32_t id) {
    for (uint32_t i = 0; i < desk->booking_count; i++) {
        if (desk->bookings[i].record.id == id && desk->bookings[i].record.state != BOOKING_ENDED) {
            return &desk->bookings[i];
        }
    }
    return NULL;
}

void desk_rename_room(desk *desk, const char *name, const char *new_name) {
    for (uint32_t i = 0; i < desk->station_count; i++) {
        if (strcmp(desk->stations[i]->record.room, name) == 0) {
            text_copy(desk->stations[i]->record.room, NAME_SIZE, new_name);
            desk->revision++;
        }
    }
    for (uint32_t i = 0; i < desk->booking_count; i++) {
        if (strcmp(desk->bookings[i].record.room, name) == 0) {
            text_copy(desk->bookings[i].record.room, NAME_SIZE, new_name);
            desk->revision++;
        }
    }
}

void desk_rename_bay(desk *desk, const char *name, const char *new_name) {
    for (uint32_t i = 0; i < desk->station_count; i++) {
        if (strcmp(desk->stations[i]->record.bay, name) == 0) {
            text_copy(desk->stations[i]->record.bay, NAME_SIZE, new_name);
            desk->revision++;
        }
    }
    for (issued_link *link = desk->links; link < desk->links + DESK_MAX_LINKS; link++) {
        if (strcmp(link->terms.bay, name) == 0) {
            text_copy(link->terms.bay, NAME_SIZE, new_name);
        }
    }
}

name_text station_guest_shown(const station *station, const name_filter *filter) {
    return station->record.guest[0] != '\0' ? name_shown(filter, station->record.guest) : (name_text){""};
}

const char *station_player_name(const station *station) {
    return station->record.guest[0] != '\0' ? station->record.guest : station->record.name;
}

bool station_plays_free(const desk *desk, const station *station) {
    return desk->mode == DESK_FREE_PLAY || (station->holds_join_key && station->report.is_screen);
}

time_state station_time(desk *desk, const station *station) {
    static const time_state of_booking[BOOKING_STATE_COUNT] = {
        [BOOKING_RUNNING] = TIME_RUNNING, [BOOKING_PAUSED] = TIME_PAUSED, [BOOKING_ENDING] = TIME_LAST_MATCH};
    const booking *booking = desk_booking(desk, station->record.booking);
    if (booking) {
        return of_booking[booking->record.state];
    }
    if (station->record.is_spent) {
        return TIME_UP;
    }
    return station_plays_free(desk, station) ? TIME_FREE_PLAY : TIME_NEEDS_BOOKING;
}
