#include "server/venue/front_desk/party.h"

#include <string.h>

#include "server/base/log.h"
#include "server/room/seats.h"
#include "server/venue/core/directory.h"
#include "server/venue/front_desk/seating.h"
#include "server/venue/front_desk/stations.h"

static bool has_station(const booking *booking, const station *station) {
    return station->record.booking == booking->record.id;
}

static name_text name_of(const venue *venue, uint32_t guest) {
    return guest_shown(&venue->desk.guests, venue->services.names, guest);
}

static void send_to_back(desk *desk, booking *booking, uint32_t guest) {
    desk_leave_party(desk, guest);
    if (guest_book_find(&desk->guests, guest)) {
        desk_join_party(desk, booking, guest);
    }
}

static void put_on(venue *venue, booking *booking, station *station, uint32_t guest) {
    uint32_t before = station->record.guest;
    if (before != guest) {
        stations_set_guest(venue, station, guest);
        send_to_back(&venue->desk, booking, before);
        send_to_back(&venue->desk, booking, guest);
    }
}

/* Usage counts the most people that it has held at once, so a swap adds nobody. */
static void count_people(desk *desk, booking *booking) {
    uint32_t count = booking->record.party_count;
    const station *member = NULL;
    for (uint32_t cursor = 0; (member = bookings_next_station(desk, booking, &cursor));) {
        count += member->record.guest == 0;
    }
    if (count > booking->record.player_count) {
        booking->record.player_count = count;
        desk->revision++;
    }
}

/* Where staff sent it while any of it is there, and otherwise where it has gone by itself. A cup seats its
 * own room. */
static room *room_of(const venue *venue, const booking *booking) {
    room *found = NULL;
    const station *member = NULL;
    for (uint32_t cursor = 0; (member = bookings_next_station(&venue->desk, booking, &cursor));) {
        room *room = directory_find(venue, member->record.room);
        found = room && room->lock_holder == 0 && (!found || strcmp(room->name, booking->record.room) == 0)
                    ? room
                    : found;
    }
    return found;
}

/* A bare name that is sent twice is one guest. */
static void recognise(desk *desk, const booking *booking, booked_player *player) {
    name_key key = name_key_of(player->name ? player->name : "");
    for (const stored_guest *each = NULL;
         !player->guest && !player->is_new && (each = guest_book_next_by_name(&desk->guests, &key, each));) {
        if (desk_booking_of_guest(desk, each->id) == booking) {
            player->guest = each->id;
            player->name = NULL;
        }
    }
}

static bool check_newcomer(venue *venue, const booking *booking, booked_player player, reason *why) {
    player.station = NULL;
    bool is_someone = player.guest || booked_player_has_name(&player);
    if (!is_someone || desk_booking_of_guest(&venue->desk, player.guest) == booking) {
        return true;
    }
    if (booking->record.party_count == PARTY_MAX_GUESTS) {
        return refuse(why, "a booking holds at most %d guests", PARTY_MAX_GUESTS);
    }
    return bookings_check_player(venue, &(booking_def){.players = &player, .player_count = 1}, 0, why);
}

static uint32_t count_stations(const desk *desk, const booking *booking) {
    uint32_t count = 0;
    for (uint32_t cursor = 0; bookings_next_station(desk, booking, &cursor);) {
        count++;
    }
    return count;
}

static bool check_spare(venue *venue, station *spare, room *room, reason *why) {
    const booking_def alone = {
        .players = &(booked_player){.station = spare}, .player_count = 1, .room = room};
    return bookings_check_player(venue, &alone, 0, why);
}

static bool check_new_station(venue *venue, const booking *booking, station *station, reason *why) {
    room *room = room_of(venue, booking);
    if (count_stations(&venue->desk, booking) == BOOKING_MAX_PLAYERS) {
        return refuse(why, "a booking holds at most %d headsets", BOOKING_MAX_PLAYERS);
    }
    return check_spare(venue, station, room, why) &&
           (!room || seats_have_room_for(room, &station->token, why) ||
            refuse(why, "all %d seats in %s are taken; swap a headset, or add the guest to wait for a turn",
                   room->game->seat_count, room->name));
}

