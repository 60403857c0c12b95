#include "server/venue/cups/lineup.h"

#include "server/room/seats.h"
#include "server/venue/core/directory.h"
#include "server/venue/core/headset_rules.h"
#include "server/venue/front_desk/stations.h"

room *lineup_room(const venue *venue, const stored_cup *cup, uint32_t stop) {
    room *room = directory_find(venue, cup->stops[stop].room);
    return room && (room->lock_holder == 0 || room->lock_holder == cup->id) ? room : NULL;
}

uint32_t lineup_guest(const venue *venue, const stored_cup *cup, uint32_t entry) {
    const stored_guest *guest = guest_book_find(&venue->desk.guests, cup->entries[entry].guest);
    return guest ? guest->id : 0;
}

/* After a merge a guest may have two, of which they have left at least one. */
int lineup_entry_of(const venue *venue, const stored_cup *cup, uint32_t guest) {
    int found = -1;
    for (uint32_t i = 0; guest != 0 && i < cup->entry_count; i++) {
        if (lineup_guest(venue, cup, i) == guest && (found < 0 || !cup->entries[i].left_turn)) {
            found = (int)i;
        }
    }
    return found;
}

static bool has_station(const stored_cup *cup, uint32_t id) {
    for (uint32_t i = 0; i < cup->station_count; i++) {
        if (cup->stations[i].id == id) {
            return true;
        }
    }
    return false;
}

station *lineup_station(const venue *venue, const stored_cup *cup, uint32_t id) {
    station *station = has_station(cup, id) ? desk_station(&venue->desk, id) : NULL;
    for (uint32_t stop = 0; station && station_bay(station)[0] != '\0' && stop < cup->stop_count; stop++) {
        const room *room = lineup_room(venue, cup, stop);
        if (room && !headset_bay_has_room(station_bay(station), room)) {
            return NULL;
        }
    }
    return station;
}

bool lineup_is_online(const venue *venue, const station *station) {
    const visitor *visitor = stations_visitor(venue, station);
    return visitor && visitor->peer.stage != PEER_CLOSED;
}

const seat_status *lineup_seat(const venue *venue, const heat_slot *slot) {
    static const seat_status nowhere;
    const station *station = desk_station(&venue->desk, slot->station);
    int seat = NO_SEAT;
    const room *room = station ? stations_room(venue, station, &seat) : NULL;
    return room ? &room->seats[seat].status : &nowhere;
}

static bool is_in_seated_heat(const stored_cup *cup, uint32_t station) {
    for (uint32_t i = 0; i < cup->heat_count; i++) {
        const cup_heat *heat = &cup->heats[i];
        for (uint32_t slot = 0; !heat->is_done && slot < heat->slot_count; slot++) {
            if (heat->slots[slot].station == station) {
                return true;
            }
        }
    }
    return false;
}

station *lineup_spare(const venue *venue, const stored_cup *cup) {
    station *asleep = NULL;
    for (const cup_station *each = cup->stations; each < cup->stations + cup->station_count; each++) {
        station *station = lineup_station(venue, cup, each->id);
        if (!station || each->is_resting || is_in_seated_heat(cup, each->id)) {
            continue;
        }
        if (lineup_is_online(venue, station)) {
            return station;
        }
        asleep = asleep ? asleep : station;
    }
    return asleep;
}

typedef struct {
    station *stations[CUP_MAX_STATIONS]; /* NULL once it is taken */
    uint32_t count;
} pool;

static uint32_t fewest_stations(const stored_cup *cup) {
    return cup->format == CUP_BRACKET ? 2 : 1;
}

static void fill_pool(const venue *venue, const stored_cup *cup, bool is_resting, pool *pool) {
    for (const cup_station *each = cup->stations; each < cup->stations + cup->station_count; each++) {
        station *station = lineup_station(venue, cup, each->id);
        if (station && each->is_resting == is_resting) {
            pool->stations[pool->count++] = station;
        }
    }
}

/* A headset sleeps whenever it is put down, so being offline does not rule one out; only resting does. */
static pool pool_of(const venue *venue, const stored_cup *cup) {
    pool pool = {0};
    fill_pool(venue, cup, false, &pool);
    if (pool.count < fewest_stations(cup)) {
        fill_pool(venue, cup, true, &pool);
    }
    return pool;
}

cup_means lineup_means(const venue *venue, const stored_cup *cup) {
    cup_means means = {.stations = pool_of(venue, cup).count};
    for (uint32_t stop = 0; stop < cup->stop_count; stop++) {
        const room *room = lineup_room(venue, cup, stop);
        means.seats[stop] = room ? (uint32_t)room->game->seat_count : 0;
    }
    return means;
}

/* A guest keeps the headset that they have on. The rest take those that nobody has, which can be fitted while
 * a heat is on, and then any. */
typedef enum { CHOICE_WORN, CHOICE_UNUSED, CHOICE_ANY, CHOICE_COUNT } choice;

static uint32_t take_station(pool *pool, choice choice, uint32_t guest) {
    for (uint32_t i = 0; i < pool->count; i++) {
        const station *station = pool->stations[i];
        if (station &&
            (choice == CHOICE_ANY || station->record.guest == (choice == CHOICE_WORN ? guest : 0))) {
            pool->stations[i] = NULL;
            return station->record.id;
        }
    }
    return 0;
}

