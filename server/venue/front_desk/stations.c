#include "server/venue/front_desk/stations.h"

#include <string.h>

#include "common/base/text.h"
#include "server/base/log.h"
#include "server/room/seats.h"
#include "server/venue/core/directory.h"
#include "server/venue/core/headset_rules.h"
#include "server/venue/core/travel.h"
#include "server/venue/front_desk/pairing.h"

enum {
    /* A client that has just connected asks for the room that it was in. An order has to come after that. */
    SETTLING_TICKS = TICKS_PER_SECOND / 2,
    TICKS_PER_NEWS = TICKS_PER_SECOND / 10,
};

visitor *stations_visitor(const venue *venue, const station *station) {
    for (uint32_t i = 0; i < venue->visitor_count; i++) {
        if (venue->visitors[i]->paired == station) {
            return venue->visitors[i];
        }
    }
    return NULL;
}

room *stations_room(const venue *venue, const station *station, int *seat) {
    for (uint32_t i = 0; i < venue->room_count; i++) {
        int found = seats_find(venue->rooms[i], &station->token);
        if (found != NO_SEAT) {
            *(seat ? seat : &found) = found;
            return venue->rooms[i];
        }
    }
    return NULL;
}

station *stations_find_named(const desk *desk, const char *name) {
    for (uint32_t i = 0; i < desk->station_count; i++) {
        if (!desk->stations[i]->record.is_revoked && strcmp(desk->stations[i]->record.name, name) == 0) {
            return desk->stations[i];
        }
    }
    return NULL;
}

bool stations_check_name(const desk *desk, const char *name, reason *why) {
    return name_check(name, why) &&
           (!stations_find_named(desk, name) || refuse(why, "another station is called %s", name));
}

bool stations_rename(venue *venue, station *station, const char *name, reason *why) {
    if (strcmp(name, station->record.name) != 0 && !stations_check_name(&venue->desk, name, why)) {
        return false;
    }
    text_copy(station->record.name, NAME_SIZE, name);
    venue->desk.revision++;
    return true;
}

bool stations_set_bay(venue *venue, station *station, const char *name, reason *why) {
    if (station->report.is_screen) {
        return refuse(why, "%s is not a headset, so it has no bay", station->record.name);
    }
    bay *bay = name_check(name, why) ? directory_open_bay(venue, name, why) : NULL;
    if (!bay || strcmp(station->record.bay, name) == 0) {
        return bay != NULL;
    }
    text_copy(station->record.bay, NAME_SIZE, name);
    venue->desk.revision++;
    stations_move(venue, station, NULL, why);
    visitor *visitor = stations_visitor(venue, station);
    if (visitor) {
        travel_to_staging(venue, visitor);
        visitor_set_bay(visitor, bay);
    }
    return true;
}

bool stations_may_sit_in(const station *station, const room *room, reason *why) {
    return station->record.bay[0] == '\0' || headset_bay_has_room(station->record.bay, room) ||
           refuse(why, "%s is played in another space; %s is in %s", room->name, station->record.name,
                  station->record.bay);
}

static bool carry_out_move(venue *venue, visitor *visitor, reason *why) {
    station *station = visitor->paired;
    station->is_expected = false;
    room *room = directory_find(venue, station->destination);
    if (room) {
        return travel_send(venue, visitor, room, why);
    }
    travel_to_staging(venue, visitor);
    return true;
}

bool stations_move(venue *venue, station *station, room *room, reason *why) {
    if (room &&
        !(stations_may_sit_in(station, room, why) && seats_have_room_for(room, &station->token, why))) {
        return false;
    }
    if (room && station->record.is_spent) {
        station->record.is_spent = false;
        venue->desk.revision++;
    }
    station_expect_in(station, room ? room->name : "");
    visitor *visitor = stations_visitor(venue, station);
    if (!visitor) {
        travel_vacate(venue, &station->token, room);
    }
    return !visitor || station->ticks_connected < SETTLING_TICKS || carry_out_move(venue, visitor, why);
}

