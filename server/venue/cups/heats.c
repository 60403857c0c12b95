#include "server/venue/cups/heats.h"

#include <time.h>

#include "server/base/log.h"
#include "server/room/control.h"
#include "server/room/seats.h"
#include "server/venue/admin/track_admin.h"
#include "server/venue/core/travel.h"
#include "server/venue/cups/cup_notices.h"
#include "server/venue/cups/rules/rotation.h"
#include "server/venue/cups/rules/table.h"
#include "server/venue/front_desk/seating.h"
#include "server/venue/front_desk/stations.h"

enum { TICKS_PER_NOTICE = TICKS_PER_SECOND / 4 };

bool heats_is_on(const venue *venue, const stored_cup *cup, const cup_heat *heat) {
    const room *room = lineup_room(venue, cup, heat->stop);
    return !heat->is_done && room && room_has_match_on(room) && room->cue != CUE_ABORT;
}

static void send_to_staging(venue *venue, station *station) {
    seating_send(venue, station, NULL);
    stations_set_guest(venue, station, 0);
}

/* A guest in a booking keeps the headset, and plays on. */
static void release_station(venue *venue, station *station) {
    station->cup = 0;
    if (station->record.booking == 0) {
        seating_dismiss(venue, station);
    }
}

static void release_rooms(const venue *venue, const stored_cup *cup, bool keeps_stops) {
    for (uint32_t i = 0; i < venue->room_count; i++) {
        bool is_kept = false;
        for (uint32_t stop = 0; keeps_stops && stop < cup->stop_count; stop++) {
            is_kept |= lineup_room(venue, cup, stop) == venue->rooms[i];
        }
        if (is_kept || venue->rooms[i]->lock_holder == cup->id) {
            room_hold_lock(venue->rooms[i], is_kept ? cup->id : 0);
        }
    }
}

void heats_release(venue *venue, const cup *cup) {
    cup_notices_update(venue, cup);
    for (uint32_t i = 0; i < venue->desk.station_count; i++) {
        if (venue->desk.stations[i]->cup == cup->record.id) {
            release_station(venue, venue->desk.stations[i]);
        }
    }
    release_rooms(venue, &cup->record, false);
}

/* Its guests cannot ask for a world, since the room is locked. */
static void hold_rooms(venue *venue, const stored_cup *cup) {
    release_rooms(venue, cup, true);
    for (uint32_t stop = 0; stop < cup->stop_count; stop++) {
        room *room = lineup_room(venue, cup, stop);
        if (room && !room->build.world && !room_is_busy(room) && !room->build.draft.is_refused) {
            world_build_request(&room->build, &(layout){.seed = rng_next(&venue->services.rng)});
        }
    }
}

static void hold_stations(venue *venue, cup *cup) {
    stored_cup *record = &cup->record;
    for (cup_station *each = record->stations; each < record->stations + record->station_count; each++) {
        station *station = desk_station(&venue->desk, each->id);
        if (station) {
            station->cup = record->id;
        }
        if (station && each->is_resting && lineup_is_online(venue, station)) {
            each->is_resting = false;
            cup_list_note_change(&venue->cups, cup);
        }
    }
}

static void clear_room(venue *venue, room *room) {
    for (uint32_t i = 0; i < venue->desk.station_count; i++) {
        if (stations_room(venue, venue->desk.stations[i], NULL) == room) {
            seating_send(venue, venue->desk.stations[i], NULL);
        }
    }
    for (uint32_t i = 0; i < venue->visitor_count; i++) {
        if (venue->visitors[i]->room == room && venue->visitors[i]->seat != NO_SEAT) {
            travel_to_staging(venue, venue->visitors[i]);
        }
    }
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (room->seats[seat].status.is_taken) {
            seats_vacate(room, seat);
        }
    }
    control_return_to_lobby(room);
}

void heats_take_back(venue *venue, cup *cup, cup_heat *heat) {
    room *room = heat->is_done ? NULL : lineup_room(venue, &cup->record, heat->stop);
    if (room) {
        clear_room(venue, room);
    }
    log_line(LOG_INFO, "cup %u: heat %u is taken back", cup->record.id, heat->number);
    schedule_remove(&cup->record, heat);
}