/* Neither the headset's present guest, nor the one who is to move to it, may lose a match by it. */
static bool check_nobody_is_playing(venue *venue, const booking *booking, const booked_player *player,
                                    reason *why) {
    const station *earlier = desk_station_of_guest(&venue->desk, player->guest);
    bool is_someone = player->guest || booked_player_has_name(player);
    if (!player->station || !is_someone || earlier == player->station) {
        return true;
    }
    return (!has_station(booking, player->station) || stations_check_is_idle(venue, player->station, why)) &&
           stations_check_is_idle(venue, earlier, why);
}

static bool check_no_cup_decides(const venue *venue, const booked_player *player, reason *why) {
    return !player->station || (stations_check_in_no_cup(player->station, why) &&
                                bookings_check_guest_in_no_cup(venue, player->guest, why));
}

bool party_add(venue *venue, booking *booking, booked_player player, bool at_once, conflict *conflict) {
    reason *why = &conflict->why;
    seating_update(venue);
    recognise(&venue->desk, booking, &player);
    bool adds_station = player.station && !has_station(booking, player.station);
    if (!blame(conflict, "", bookings_check_has_time(booking, why)) ||
        !blame(conflict, "guest", check_newcomer(venue, booking, player, why)) ||
        !blame(conflict, "station",
               !adds_station || check_new_station(venue, booking, player.station, why)) ||
        !blame(conflict, "station", check_no_cup_decides(venue, &player, why)) ||
        !blame(conflict, "at_once", at_once || check_nobody_is_playing(venue, booking, &player, why))) {
        return false;
    }
    uint32_t guest = bookings_enrol(venue, &player);
    if (adds_station) {
        stations_hand_over(venue, player.station, booking->record.id, guest, room_of(venue, booking));
        log_line(LOG_INFO, "booking %u gets %s", booking->record.id, player.station->record.name);
    } else if (player.station && guest) {
        put_on(venue, booking, player.station, guest);
    } else if (guest) {
        desk_join_party(&venue->desk, booking, guest);
    }
    if (player.station && player.sets_handicap) {
        stations_set_handicap(venue, player.station, player.handicap);
    }
    count_people(&venue->desk, booking);
    return true;
}

static bool is_among(uint32_t guest, const uint32_t *guests, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (guests[i] == guest) {
            return true;
        }
    }
    return false;
}

/* In the order in which they are to be given up, but for those that these guests have. Gives how many. */
static uint32_t list_headsets(const desk *desk, const booking *booking, const uint32_t *guests,
                              uint32_t count, station *headsets[BOOKING_MAX_PLAYERS]) {
    uint32_t listed = 0;
    station *member = NULL;
    for (uint32_t cursor = 0; (member = bookings_next_station(desk, booking, &cursor));) {
        if (!member->record.guest && listed < BOOKING_MAX_PLAYERS) {
            headsets[listed++] = member;
        }
    }
    for (uint32_t i = 0; i < booking->record.party_count && listed < BOOKING_MAX_PLAYERS; i++) {
        member = desk_station_of_guest(desk, booking->record.party[i]);
        if (member && has_station(booking, member) && !is_among(member->record.guest, guests, count)) {
            headsets[listed++] = member;
        }
    }
    return listed;
}

bool party_take_turns(venue *venue, booking *booking, const uint32_t *guests, uint32_t count, reason *why) {
    desk *desk = &venue->desk;
    station *headsets[BOOKING_MAX_PLAYERS];
    uint32_t waiting[PARTY_MAX_GUESTS], waiting_count = 0;
    seating_update(venue);
    uint32_t headset_count = list_headsets(desk, booking, guests, count, headsets);
    for (uint32_t i = 0; i < count; i++) {
        if (desk_booking_of_guest(desk, guests[i]) != booking) {
            return refuse(why, "%s is not in this booking", name_of(venue, guests[i]).text);
        }
        if (desk_station_of_guest(desk, guests[i]) || is_among(guests[i], guests, i)) {
            continue;
        }
        if (waiting_count == headset_count) {
            return refuse(why, "the booking has no headset left for %s", name_of(venue, guests[i]).text);
        }
        const booked_player player = {headsets[waiting_count], .guest = guests[i]};
        if (!check_no_cup_decides(venue, &player, why) ||
            !stations_check_is_idle(venue, player.station, why)) {
            return false;
        }
        waiting[waiting_count++] = guests[i];
    }
    for (uint32_t i = 0; i < waiting_count; i++) {
        put_on(venue, booking, headsets[i], waiting[i]);
    }
    return true;
}