bool stations_change(venue *venue, station *station, const station_change *change, conflict *conflict) {
    reason *why = &conflict->why;
    return blame(conflict, "name", !*change->name || stations_rename(venue, station, change->name, why)) &&
           blame(conflict, "bay", !*change->bay || stations_set_bay(venue, station, change->bay, why)) &&
           blame(conflict, "room", !change->moves || stations_move(venue, station, change->room, why));
}

bool stations_tell(station *station, const char *text, reason *why) {
    if (text[0] == '\0' || strlen(text) >= sizeof station->note.text || !text_is_printable(text)) {
        return refuse(why, "a message must be one line of 1 to %zu bytes", sizeof station->note.text - 1);
    }
    text_copy(station->note.text, sizeof station->note.text, text);
    station->note_number++;
    station->is_calling = false;
    return true;
}

void stations_set_calling(const venue *venue, station *station, bool is_calling) {
    if (is_calling && !station->is_calling) {
        log_line(LOG_INFO, "%s is calling for help", station->record.name);
        station->called_tick = venue->tick;
    }
    station->is_calling = is_calling;
}

/* Into a zeroed status, padding and all, so that two can be compared as bytes. */
static void describe(venue *venue, const visitor *visitor, desk_status *status) {
    const station *station = visitor->paired;
    if (!station) {
        const applicant *applicant = pairing_apply(venue, visitor);
        text_copy(status->code, sizeof status->code, applicant ? applicant->code : "");
        return;
    }
    const booking *booking = desk_booking(&venue->desk, station->record.booking);
    status->is_paired = true;
    text_copy(status->name, NAME_SIZE, station->record.name);
    text_copy(status->guest, NAME_SIZE, station->record.guest);
    status->time = station_time(&venue->desk, station);
    status->seconds_left = booking ? booking_seconds_left(booking) : 0;
    status->is_calling = station->is_calling;
    status->spot = station->record.spot;
    status->note_number = station->note_number;
    text_copy(status->note.text, sizeof status->note.text, station->note.text);
}

static void send_news(venue *venue, visitor *visitor) {
    message news;
    memset(&news, 0, sizeof news);
    news.kind = MESSAGE_DESK;
    describe(venue, visitor, &news.desk);
    content_id id = content_id_of(&news.desk, sizeof news.desk);
    if (!content_id_equal(id, visitor->desk_told)) {
        peer_send(&visitor->peer, &news);
        visitor->desk_told = id;
    }
}

/* An order is lost if it goes down a link that has just failed, or if the server restarts before the station
 * connects. The seat that waits for it, or its booking, still says where it should be. */
static void recall(venue *venue, station *station) {
    const room *room = stations_room(venue, station, NULL);
    const booking *booking = desk_booking(&venue->desk, station->record.booking);
    if (!room && booking && !station->has_settled) {
        room = directory_find(venue, booking->record.room);
    }
    if (room) {
        station_expect_in(station, room->name);
    }
}

static void settle(venue *venue, visitor *visitor) {
    station *station = visitor->paired;
    if (!station->is_expected && !visitor->room) {
        recall(venue, station);
    }
    station->has_settled = true;
    reason why;
    if (station->is_expected && !carry_out_move(venue, visitor, &why)) {
        log_line(LOG_WARNING, "cannot move %s: %s", station->record.name, why.text);
    }
}

void stations_attend(venue *venue, visitor *visitor) {
    station *station = visitor->paired;
    if (station) {
        station->seen_tick = venue->tick;
        if (station->ticks_connected < SETTLING_TICKS && ++station->ticks_connected == SETTLING_TICKS) {
            settle(venue, visitor);
        }
        if (station->record.is_spent && station->has_reported && !station->report.is_worn) {
            station->record.is_spent = false;
            venue->desk.revision++;
        }
    }
    if (content_id_is_none(visitor->desk_told) || venue->tick % TICKS_PER_NEWS == 0) {
        send_news(venue, visitor);
    }
}