static void keep_seated(venue *venue, const stored_cup *cup, const heat_slot *slot, room *room) {
    station *station = lineup_station(venue, cup, slot->station);
    if (station) {
        stations_set_guest(venue, station, lineup_guest(venue, cup, slot->entry));
    }
    if (station && stations_room(venue, station, NULL) != room &&
        seats_have_room_for(room, &station->token, &(reason){0})) {
        seating_send(venue, station, room);
    }
}

static void move_slot(venue *venue, heat_slot *slot, const station *to) {
    station *old = desk_station(&venue->desk, slot->station);
    if (old && old->cup != 0) {
        send_to_staging(venue, old);
    }
    slot->station = to ? to->record.id : 0;
}

/* Takes out whoever has left, or has no headset any more and finds no spare. Gives whether anything changed.
 */
static bool mend_slots(venue *venue, stored_cup *cup, cup_heat *heat) {
    bool has_changed = false;
    for (uint32_t i = heat->slot_count; i-- > 0;) {
        heat_slot *slot = &heat->slots[i];
        bool has_left = cup->entries[slot->entry].left_turn != 0;
        if (has_left || !lineup_station(venue, cup, slot->station)) {
            move_slot(venue, slot, has_left ? NULL : lineup_spare(venue, cup));
            has_changed = true;
        }
        if (slot->station == 0) {
            *slot = heat->slots[--heat->slot_count];
        }
    }
    return has_changed;
}

/* A final or a tie that has lost a player is drawn again, so that the next in the table moves up. */
static bool mend_heat(venue *venue, cup *cup, cup_heat *heat) {
    stored_cup *record = &cup->record;
    const room *room = lineup_room(venue, record, heat->stop);
    uint32_t drawn_count = heat->slot_count;
    bool has_changed = !heats_is_on(venue, record, heat) && mend_slots(venue, record, heat);
    bool needs_all = record->format == CUP_BRACKET || heat_is_final(record, heat);
    if (!room || heat->slot_count > (uint32_t)room->game->seat_count ||
        heat->slot_count < (needs_all ? drawn_count : 1)) {
        heats_take_back(venue, cup, heat);
        return true;
    }
    return has_changed;
}

static bool withdraw_erased(const venue *venue, stored_cup *cup) {
    bool has_changed = false;
    for (uint32_t i = 0; i < cup->entry_count; i++) {
        if (!cup->entries[i].left_turn && lineup_guest(venue, cup, i) == 0) {
            cup_withdraw(cup, i);
            has_changed = true;
        }
    }
    return has_changed;
}

/* Gives whether it had to change the record. */
static bool keep_up(venue *venue, cup *cup) {
    stored_cup *record = &cup->record;
    hold_rooms(venue, record);
    hold_stations(venue, cup);
    bool has_changed = withdraw_erased(venue, record);
    for (uint32_t i = record->heat_count; i-- > 0;) {
        has_changed |= !record->heats[i].is_done && mend_heat(venue, cup, &record->heats[i]);
    }
    for (uint32_t i = 0; i < record->heat_count; i++) {
        const cup_heat *heat = &record->heats[i];
        for (uint32_t slot = 0; !heat->is_done && slot < heat->slot_count; slot++) {
            keep_seated(venue, record, &heat->slots[slot], lineup_room(venue, record, heat->stop));
        }
    }
    return has_changed;
}

void heats_settle(venue *venue, cup *cup) {
    bool was_running = cup_is_running(cup);
    if (was_running) {
        keep_up(venue, cup);
    }
    table_update(&cup->record);
    if (was_running && schedule_is_over(&cup->record)) {
        log_line(LOG_INFO, "cup %u has finished", cup->record.id);
        cup->record.finished_at = time(NULL);
        heats_release(venue, cup);
    }
    cup->wanted_tick = venue->tick;
    cup_list_note_change(&venue->cups, cup);
}

