#include "server/room/seats.h"

#include <sodium.h>
#include <stdio.h>
#include <string.h>

#include "common/base/text.h"
#include "server/base/log.h"

int seats_find(const room *room, const player_token *token) {
    for (int i = 0; i < MAX_SEATS; i++) {
        if (room->seats[i].status.is_taken &&
            sodium_memcmp(&room->seats[i].token, token, sizeof *token) == 0) {
            return i;
        }
    }
    return NO_SEAT;
}

static int seat_for(const room *room, const player_token *token) {
    int found = seats_find(room, token);
    for (int i = 0; found == NO_SEAT && i < room->game->seat_count; i++) {
        found = room->seats[i].status.is_taken ? NO_SEAT : i;
    }
    return found;
}

bool seats_have_room_for(const room *room, const player_token *token, reason *why) {
    return seat_for(room, token) != NO_SEAT ||
           refuse(why, "all %d seats in %s are taken; watch, or choose another room", room->game->seat_count,
                  room->name);
}

static void announce(room *room, int index, presence presence, const char *news) {
    log_line(LOG_INFO, "%s: %s %s", room->name, room->seats[index].status.name, news);
    if (room->match && room->seats[index].is_entrant) {
        match_set_presence(room->match, index, presence);
    }
    room->revision++;
}

int seats_take(room *room, const player_token *token, const char *name) {
    int index = seat_for(room, token);
    seat *seat = &room->seats[index];
    bool is_back = seat->status.is_taken;
    seat->status.is_taken = seat->status.is_connected = true;
    seat->token = *token;
    seat->ticks_away = 0;
    text_copy(seat->status.name, NAME_SIZE, name);
    if (name[0] == '\0') {
        snprintf(seat->status.name, NAME_SIZE, "Player %d", index + 1);
    }
    announce(room, index, PRESENCE_HERE, is_back ? "is back" : "sat down");
    return index;
}

void seats_drop(room *room, int seat) {
    room->seats[seat].status.is_connected = false;
    announce(room, seat, PRESENCE_DROPPED, "lost the connection; the seat is kept for 2 minutes");
}

void seats_vacate(room *room, int seat) {
    announce(room, seat, PRESENCE_LEFT, "left");
    memset(&room->seats[seat], 0, sizeof room->seats[seat]);
}

void seats_set_ready(room *room, int seat, bool is_ready) {
    room->seats[seat].status.is_ready = is_ready;
    room->revision++;
}

void seats_set_unaligned(room *room, int seat, bool is_unaligned) {
    room->revision += room->seats[seat].status.is_unaligned != is_unaligned;
    room->seats[seat].status.is_unaligned = is_unaligned;
}

uint32_t seats_taken(const room *room) {
    uint32_t count = 0;
    for (int i = 0; i < MAX_SEATS; i++) {
        count += room->seats[i].status.is_taken;
    }
    return count;
}

void seats_tick(room *room) {
    for (int i = 0; i < MAX_SEATS; i++) {
        seat *seat = &room->seats[i];
        if (seat->status.is_taken && !seat->status.is_connected && ++seat->ticks_away > SEAT_GRACE_TICKS) {
            seats_vacate(room, i);
        }
    }
}
