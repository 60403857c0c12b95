#include "server/venue/core/desk.h"

#include <sodium.h>
#include <string.h>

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

bool desk_restore(desk *desk, reason *why) {
    stored_desk stored;
    bool is_read = store_load_desk(desk->archive->store, &stored, why);
    for (size_t i = 0; i < stored.station_count; i++) {
        desk_add_station(desk, &stored.stations[i]);
    }
    for (size_t i = 0; i < stored.booking_count && i < DESK_MAX_BOOKINGS; i++) {
        desk->bookings[desk->booking_count++] = (booking){.record = stored.bookings[i]};
    }
    desk->last_station_id = stored.last_station_id;
    desk->last_booking_id = stored.last_booking_id;
    stored_desk_free(&stored);
    return is_read;
}

void desk_free(desk *desk) {
    job_release(desk->saving);
    for (uint32_t i = 0; i < desk->station_count; i++) {
        free(desk->stations[i]);
    }
}

typedef struct {
    job job;
    store *store;
    stored_desk books;
} desk_job;

static bool save(job *job) {
    desk_job *saving = (desk_job *)job;
    reason why;
    return store_save_desk(saving->store, &saving->books, &why) ||
           archive_fail(job, "the desk", "its stations and bookings", &why);
}

static void destroy(job *job) {
    stored_desk_free(&((desk_job *)job)->books);
    free(job);
}

/* An ended booking leaves the books here: the job has it, and is tried until it succeeds. */
static void start_save(desk *desk) {
    desk_job *saving = memory_new(1, sizeof *saving);
    saving->job = (job){.lane = LANE_STORAGE, .work = save, .destroy = destroy};
    saving->store = desk->archive->store;
    stored_desk *books = &saving->books;
    books->stations = memory_new(desk->station_count, sizeof *books->stations);
    for (; books->station_count < desk->station_count; books->station_count++) {
        books->stations[books->station_count] = desk->stations[books->station_count]->record;
    }
    books->bookings = memory_new(desk->booking_count, sizeof *books->bookings);
    uint32_t open_count = 0;
    for (; books->booking_count < desk->booking_count; books->booking_count++) {
        booking each = desk->bookings[books->booking_count];
        books->bookings[books->booking_count] = each.record;
        if (each.record.state != BOOKING_ENDED) {
            desk->bookings[open_count++] = each;
        }
    }
    desk->booking_count = open_count;
    job_release(desk->saving);
    desk->saving = &saving->job;
    desk->saved_revision = desk->revision;
    jobs_submit(desk->archive->jobs, desk->saving);
}

void desk_keep_saved(desk *desk) {
    if (desk->saved_revision != desk->revision && (!desk->saving || desk->saving->is_done)) {
        start_save(desk);
    }
}

void desk_save_at_stop(desk *desk) {
    if (desk->saved_revision != desk->revision || desk->booking_count > 0) {
        start_save(desk);
    }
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
        if (strcmp(desk->stations[i]->destination, name) == 0) {
            text_copy(desk->stations[i]->destination, NAME_SIZE, new_name);
        }
    }
    for (uint32_t i = 0; i < desk->booking_count; i++) {
        if (strcmp(desk->bookings[i].record.room, name) == 0) {
            text_copy(desk->bookings[i].record.room, NAME_SIZE, new_name);
            desk->revision++;
        }
    }
}

void station_expect_in(station *station, const char *room) {
    station->is_expected = true;
    text_copy(station->destination, NAME_SIZE, room);
}

const char *station_player_name(const station *station) {
    return station->record.guest[0] != '\0' ? station->record.guest : station->record.name;
}

time_state station_time(desk *desk, const station *station) {
    static const time_state of_booking[BOOKING_STATE_COUNT] = {
        [BOOKING_RUNNING] = TIME_RUNNING, [BOOKING_PAUSED] = TIME_PAUSED, [BOOKING_ENDING] = TIME_LAST_MATCH};
    const booking *booking = desk_booking(desk, station->record.booking);
    if (booking) {
        return of_booking[booking->record.state];
    }
    return station->record.is_spent ? TIME_UP : TIME_UNBOOKED;
}
