#include "server/venue/front_desk/bookings.h"

#include <string.h>
#include <time.h>

#include "common/base/text.h"
#include "server/base/log.h"
#include "server/room/control.h"
#include "server/room/seats.h"
#include "server/venue/front_desk/stations.h"

enum {
    SECONDS_PER_SAVE = 10, /* the most that a crash can give away */
    LOOK_AT_RESULT_TICKS = 8 * TICKS_PER_SECOND,
};

const char *const booking_state_names[BOOKING_STATE_COUNT] = {"running", "paused", "ending", "ended"};

/* The booking's stations one by one, then NULL. `cursor` starts at 0. */
static station *next_member(const desk *desk, const booking *booking, uint32_t *cursor) {
    while (*cursor < desk->station_count) {
        station *station = desk->stations[(*cursor)++];
        if (station->record.booking == booking->record.id) {
            return station;
        }
    }
    return NULL;
}

static bool check_minutes(uint32_t minutes, uint32_t already, reason *why) {
    return (minutes >= 1 && minutes <= BOOKING_MAX_MINUTES && minutes + already <= BOOKING_MAX_MINUTES) ||
           refuse(why, "a booking lasts from 1 to %d minutes", BOOKING_MAX_MINUTES);
}

bool bookings_check_player(venue *venue, const booking_def *def, uint32_t index, reason *why) {
    const booked_player *player = &def->players[index];
    const station *station = player->station;
    if (desk_booking(&venue->desk, station->record.booking)) {
        return refuse(why, "%s is in another booking; end that first", station->record.name);
    }
    for (uint32_t i = 0; i < index; i++) {
        const stored_station *other = &def->players[i].station->record;
        if (other == &station->record) {
            return refuse(why, "%s is listed twice", other->name);
        }
        bool are_apart = other->bay[0] != '\0' && station->record.bay[0] != '\0' &&
                         strcmp(other->bay, station->record.bay) != 0;
        if (are_apart && def->room && !def->room->game->card->is_virtual) {
            return refuse(why, "%s and %s are in different bays, so they cannot share %s", other->name,
                          station->record.name, def->room->name);
        }
    }
    return (player->name[0] == '\0' || name_check(player->name, why)) &&
           (!def->room || stations_may_sit_in(station, def->room, why));
}

static bool check_seats(const booking_def *def, reason *why) {
    uint32_t free_seats = (uint32_t)def->room->game->seat_count - seats_taken(def->room);
    for (uint32_t i = 0; i < def->player_count; i++) {
        free_seats += seats_find(def->room, &def->players[i].station->token) != NO_SEAT;
    }
    return def->player_count <= free_seats ||
           refuse(why, "%s has %u free seat%s, and the group is %u", def->room->name, free_seats,
                  free_seats == 1 ? "" : "s", def->player_count);
}

static bool check(venue *venue, const booking_def *def, reason *why) {
    if (def->player_count < 1 || def->player_count > BOOKING_MAX_PLAYERS) {
        return refuse(why, "choose from 1 to %d stations", BOOKING_MAX_PLAYERS);
    }
    if (venue->desk.booking_count == DESK_MAX_BOOKINGS) {
        return refuse(why, "the server has its limit of %d bookings that are open or not yet saved",
                      DESK_MAX_BOOKINGS);
    }
    for (uint32_t i = 0; i < def->player_count; i++) {
        if (!bookings_check_player(venue, def, i, why)) {
            return false;
        }
    }
    return check_minutes(def->minutes, 0, why) && (!def->room || check_seats(def, why));
}

/* Going by way of staging gives the seat its new name, and leaves any match of the last guest's. */
static void hand_over(venue *venue, station *station, const char *guest, uint32_t booking, room *room) {
    reason why;
    text_copy(station->record.guest, NAME_SIZE, guest);
    station->record.booking = booking;
    station->record.is_spent = false;
    station->note = (reason){0};
    venue->desk.revision++;
    stations_move(venue, station, NULL, &why);
    if (room && !stations_move(venue, station, room, &why)) {
        log_line(LOG_WARNING, "cannot move %s: %s", station->record.name, why.text);
    }
}

booking *bookings_launch(venue *venue, const booking_def *def, reason *why) {
    if (!check(venue, def, why)) {
        return NULL;
    }
    desk *desk = &venue->desk;
    booking *launched = &desk->bookings[desk->booking_count++];
    *launched = (booking){.record = {.id = ++desk->last_booking_id,
                                     .player_count = def->player_count,
                                     .started_at = time(NULL),
                                     .seconds_booked = 60 * def->minutes}};
    text_copy(launched->record.room, NAME_SIZE, def->room ? def->room->name : "");
    for (uint32_t i = 0; i < def->player_count; i++) {
        hand_over(venue, def->players[i].station, def->players[i].name, launched->record.id, def->room);
    }
    log_line(LOG_INFO, "booking %u starts: %u for %u min", launched->record.id, def->player_count,
             def->minutes);
    return launched;
}

static void set_state(venue *venue, booking *booking, booking_state state) {
    booking->record.state = state;
    venue->desk.revision++;
    log_line(LOG_INFO, "booking %u is %s", booking->record.id, booking_state_names[state]);
}