static void rest_station(stored_cup *cup, uint32_t id) {
    for (uint32_t i = 0; i < cup->station_count; i++) {
        cup->stations[i].is_resting |= cup->stations[i].id == id;
    }
}

static bool swap_offline(venue *venue, stored_cup *cup, cup_heat *heat) {
    bool has_swapped = false;
    for (heat_slot *slot = heat->slots; slot < heat->slots + heat->slot_count; slot++) {
        const station *spare = lineup_seat(venue, slot)->is_connected ? NULL : lineup_spare(venue, cup);
        if (spare && lineup_is_online(venue, spare)) {
            rest_station(cup, slot->station);
            move_slot(venue, slot, spare);
            has_swapped = true;
        }
    }
    return has_swapped;
}

/* Whoever is online is waited for as long as it takes, since a child may be having the headset fitted. Staff
 * can start without them. Gives whether it changed the record. */
static bool start_when_ready(venue *venue, cup *cup, cup_heat *heat) {
    room *room = lineup_room(venue, &cup->record, heat->stop);
    uint32_t ready = 0, offline = 0;
    for (uint32_t i = 0; i < heat->slot_count; i++) {
        const seat_status *seat = lineup_seat(venue, &heat->slots[i]);
        ready += seat->is_connected && seat->is_ready;
        offline += !seat->is_connected;
    }
    uint32_t *waited = &cup->ticks_waited[heat->stop];
    if (room_has_match_on(room) || room->cue != CUE_NONE || ready + offline < heat->slot_count) {
        *waited = 0;
        return false;
    }
    uint32_t seconds = ++*waited / TICKS_PER_SECOND;
    if (seconds >= HEATS_SWAP_SECONDS && swap_offline(venue, &cup->record, heat)) {
        *waited = 0;
        return true;
    }
    uint32_t patience = ready >= offline ? HEATS_START_SECONDS : HEATS_LAST_CALL_SECONDS;
    if (offline == 0 || (cup->record.format != CUP_BRACKET && seconds >= patience)) {
        control_start(room, &(reason){0});
    }
    return false;
}

static void update_cup(venue *venue, cup *cup) {
    bool has_changed = keep_up(venue, cup);
    for (uint32_t i = 0; i < cup->record.heat_count; i++) {
        has_changed |= !cup->record.heats[i].is_done && start_when_ready(venue, cup, &cup->record.heats[i]);
    }
    if (has_changed) {
        heats_settle(venue, cup);
    }
    if (cup_is_running(cup) && venue->tick % TICKS_PER_NOTICE == 0) {
        cup_notices_update(venue, cup);
    }
}

void heats_update(venue *venue) {
    for (uint32_t i = 0; i < venue->cups.count; i++) {
        if (cup_is_running(venue->cups.cups[i])) {
            update_cup(venue, venue->cups.cups[i]);
        }
    }
    if (venue->tick % TICKS_PER_SECOND == 0 && !venue->services.saver.first) {
        cup_list_forget_finished(&venue->cups, venue->tick);
    }
}

/* Those of the heat who played, in the order of finishing. Rivals take no places from them. */
static cup_heat read_result(const venue *venue, const stored_cup *cup, const cup_heat *seated,
                            const room *room) {
    cup_heat done = {.number = seated->number, .round = seated->round, .stop = seated->stop, .is_done = true};
    const game_card *card = room->game->card;
    done.is_contested = card->is_contested && card->is_contested(&room->match->least_options);
    for (uint32_t place = 1; place <= MAX_SEATS; place++) {
        int seat = entrant_in_place(room->match_status.entrants, place);
        const stored_guest *guest =
            seat != NO_SEAT ? guest_book_find(&venue->desk.guests, room->entrants_own_names[seat].guest)
                            : NULL;
        for (uint32_t i = 0; guest && i < seated->slot_count; i++) {
            heat_slot slot = seated->slots[i];
            if (lineup_guest(venue, cup, slot.entry) == guest->id && !heat_slot_of(&done, slot.entry)) {
                const game_standing *standing = &room->match_status.entrants[seat].standing;
                slot.result = (heat_result){standing->finished, standing->score, standing->time_us};
                done.slots[done.slot_count++] = slot;
            }
        }
    }
    return done;
}

