#include "server/venue/front_desk/stations.h"

#include <string.h>

#include "common/base/text.h"
#include "server/base/log.h"
#include "server/room/seats.h"
#include "server/venue/core/directory.h"
#include "server/venue/core/headset_rules.h"
#include "server/venue/core/travel.h"
#include "server/venue/front_desk/bookings.h"
#include "server/venue/front_desk/pairing.h"
#include "server/venue/front_desk/seating.h"

enum { TICKS_PER_NEWS = TICKS_PER_SECOND / 10 };

visitor *stations_visitor(const venue *venue, const station *station) {
    for (uint32_t i = 0; i < venue->visitor_count; i++) {
        if (venue->visitors[i]->paired == station && memcmp(&venue->visitors[i]->peer.hello.station_key,
                                                            &station->record.key, sizeof(seal_key)) == 0) {
            return venue->visitors[i];
        }
    }
    return NULL;
}

room *stations_room(const venue *venue, const station *station, int *seat) {
    room *room = station->record.room[0] != '\0' ? directory_find(venue, station->record.room) : NULL;
    int found = room ? seats_find(room, &station->token) : NO_SEAT;
    if (seat) {
        *seat = found;
    }
    return found != NO_SEAT ? room : NULL;
}

name_text stations_guest_shown(const venue *venue, const station *station) {
    uint32_t guest = station->record.guest;
    return guest ? guest_shown(&venue->desk.guests, venue->services.names, guest) : (name_text){""};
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

static bool check_new_name(const desk *desk, const station *station, const char *name, reason *why) {
    return strcmp(name, station->record.name) == 0 || stations_check_name(desk, name, why);
}

bool stations_rename(venue *venue, station *station, const char *name, reason *why) {
    if (!check_new_name(&venue->desk, station, name, why)) {
        return false;
    }
    text_copy(station->record.name, NAME_SIZE, name);
    venue->desk.revision++;
    return true;
}

static bool check_bay(const venue *venue, const station *station, const char *name, reason *why) {
    if (station->report.is_screen) {
        return refuse(why, "%s is not a headset, so it has no bay", station->record.name);
    }
    return name_check(name, why) && directory_can_open_bay(venue, name, why);
}

bool stations_set_bay(venue *venue, station *station, const char *name, reason *why) {
    bay *bay = check_bay(venue, station, name, why) ? directory_open_bay(venue, name, why) : NULL;
    if (!bay || strcmp(station->record.bay, name) == 0) {
        return bay != NULL;
    }
    text_copy(station->record.bay, NAME_SIZE, name);
    venue->desk.revision++;
    seating_send(venue, station, NULL);
    visitor *visitor = stations_visitor(venue, station);
    if (visitor) {
        travel_to_staging(venue, visitor);
        visitor_set_bay(visitor, bay);
    }
    return true;
}

bool stations_check_in_no_cup(const station *station, reason *why) {
    return station->cup == 0 ||
           refuse(why, "%s is in a cup; take it out of that first", station->record.name);
}

bool stations_check_is_idle(const venue *venue, const station *station, reason *why) {
    int seat = NO_SEAT;
    const room *room = station ? stations_room(venue, station, &seat) : NULL;
    if (!room || !seats_is_in_match(room, seat)) {
        return true;
    }
    return refuse(why, "%s is in the middle of a %s; wait for its end", room->seats[seat].status.name,
                  room->game->card->match_name);
}

bool stations_may_sit_in(const station *station, const room *room, reason *why) {
    if (room->lock_holder != station->cup) {
        return stations_check_in_no_cup(station, why) && refuse(why, "a cup is on in %s", room->name);
    }
    return station_bay(station)[0] == '\0' || headset_bay_has_room(station->record.bay, room) ||
           refuse(why, "%s is played in another space; %s is in %s", room->name, station->record.name,
                  station->record.bay);
}

static bool check_may_play(const desk *desk, const station *station, reason *why) {
    return station->record.booking != 0 || station_plays_free(desk, station) ||
           refuse(why,
                  "%s has no booking, and the venue is in Bookings only; book it, or switch to Free play",
                  station->record.name);
}

static bool check_move(const desk *desk, const station *station, const room *room, reason *why) {
    if (!stations_check_in_no_cup(station, why)) {
        return false;
    }
    return !room || (check_may_play(desk, station, why) && stations_may_sit_in(station, room, why) &&
                     seats_have_room_for(room, &station->token, why));
}

bool stations_move(venue *venue, station *station, room *room, reason *why) {
    seating_update(venue);
    if (!check_move(&venue->desk, station, room, why)) {
        return false;
    }
    if (room && station->record.is_spent) {
        station->record.is_spent = false;
        venue->desk.revision++;
    }
    seating_send(venue, station, room);
    return true;
}

void stations_set_handicap(venue *venue, station *station, uint32_t handicap) {
    guest_preferences preferences = station_preferences(&venue->desk.guests, station);
    preferences.handicap = handicap;
    desk_set_preferences(&venue->desk, station, preferences);
}

void stations_keep_choices(venue *venue, station *station, guest_choices choices) {
    guest_preferences kept = station_preferences(&venue->desk.guests, station);
    bool is_afresh =
        choices.assist == ASSIST_UNCHOSEN && choices.paint == PAINT_NONE && !station->record.guest;
    kept.assist = is_afresh || choices.assist != ASSIST_UNCHOSEN ? choices.assist : kept.assist;
    kept.paint = is_afresh || choices.paint != PAINT_NONE ? choices.paint : kept.paint;
    desk_set_preferences(&venue->desk, station, kept);
    const stored_guest *guest = guest_book_find(&venue->desk.guests, station->record.guest);
    if (guest && choices.has_driven && !guest->has_driven) {
        stored_guest driver = *guest;
        driver.has_driven = true;
        guest_book_put(&venue->desk.guests, driver);
    }
}

/* Going by way of staging gives the seat its new name, and leaves any match of the last guest's. */
static void change_wearer(venue *venue, station *station, uint32_t guest, room *room) {
    station->record.guest = guest;
    station->record.preferences = (guest_preferences){0};
    station->note = (reason){0};
    venue->desk.revision++;
    seating_send(venue, station, NULL);
    if (room) {
        seating_send(venue, station, room);
    }
}

/* One that is waiting for a seat goes on waiting, and its seat will have the new name. */
static void change_wearer_in_place(venue *venue, station *station, uint32_t guest) {
    stored_station before = station->record;
    room *room = stations_room(venue, station, NULL);
    change_wearer(venue, station, guest, room);
    if (!room) {
        memcpy(station->record.room, before.room, NAME_SIZE);
    }
}

static void receive_guest(venue *venue, const station *taker, uint32_t guest) {
    station *earlier = desk_station_of_guest(&venue->desk, guest);
    if (earlier && earlier != taker) {
        change_wearer_in_place(venue, earlier, 0);
    }
    booking *booking = desk_booking(&venue->desk, taker->record.booking);
    if (guest && booking) {
        desk_join_party(&venue->desk, booking, guest);
    }
    guest_book_note_visit(&venue->desk.guests, guest);
}

void stations_hand_over(venue *venue, station *station, uint32_t booking, uint32_t guest, room *room) {
    station->record.booking = booking;
    station->record.is_spent = false;
    receive_guest(venue, station, guest);
    change_wearer(venue, station, guest, room);
}

void stations_set_guest(venue *venue, station *station, uint32_t guest) {
    const stored_guest *record = guest_book_find(&venue->desk.guests, guest);
    guest = record ? record->id : guest;
    if (station->record.guest != guest) {
        receive_guest(venue, station, guest);
        change_wearer_in_place(venue, station, guest);
    }
}

/* `moved` is a copy, since the room must suit the bay that it will be in. */
static bool check_change(const venue *venue, station moved, const station_change *change,
                         conflict *conflict) {
    reason *why = &conflict->why;
    if (*change->bay) {
        text_copy(moved.record.bay, NAME_SIZE, change->bay);
    }
    return blame(conflict, "name",
                 !*change->name || check_new_name(&venue->desk, &moved, change->name, why)) &&
           blame(conflict, "bay", !*change->bay || check_bay(venue, &moved, change->bay, why)) &&
           blame(conflict, "room", !change->moves || check_move(&venue->desk, &moved, change->room, why));
}

bool stations_change(venue *venue, station *station, const station_change *change, conflict *conflict) {
    reason *why = &conflict->why;
    seating_update(venue);
    bool is_changed = check_change(venue, *station, change, conflict) &&
                      (!*change->name || stations_rename(venue, station, change->name, why)) &&
                      (!*change->bay || stations_set_bay(venue, station, change->bay, why)) &&
                      (!change->moves || stations_move(venue, station, change->room, why));
    if (is_changed && change->sets_handicap) {
        stations_set_handicap(venue, station, change->handicap);
    }
    return is_changed;
}

void stations_set_leave(const venue *venue, station *station, bool has_leave) {
    station->leave_until = has_leave ? venue->tick + STATIONS_LEAVE_SECONDS * TICKS_PER_SECOND : 0;
    station->leave_booking = station->record.booking;
    log_line(LOG_INFO, "%s %s set its bay up", station->record.name, has_leave ? "may" : "may no longer");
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

void stations_take_diagnosis(venue *venue, const visitor *visitor, const diagnosis *diagnosis) {
    if (visitor->paired) {
        diagnostics_take(&visitor->paired->diagnostics, diagnosis, venue->tick);
        return;
    }
    applicant *applicant = peer_station_key(&visitor->peer) ? pairing_apply(venue, visitor) : NULL;
    if (applicant) {
        diagnostics_take(&applicant->diagnostics, diagnosis, venue->tick);
    }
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
    text_copy(status->guest, NAME_SIZE, stations_guest_shown(venue, station).text);
    status->guest_id = station->record.guest;
    guest_preferences preferences = station_preferences(&venue->desk.guests, station);
    const stored_guest *guest = guest_book_find(&venue->desk.guests, station->record.guest);
    status->choices.assist = preferences.assist;
    status->choices.paint = preferences.paint;
    status->choices.has_driven = guest && guest->has_driven;
    status->booking = station->record.booking;
    status->time = station_time(&venue->desk, station);
    status->seconds_left = booking ? booking_seconds_left(booking) : 0;
    status->is_clock_stopped = booking && !bookings_is_charging(venue, booking);
    status->last_match_seconds = seating_seconds_to_finish(venue, station);
    status->is_calling = station->is_calling;
    memcpy(&status->cup, &station->cup_notice, sizeof status->cup);
    status->has_leave = headset_has_leave(venue, visitor);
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

void stations_attend(venue *venue, visitor *visitor) {
    station *station = visitor->paired;
    if (station) {
        station->seen_tick = venue->tick;
        station->leave_until = station_leave_ticks(station, venue->tick) > 0 ? station->leave_until : 0;
        seating_attend(venue, visitor);
        if (station->record.is_spent && station->has_reported && !station->report.is_worn) {
            station->record.is_spent = false;
            venue->desk.revision++;
        }
    }
    if (content_id_is_none(visitor->desk_told) || venue->tick % TICKS_PER_NEWS == 0) {
        send_news(venue, visitor);
    }
}
