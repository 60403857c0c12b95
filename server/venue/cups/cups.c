#include "server/venue/cups/cups.h"

#include <string.h>
#include <time.h>

#include "common/base/text.h"
#include "server/base/log.h"
#include "server/venue/cups/heats.h"
#include "server/venue/cups/rules/bracket.h"
#include "server/venue/cups/rules/rotation.h"
#include "server/venue/front_desk/seating.h"
#include "server/venue/front_desk/stations.h"

static bool check_running(const cup *cup, reason *why) {
    return cup_is_running(cup) || refuse(why, "%s has finished", cup->record.name);
}

static bool is_offline(const venue *venue, uint32_t id) {
    const station *station = desk_station(&venue->desk, id);
    return !station || !lineup_is_online(venue, station);
}

cup *cups_start(venue *venue, const cup_def *def) {
    cup *cup = cup_list_add(&venue->cups, &def->cup, venue->tick);
    stored_cup *record = &cup->record;
    venue->cups.last_id = record->id;
    record->started_at = time(NULL);
    for (uint32_t i = 0; i < record->station_count; i++) {
        record->stations[i].is_resting = is_offline(venue, record->stations[i].id);
    }
    log_line(LOG_INFO, "cup %u starts: %s, for %u on %u", record->id, cup_format_names[record->format],
             record->entry_count, record->station_count);
    heats_settle(venue, cup);
    return cup;
}

/* Between two rounds it is the coming one, and before the final the last. */
static uint32_t round_to_join(const stored_cup *cup) {
    const cup_heat *seated = cup_seated_heat(cup);
    uint32_t round = seated ? seated->round : 0;
    if (!seated) {
        rotation_round(cup, &round);
    }
    return round < cup->rounds ? round : cup->rounds - 1;
}

static bool check_in_time(const stored_cup *joined, uint32_t entry, reason *why) {
    if (joined->format == CUP_BRACKET) {
        return bracket_is_consistent(joined) ||
               refuse(why, "it is too late: the bracket has no place left that has not been played past");
    }
    return !cup_final_is_drawn(joined) || joined->entries[entry].is_finalist ||
           refuse(why, "it is too late: the final has been drawn");
}

bool cups_add_guest(venue *venue, cup *cup, uint32_t guest, reason *why) {
    stored_cup joined = cup->record;
    int known = lineup_entry_of(venue, &joined, guest);
    if (known >= 0 && !joined.entries[known].left_turn) {
        return true;
    }
    if (known < 0 && joined.entry_count == CUP_MAX_GUESTS) {
        return refuse(why, "a cup has at most %d guests", CUP_MAX_GUESTS);
    }
    uint32_t entry = known >= 0 ? (uint32_t)known : joined.entry_count++;
    joined.entries[entry].guest = guest;
    joined.entries[entry].left_turn = 0;
    joined.entries[entry].first_round = joined.format == CUP_BRACKET ? 0 : round_to_join(&cup->record);
    if (!check_running(cup, why) || !cup_plan_check_guest(venue, &joined, entry, why) ||
        !check_in_time(&joined, entry, why)) {
        return false;
    }
    cup->record = joined;
    heats_fit_in(venue, cup, entry);
    heats_settle(venue, cup);
    return true;
}

bool cups_withdraw_guest(venue *venue, cup *cup, uint32_t guest, reason *why) {
    int entry = lineup_entry_of(venue, &cup->record, guest);
    if (entry < 0) {
        return refuse(why, "that guest is not in %s", cup->record.name);
    }
    if (cup->record.entries[entry].left_turn) {
        return true;
    }
    if (!check_running(cup, why)) {
        return false;
    }
    cup_withdraw(&cup->record, (uint32_t)entry);
    heats_settle(venue, cup);
    return true;
}

/* Those that have been unpaired go too, so that they do not count toward the limit. */
static void drop_station(const venue *venue, stored_cup *cup, uint32_t id) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < cup->station_count; i++) {
        if (cup->stations[i].id != id && desk_station(&venue->desk, cup->stations[i].id)) {
            cup->stations[kept++] = cup->stations[i];
        }
    }
    cup->station_count = kept;
}