/* A tie that one side missed was against a rival, and stays seated to be played properly. */
static void take_result(venue *venue, cup *cup, cup_heat *heat, const room *room) {
    cup_heat done = read_result(venue, &cup->record, heat, room);
    if (done.slot_count < (cup->record.format == CUP_BRACKET ? 2 : 1)) {
        return;
    }
    for (const heat_slot *slot = heat->slots; slot < heat->slots + heat->slot_count; slot++) {
        if (!lineup_seat(venue, slot)->is_connected) {
            rest_station(&cup->record, slot->station);
        }
    }
    *heat = done;
    heats_settle(venue, cup);
}

void heats_take_result(venue *venue, const room *room) {
    cup *cup = cup_list_find(&venue->cups, room->lock_holder);
    for (uint32_t i = 0; cup && i < cup->record.heat_count; i++) {
        cup_heat *heat = &cup->record.heats[i];
        if (!heat->is_done && lineup_room(venue, &cup->record, heat->stop) == room) {
            take_result(venue, cup, heat, room);
            return;
        }
    }
}

static bool is_drawn(const cup_draw *draw, uint32_t station) {
    for (const cup_heat *heat = draw->heats; heat < draw->heats + draw->count; heat++) {
        for (uint32_t i = 0; i < heat->slot_count; i++) {
            if (heat->slots[i].station == station) {
                return true;
            }
        }
    }
    return false;
}

/* A track that has been deleted since leaves the room with the one that it has. */
static void prepare_room(venue *venue, const stored_cup *cup, uint32_t stop) {
    room *room = lineup_room(venue, cup, stop);
    const stored_track *track = saved_tracks_find(&venue->tracks, cup->stops[stop].track);
    clear_room(venue, room);
    if (track && track_admin_suits(track, room)) {
        track_admin_lay(track, room);
    }
}

bool heats_seat_next(venue *venue, cup *cup, reason *why) {
    stored_cup *record = &cup->record;
    if (cup_is_running(cup)) {
        update_cup(venue, cup);
    }
    if (!cup_is_running(cup)) {
        return refuse(why, "%s has finished", record->name);
    }
    cup_means means = lineup_means(venue, record);
    if (cup_seated_heat(record)) {
        return refuse(why, "this has yet to be played: %s",
                      schedule_title(record, &means, cup_seated_heat(record)).text);
    }
    if (!lineup_check(venue, record, why)) {
        return false;
    }
    cup_draw draw = lineup_draw(venue, record);
    for (uint32_t i = 0; i < record->station_count; i++) {
        station *station = desk_station(&venue->desk, record->stations[i].id);
        if (station && !is_drawn(&draw, station->record.id)) {
            send_to_staging(venue, station);
        }
    }
    for (uint32_t i = 0; i < draw.count; i++) {
        prepare_room(venue, record, draw.heats[i].stop);
        const cup_heat *heat = schedule_add(record, &means, &draw.heats[i]);
        log_line(LOG_INFO, "cup %u: heat %u is seated, with %u", record->id, heat->number, heat->slot_count);
    }
    heats_settle(venue, cup);
    return true;
}

void heats_fit_in(venue *venue, cup *cup, uint32_t entry) {
    stored_cup *record = &cup->record;
    const cup_heat *seated = cup_seated_heat(record);
    const station *spare = lineup_spare(venue, record);
    if (!seated || !spare || record->format == CUP_BRACKET || heats_is_on(venue, record, seated) ||
        seated->slot_count >= lineup_means(venue, record).seats[seated->stop] ||
        !rotation_is_owed(record, seated->round, entry)) {
        return;
    }
    cup_heat *heat = &record->heats[seated - record->heats];
    heat->slots[heat->slot_count++] = (heat_slot){.entry = entry, .station = spare->record.id};
}