bool bookings_extend(venue *venue, booking *booking, uint32_t minutes, reason *why) {
    if (!check_minutes(minutes, booking->record.seconds_booked / 60, why)) {
        return false;
    }
    booking->record.seconds_booked += 60 * minutes;
    venue->desk.revision++;
    if (booking->record.state == BOOKING_ENDING) {
        set_state(venue, booking, BOOKING_RUNNING);
    }
    return true;
}

static bool has_match_to_itself(const venue *venue, const booking *booking, const room *room) {
    int others = 0;
    for (int i = 0; i < MAX_SEATS; i++) {
        others += room->seats[i].is_entrant;
    }
    const station *member = NULL;
    for (uint32_t cursor = 0; (member = next_member(&venue->desk, booking, &cursor));) {
        int seat = seats_find(room, &member->token);
        others -= seat != NO_SEAT && room->seats[seat].is_entrant;
    }
    return room_has_match_on(room) && others == 0;
}

static void pause_matches(venue *venue, const booking *booking, bool is_paused) {
    const station *member = NULL;
    for (uint32_t cursor = 0; (member = next_member(&venue->desk, booking, &cursor));) {
        int seat = NO_SEAT;
        room *room = stations_room(venue, member, &seat);
        if (room && has_match_to_itself(venue, booking, room)) {
            control_pause(room, is_paused, &(reason){0});
        } else if (room && is_paused && !(room_has_match_on(room) && room->seats[seat].is_entrant)) {
            seats_set_ready(room, seat, false);
        }
    }
}

bool bookings_pause(venue *venue, booking *booking, bool is_paused, reason *why) {
    if (booking->record.state == BOOKING_ENDING) {
        return refuse(why, "its time has run out; extend it first");
    }
    if (is_paused != (booking->record.state == BOOKING_PAUSED)) {
        set_state(venue, booking, is_paused ? BOOKING_PAUSED : BOOKING_RUNNING);
        pause_matches(venue, booking, is_paused);
    }
    return true;
}

static bool is_in_last_match(const venue *venue, const station *station) {
    int seat = NO_SEAT;
    const room *room = stations_room(venue, station, &seat);
    return room && room->seats[seat].is_entrant &&
           (room_has_match_on(room) || room->ticks_in_phase < LOOK_AT_RESULT_TICKS);
}

static void release_members(venue *venue, booking *booking, bool lets_match_finish) {
    bool has_members = false;
    station *member = NULL;
    for (uint32_t cursor = 0; (member = next_member(&venue->desk, booking, &cursor));) {
        if (lets_match_finish && is_in_last_match(venue, member)) {
            has_members = true;
        } else {
            hand_over(venue, member, "", 0, NULL);
            member->record.is_spent = true;
        }
    }
    if (!has_members) {
        set_state(venue, booking, BOOKING_ENDED);
    }
}

/* One who asked for a rematch in the last moments of the result does not get it. */
static void withdraw_readiness(const venue *venue, const booking *booking) {
    const station *member = NULL;
    for (uint32_t cursor = 0; (member = next_member(&venue->desk, booking, &cursor));) {
        int seat = NO_SEAT;
        room *room = stations_room(venue, member, &seat);
        if (room && !room_has_match_on(room)) {
            seats_set_ready(room, seat, false);
        }
    }
}

void bookings_end(venue *venue, booking *booking, bool lets_match_finish) {
    if (booking->record.state == BOOKING_PAUSED) {
        pause_matches(venue, booking, false);
    }
    booking->record.seconds_booked = booking->record.seconds_used;
    set_state(venue, booking, BOOKING_ENDING);
    withdraw_readiness(venue, booking);
    release_members(venue, booking, lets_match_finish);
}

static time_state time_of(venue *venue, const visitor *visitor) {
    return visitor->paired ? station_time(&venue->desk, visitor->paired) : TIME_UNBOOKED;
}

bool bookings_allow_seat(venue *venue, const visitor *visitor, reason *why) {
    return time_of(venue, visitor) != TIME_UP || refuse(why, "your time is up; please hand the headset back");
}

bool bookings_allow_match(venue *venue, const visitor *visitor, reason *why) {
    time_state time = time_of(venue, visitor);
    return time == TIME_UNBOOKED || time == TIME_RUNNING ||
           refuse(why, "your time is %s; ask a member of staff", time == TIME_PAUSED ? "paused" : "up");
}

static void pass_second(venue *venue, booking *booking) {
    stored_booking *record = &booking->record;
    if (record->state == BOOKING_ENDING) {
        release_members(venue, booking, true);
    } else if (record->state == BOOKING_RUNNING) {
        venue->desk.revision += ++record->seconds_used % SECONDS_PER_SAVE == 0;
        if (record->seconds_used >= record->seconds_booked) {
            bookings_end(venue, booking, true);
        }
    }
}

void bookings_tick(venue *venue) {
    desk *desk = &venue->desk;
    for (booking *booking = desk->bookings; booking < desk->bookings + desk->booking_count; booking++) {
        if (++booking->ticks_of_second == TICKS_PER_SECOND) {
            booking->ticks_of_second = 0;
            pass_second(venue, booking);
        }
    }
}