bool cups_add_station(venue *venue, cup *cup, station *added, reason *why) {
    if (added->cup == cup->record.id) {
        return true;
    }
    stored_cup joined = cup->record;
    drop_station(venue, &joined, added->record.id);
    if (joined.station_count == CUP_MAX_STATIONS) {
        return refuse(why, "a cup has at most %d headsets", CUP_MAX_STATIONS);
    }
    joined.stations[joined.station_count++] =
        (cup_station){.id = added->record.id, .is_resting = is_offline(venue, added->record.id)};
    if (!check_running(cup, why) || !cup_plan_check_station(venue, &joined, joined.station_count - 1, why)) {
        return false;
    }
    cup->record = joined;
    heats_settle(venue, cup);
    return true;
}

bool cups_remove_station(venue *venue, cup *cup, station *removed, reason *why) {
    if (removed->cup != cup->record.id) {
        return true;
    }
    if (seating_activity(venue, removed) == ACTIVITY_PLAYING && lineup_is_online(venue, removed)) {
        return refuse(why, "%s is in a match; wait for its end, or stop it", removed->record.name);
    }
    drop_station(venue, &cup->record, removed->record.id);
    removed->cup = 0;
    seating_send(venue, removed, NULL);
    stations_set_guest(venue, removed, 0);
    heats_settle(venue, cup);
    return true;
}

static bool check_rounds(const cup *cup, uint32_t rounds, reason *why) {
    const stored_cup *record = &cup->record;
    if (rounds == 0 || rounds == record->rounds) {
        return true;
    }
    if (record->format == CUP_BRACKET) {
        return refuse(why, "a bracket's rounds follow from its guests");
    }
    if (cup_final_is_drawn(record)) {
        return refuse(why, "the final has been drawn; take it back first");
    }
    for (uint32_t i = record->heat_count; i-- > 0;) {
        if (record->heats[i].round >= rounds) {
            return refuse(why, "round %u has begun", record->heats[i].round + 1);
        }
    }
    return check_running(cup, why);
}

static bool check_stops(venue *venue, const cup *cup, const stored_cup *changed, reason *why) {
    if (!check_running(cup, why)) {
        return false;
    }
    if (cup_seated_heat(changed)) {
        return refuse(why, "a heat is seated; wait for its end, or take it back");
    }
    conflict conflict = {0};
    return cup_plan_check(venue, changed, &conflict) || refuse(why, "%s", conflict.why.text);
}

bool cups_change(venue *venue, cup *cup, const cup_change *change, conflict *conflict) {
    stored_cup changed = cup->record;
    if (change->stop_count > 0) {
        memcpy(changed.stops, change->stops, sizeof changed.stops);
        changed.stop_count = change->stop_count;
    }
    if (!blame(conflict, "rounds", check_rounds(cup, change->rounds, &conflict->why)) ||
        !blame(conflict, "room",
               change->stop_count == 0 || check_stops(venue, cup, &changed, &conflict->why))) {
        return false;
    }
    changed.rounds = change->rounds ? change->rounds : changed.rounds;
    changed.league = change->sets_league ? change->league : changed.league;
    if (change->name[0] != '\0') {
        text_copy(changed.name, sizeof changed.name, change->name);
    }
    for (uint32_t i = 0; i < changed.heat_count; i++) {
        changed.heats[i].stop %= changed.stop_count;
    }
    cup->record = changed;
    heats_settle(venue, cup);
    return true;
}

/* For trying a change out. Free it. */
static stored_cup copy_of(const stored_cup *cup) {
    stored_cup copy = *cup;
    copy.heats = memory_copy(cup->heats, cup->heat_count, sizeof *cup->heats);
    return copy;
}

static bool check_nothing_follows(const stored_cup *cup, const cup_heat *heat, reason *why) {
    if (cup->format != CUP_BRACKET) {
        return heat_is_final(cup, heat) || !cup_final_is_drawn(cup) ||
               refuse(why, "the final was drawn from its result; take that back first");
    }
    stored_cup trial = copy_of(cup);
    schedule_remove(&trial, cup_find_heat(&trial, heat->number));
    bool is_consistent = bracket_is_consistent(&trial);
    stored_cup_free(&trial);
    return is_consistent || refuse(why, "its winner has gone on to another match; take that back first");
}