static void release(venue *venue, station *station) {
    stations_hand_over(venue, station, 0, 0, NULL);
    station->record.is_spent = true;
}

/* To its match, the player has lost the connection and comes back. */
static void pass_seat(const venue *venue, const station *leaving, const station *spare) {
    int seat = NO_SEAT;
    room *room = stations_room(venue, leaving, &seat);
    visitor *visitor = stations_visitor(venue, leaving);
    if (room && visitor && visitor->room == room) {
        visitor_drop(visitor);
    }
    if (room) {
        room->seats[seat].token = spare->token;
    }
}

static void pass_place_in_cup(venue *venue, station *leaving, station *spare) {
    cup *cup = cup_list_find(&venue->cups, leaving->cup);
    if (cup) {
        cup_list_replace_station(&venue->cups, cup, leaving->record.id, spare->record.id);
    }
    spare->cup = leaving->cup;
    leaving->cup = 0;
    memset(&leaving->cup_notice, 0, sizeof leaving->cup_notice);
}

bool party_swap_station(venue *venue, booking *booking, station *leaving, station *spare, reason *why) {
    if (!has_station(booking, leaving)) {
        return has_station(booking, spare) || refuse(why, "%s is not in this booking", leaving->record.name);
    }
    if (has_station(booking, spare)) {
        return refuse(why, "%s is in this booking already", spare->record.name);
    }
    seating_update(venue);
    room *room = stations_room(venue, leaving, NULL);
    station in_its_place = *spare;
    in_its_place.cup = leaving->cup;
    if (!check_spare(venue, spare, NULL, why) || (room && !stations_may_sit_in(&in_its_place, room, why))) {
        return false;
    }
    pass_place_in_cup(venue, leaving, spare);
    const stored_station before = leaving->record;
    stations_hand_over(venue, spare, booking->record.id, 0, NULL);
    pass_seat(venue, leaving, spare);
    release(venue, leaving);
    spare->record.guest = before.guest;
    spare->record.preferences = before.preferences;
    if (room) {
        seating_send(venue, spare, room);
    } else {
        memcpy(spare->record.room, before.room, NAME_SIZE);
    }
    log_line(LOG_INFO, "booking %u has %s in place of %s", booking->record.id, spare->record.name,
             before.name);
    return true;
}

bool party_remove_guest(venue *venue, booking *booking, uint32_t guest, reason *why) {
    if (desk_booking_of_guest(&venue->desk, guest) != booking) {
        return true;
    }
    if (!bookings_check_guest_in_no_cup(venue, guest, why)) {
        return false;
    }
    station *station = desk_station_of_guest(&venue->desk, guest);
    if (station) {
        stations_set_guest(venue, station, 0);
    }
    desk_leave_party(&venue->desk, guest);
    return true;
}

bool party_remove_station(venue *venue, booking *booking, station *station, reason *why) {
    if (!has_station(booking, station)) {
        return true;
    }
    if (!stations_check_in_no_cup(station, why)) {
        return false;
    }
    if (count_stations(&venue->desk, booking) == 1) {
        return refuse(why, "%s is its only headset; swap it, or end the booking", station->record.name);
    }
    uint32_t guest = station->record.guest;
    release(venue, station);
    send_to_back(&venue->desk, booking, guest);
    log_line(LOG_INFO, "booking %u gives up %s", booking->record.id, station->record.name);
    return true;
}