cup_draw lineup_draw(const venue *venue, const stored_cup *cup) {
    cup_means means = lineup_means(venue, cup);
    cup_draw draw = schedule_draw(cup, &means);
    pool pool = pool_of(venue, cup);
    for (choice choice = CHOICE_WORN; choice < CHOICE_COUNT; choice++) {
        for (cup_heat *heat = draw.heats; heat < draw.heats + draw.count; heat++) {
            for (heat_slot *slot = heat->slots; slot < heat->slots + heat->slot_count; slot++) {
                if (slot->station == 0) {
                    slot->station = take_station(&pool, choice, lineup_guest(venue, cup, slot->entry));
                }
            }
        }
    }
    return draw;
}

bool lineup_check_unbooked(const venue *venue, const stored_cup *cup, const room *room, reason *why) {
    for (uint32_t i = 0; i < venue->desk.station_count; i++) {
        const station *station = venue->desk.stations[i];
        if (station->record.booking != 0 && !has_station(cup, station->record.id) &&
            stations_room(venue, station, NULL) == room) {
            return refuse(why, "%s is booked into %s; add it to the cup, or move or end its booking",
                          station->record.name, room->name);
        }
    }
    return true;
}

static bool has_station_of_booking(const venue *venue, const stored_cup *cup, uint32_t booking) {
    for (uint32_t i = 0; i < cup->station_count; i++) {
        const station *station = desk_station(&venue->desk, cup->stations[i].id);
        if (station && station->record.booking == booking) {
            return true;
        }
    }
    return false;
}

bool lineup_check_guest_is_free(const venue *venue, const stored_cup *cup, uint32_t guest, reason *why) {
    const station *worn = guest ? desk_station_of_guest(&venue->desk, guest) : NULL;
    if (!worn || has_station(cup, worn->record.id)) {
        return true;
    }
    if (worn->record.booking != 0 && !has_station_of_booking(venue, cup, worn->record.booking)) {
        return refuse(why, "%s is on %s, in another booking; take them out of that, or add it to the cup",
                      stations_guest_shown(venue, worn).text, worn->record.name);
    }
    return stations_check_is_idle(venue, worn, why);
}

bool lineup_check_station_is_free(const venue *venue, const stored_cup *cup, const station *station,
                                  reason *why) {
    const stored_guest *wearer = guest_book_find(&venue->desk.guests, station->record.guest);
    return !wearer || lineup_entry_of(venue, cup, wearer->id) >= 0 ||
           stations_check_is_idle(venue, station, why);
}

static bool check_players_are_free(const venue *venue, const stored_cup *cup, const cup_heat *heat,
                                   reason *why) {
    for (const heat_slot *slot = heat->slots; slot < heat->slots + heat->slot_count; slot++) {
        if (!lineup_check_guest_is_free(venue, cup, lineup_guest(venue, cup, slot->entry), why)) {
            return false;
        }
    }
    return true;
}

/* Seating a heat moves them all, since those that it does not need go to staging. */
static bool check_stations_are_free(const venue *venue, const stored_cup *cup, reason *why) {
    for (uint32_t i = 0; i < cup->station_count; i++) {
        const station *station = desk_station(&venue->desk, cup->stations[i].id);
        if (station && !lineup_check_station_is_free(venue, cup, station, why)) {
            return false;
        }
    }
    return true;
}

/* The cup's own guests may be warming up, and that gives way. */
static bool check_no_outsider_plays(const venue *venue, const stored_cup *cup, const room *room,
                                    reason *why) {
    for (uint32_t i = 0; room_has_match_on(room) && i < venue->visitor_count; i++) {
        const visitor *visitor = venue->visitors[i];
        if (visitor->room == room && visitor_playing_seat(visitor) != NO_SEAT &&
            !(visitor->paired && has_station(cup, visitor->paired->record.id))) {
            return refuse(why, "others are playing in %s; wait for their %s to end, or stop it", room->name,
                          room->game->card->match_name);
        }
    }
    return true;
}

static bool explain_empty_draw(const venue *venue, const stored_cup *cup, reason *why) {
    if (pool_of(venue, cup).count < fewest_stations(cup)) {
        return refuse(why, "the cup has too few headsets left; add one");
    }
    for (uint32_t stop = 0; stop < cup->stop_count; stop++) {
        if (!lineup_room(venue, cup, stop)) {
            return refuse(why, "%s has been closed; give the cup another room", cup->stops[stop].room);
        }
    }
    return true; /* it only waits for a result */
}

bool lineup_check(const venue *venue, const stored_cup *cup, reason *why) {
    cup_means means = lineup_means(venue, cup);
    cup_draw draw = schedule_draw(cup, &means);
    for (uint32_t i = 0; i < draw.count; i++) {
        const room *room = lineup_room(venue, cup, draw.heats[i].stop);
        if (!lineup_check_unbooked(venue, cup, room, why) ||
            !check_no_outsider_plays(venue, cup, room, why) ||
            !check_players_are_free(venue, cup, &draw.heats[i], why)) {
            return false;
        }
    }
    return draw.count > 0 ? check_stations_are_free(venue, cup, why) : explain_empty_draw(venue, cup, why);
}