bool cups_take_back(venue *venue, cup *cup, uint32_t heat_number, reason *why) {
    cup_heat *heat = cup_find_heat(&cup->record, heat_number);
    if (!heat) {
        return true;
    }
    conflict conflict = {0};
    if (!cup_is_running(cup) && !cup_plan_check(venue, &cup->record, &conflict)) {
        return refuse(why, "the cup cannot be opened again: %s", conflict.why.text);
    }
    if (!check_nothing_follows(&cup->record, heat, why)) {
        return false;
    }
    cup->record.finished_at = 0;
    heats_take_back(venue, cup, heat);
    heats_settle(venue, cup);
    return true;
}

/* Results stay in their order, and guests move. Any who have been erased come last. */
static bool reorder(const venue *venue, const stored_cup *cup, const uint32_t *guests, uint32_t count,
                    cup_heat *heat) {
    const cup_heat played = *heat;
    uint32_t placed = 0, used = 0;
    for (uint32_t i = 0; i <= count; i++) {
        uint32_t before = placed;
        for (uint32_t from = 0; from < played.slot_count; from++) {
            if (!(used >> from & 1U) &&
                lineup_guest(venue, cup, played.slots[from].entry) == (i < count ? guests[i] : 0)) {
                used |= 1U << from;
                heat->slots[placed].entry = played.slots[from].entry;
                heat->slots[placed++].station = played.slots[from].station;
            }
        }
        if (i < count && placed == before) {
            return false;
        }
    }
    return placed == played.slot_count;
}

bool cups_correct(venue *venue, cup *cup, uint32_t heat_number, const uint32_t *guests, uint32_t count,
                  reason *why) {
    cup_heat *heat = cup_find_heat(&cup->record, heat_number);
    if (!heat || !heat->is_done) {
        return refuse(why, "that heat has no result");
    }
    const cup_heat played = *heat;
    if (!reorder(venue, &cup->record, guests, count, heat)) {
        *heat = played;
        return refuse(why, "list each guest of that heat once");
    }
    if (cup->record.format == CUP_BRACKET && !bracket_is_consistent(&cup->record)) {
        *heat = played;
        return refuse(why, "its winner has gone on to another match; take that back first");
    }
    heats_settle(venue, cup);
    return true;
}

static void take_back_seated(venue *venue, cup *cup) {
    for (uint32_t i = cup->record.heat_count; i-- > 0;) {
        if (!cup->record.heats[i].is_done) {
            heats_take_back(venue, cup, &cup->record.heats[i]);
        }
    }
}

bool cups_end(venue *venue, cup *cup, reason *why) {
    if (cup_is_running(cup) && !cup_has_results(&cup->record)) {
        return refuse(why, "no heat has been played, so nobody has a place; delete the cup instead");
    }
    if (cup_is_running(cup)) {
        log_line(LOG_INFO, "cup %u is ended by the operator", cup->record.id);
        take_back_seated(venue, cup);
        cup->record.finished_at = time(NULL);
        heats_settle(venue, cup);
        heats_release(venue, cup);
    }
    return true;
}

void cups_delete(venue *venue, cup *cup) {
    log_line(LOG_INFO, "cup %u is deleted", cup->record.id);
    if (cup_is_running(cup)) {
        take_back_seated(venue, cup);
        cup->record.heat_count = 0; /* so that nobody is told of a place */
        cup->record.finished_at = time(NULL);
        heats_release(venue, cup);
    }
    cup_list_delete(&venue->cups, cup, &venue->services.saver);
}

bool cups_is_on_show(const venue *venue, const cup *cup) {
    const stored_cup *record = &cup->record;
    bool has_audience = false;
    for (uint32_t i = 0; i < record->entry_count; i++) {
        has_audience |=
            !record->entries[i].left_turn && lineup_guest(venue, record, i) != 0 && cup_has_played(record, i);
    }
    return cup_is_running(cup) || (has_audience && time(NULL) - record->finished_at < CUPS_PODIUM_SECONDS);
}
