#include "server/venue/cups/cup_plan.h"

#include <string.h>

#include "server/venue/core/directory.h"
#include "server/venue/core/headset_rules.h"
#include "server/venue/cups/rules/table.h"

enum { USUAL_MATCH_SECONDS = 90, HANDOVER_SECONDS = 60 };

const char *const cup_format_names[CUP_FORMAT_COUNT + 1] = {"heats", "grand_prix", "bracket"};

static name_text shown(const venue *venue, uint32_t guest) {
    return guest_shown(&venue->desk.guests, venue->services.names, guest);
}

bool cup_plan_check_guest(const venue *venue, const stored_cup *cup, uint32_t entry, reason *why) {
    uint32_t guest = lineup_guest(venue, cup, entry);
    if (cup->entries[entry].left_turn || guest == 0) {
        return true;
    }
    for (uint32_t i = 0; i < entry; i++) {
        if (!cup->entries[i].left_turn && lineup_guest(venue, cup, i) == guest) {
            return refuse(why, "%s is listed twice", shown(venue, guest).text);
        }
    }
    const struct cup *other = cup_list_of_guest(&venue->cups, &venue->desk.guests, guest);
    if (other && other->record.id != cup->id) {
        return refuse(why, "%s is in %s; end that, or take them out of it", shown(venue, guest).text,
                      other->record.name);
    }
    return lineup_check_guest_is_free(venue, cup, guest, why);
}

/* Guests who have paid for a headset keep it. A booking that names nobody may be anybody's. */
static bool check_party(venue *venue, const stored_cup *cup, const station *station, reason *why) {
    const booking *booking = desk_booking(&venue->desk, station->record.booking);
    uint32_t stranger = 0;
    for (uint32_t i = 0; booking && i < booking->record.party_count; i++) {
        const stored_guest *member = guest_book_find(&venue->desk.guests, booking->record.party[i]);
        if (member && lineup_entry_of(venue, cup, member->id) >= 0) {
            return true;
        }
        stranger = member && !stranger ? member->id : stranger;
    }
    return !stranger ||
           refuse(why, "%s is booked for other guests, such as %s; choose that party, or end its booking",
                  station->record.name, shown(venue, stranger).text);
}

static bool check_bay(const venue *venue, const stored_cup *cup, uint32_t index, const room *room,
                      reason *why) {
    const station *own = desk_station(&venue->desk, cup->stations[index].id);
    const char *bay = station_bay(own);
    if (bay[0] == '\0' || room->game->card->is_virtual) {
        return true;
    }
    for (uint32_t i = 0; !room->bay && i < index; i++) {
        const station *other = desk_station(&venue->desk, cup->stations[i].id);
        if (other && station_bay(other)[0] != '\0' && strcmp(station_bay(other), bay) != 0) {
            return refuse(why, "%s and %s are in different bays, so they cannot share %s", other->record.name,
                          own->record.name, room->name);
        }
    }
    return headset_bay_has_room(bay, room) ||
           refuse(why, "%s is played in another space; %s is in %s", room->name, own->record.name, bay);
}

bool cup_plan_check_station(venue *venue, const stored_cup *cup, uint32_t index, reason *why) {
    const station *station = desk_station(&venue->desk, cup->stations[index].id);
    if (!station) {
        return true; /* it has been removed since, and is left out */
    }
    for (uint32_t i = 0; i < index; i++) {
        if (cup->stations[i].id == station->record.id) {
            return refuse(why, "%s is listed twice", station->record.name);
        }
    }
    const struct cup *other = station->cup != cup->id ? cup_list_find(&venue->cups, station->cup) : NULL;
    if (other) {
        return refuse(why, "%s is in use for %s", station->record.name, other->record.name);
    }
    if (station->cup == 0 &&
        !(check_party(venue, cup, station, why) && lineup_check_station_is_free(venue, cup, station, why))) {
        return false;
    }
    for (uint32_t stop = 0; stop < cup->stop_count; stop++) {
        const room *room = lineup_room(venue, cup, stop);
        if (room && !check_bay(venue, cup, index, room, why)) {
            return false;
        }
    }
    return true;
}

static bool check_world(const venue *venue, const cup_stop *stop, const room *room, reason *why) {
    const stored_track *track = saved_tracks_find(&venue->tracks, stop->track);
    if (track) {
        return track_admin_suits(track, room) ||
               refuse(why, "%s needs a room that plays %s in %s", track->name, track->game, track->bay);
    }
    return room->build.world || room_is_busy(room) || !room->build.draft.is_refused ||
           refuse(why, "%s has no %s: %s", room->name, room->game->card->world_name,
                  room->build.draft.refusal.why.text);
}

static bool check_stop(const venue *venue, const stored_cup *cup, uint32_t index, reason *why) {
    const cup_stop *stop = &cup->stops[index];
    const room *room = directory_find(venue, stop->room);
    if (!room) {
        return refuse(why, "%s has been closed", stop->room);
    }
    const struct cup *other =
        room->lock_holder != cup->id ? cup_list_find(&venue->cups, room->lock_holder) : NULL;
    if (other) {
        return refuse(why, "%s is in use for %s; end that first", room->name, other->record.name);
    }
    for (uint32_t i = 0; cup->format == CUP_BRACKET && i < index; i++) {
        if (strcmp(cup->stops[i].room, stop->room) == 0) {
            return refuse(why, "%s is listed twice", room->name);
        }
    }
    return lineup_check_unbooked(venue, cup, room, why) && check_world(venue, stop, room, why);
}

static bool check_stops(const venue *venue, const stored_cup *cup, reason *why) {
    for (uint32_t i = 0; i < cup->stop_count; i++) {
        if (!check_stop(venue, cup, i, why)) {
            return false;
        }
    }
    return true;
}

static bool check_running_count(const venue *venue, const stored_cup *cup, reason *why) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < venue->cups.count; i++) {
        count += cup_is_running(venue->cups.cups[i]) && venue->cups.cups[i]->record.id != cup->id;
    }
    return count < CUP_LIST_MAX_RUNNING ||
           refuse(why, "the server has its limit of %d running cups; end one first", CUP_LIST_MAX_RUNNING);
}

bool cup_plan_check(venue *venue, const stored_cup *cup, conflict *conflict) {
    reason *why = &conflict->why;
    bool is_sound = blame(conflict, "room", check_stops(venue, cup, why));
    for (uint32_t i = 0; is_sound && i < cup->entry_count; i++) {
        is_sound = blame(conflict, "guests", cup_plan_check_guest(venue, cup, i, why));
    }
    for (uint32_t i = 0; is_sound && i < cup->station_count; i++) {
        is_sound = blame(conflict, "stations", cup_plan_check_station(venue, cup, i, why));
    }
    return is_sound && check_running_count(venue, cup, why);
}

/* A game's usual goal makes a match of about the usual length. */
static uint32_t seconds_a_heat(const venue *venue, const stored_cup *cup) {
    uint32_t sum = 0;
    for (uint32_t stop = 0; stop < cup->stop_count; stop++) {
        const room *room = lineup_room(venue, cup, stop);
        sum += room ? USUAL_MATCH_SECONDS * room->settings.goal / room->game->default_goal : 0;
    }
    return HANDOVER_SECONDS + (cup->stop_count ? sum / cup->stop_count : 0);
}

uint32_t cup_plan_minutes_left(const venue *venue, const stored_cup *cup) {
    cup_means means = lineup_means(venue, cup);
    uint32_t draws = schedule_draws_left(cup, &means) + (cup_seated_heat(cup) != NULL);
    return (draws * seconds_a_heat(venue, cup) + 59) / 60;
}

static uint32_t minutes_booked(venue *venue, const stored_cup *cup) {
    uint32_t minutes = 0;
    for (uint32_t i = 0; i < cup->station_count; i++) {
        const station *station = desk_station(&venue->desk, cup->stations[i].id);
        const booking *booking = station ? desk_booking(&venue->desk, station->record.booking) : NULL;
        uint32_t left = booking ? (booking_seconds_left(booking) + 59) / 60 : 0;
        minutes = left > minutes ? left : minutes;
    }
    return minutes;
}

static cup_format usual_format(const venue *venue, const cup_def *def) {
    bool is_for_two = def->cup.station_count > 1 && def->cup.rounds == 0 && !def->sets_finalists;
    for (uint32_t stop = 0; stop < def->cup.stop_count; stop++) {
        const room *room = directory_find(venue, def->cup.stops[stop].room);
        is_for_two &= room && room->game->seat_count == 2;
    }
    if (is_for_two) {
        return CUP_BRACKET;
    }
    return def->cup.stop_count > 1 && !def->sets_finalists ? CUP_GRAND_PRIX : CUP_HEATS;
}

static bool check_shape(const cup_def *def, conflict *conflict) {
    const stored_cup *cup = &def->cup;
    reason *why = &conflict->why;
    bool is_bracket = cup->format == CUP_BRACKET;
    return blame(conflict, "stations",
                 !is_bracket || cup->station_count > 1 ||
                     refuse(why, "a bracket needs at least two headsets")) &&
           blame(conflict, "rounds",
                 !is_bracket || cup->rounds == 0 ||
                     refuse(why, "a bracket's rounds follow from its guests")) &&
           blame(conflict, "finalists",
                 cup->finalists == 0 || cup->format == CUP_HEATS ||
                     refuse(why, "only a cup of heats has a final"));
}

static bool check_finalists(const stored_cup *cup, const cup_means *means, reason *why) {
    uint32_t seats = means->seats[cup->rounds % cup->stop_count];
    uint32_t most = means->stations > 1 && means->stations < seats ? means->stations : seats;
    most = most < cup->entry_count ? most : cup->entry_count;
    return cup->finalists == 0 || (cup->finalists > 1 && cup->finalists <= most) ||
           refuse(why, "this cup's final can have from 2 to %u guests, or 0 for no final", most);
}

/* A grand prix goes to each of its stops, and equally often. */
static uint32_t usual_rounds(const venue *venue, const cup_def *def, const cup_means *means, bool is_timed) {
    const stored_cup *cup = &def->cup;
    uint32_t rounds = schedule_fit_rounds(cup, means, 60 * def->minutes / seconds_a_heat(venue, cup),
                                          is_timed ? CUP_TIMED_MOST_ROUNDS : CUP_USUAL_MOST_ROUNDS);
    return rounds > cup->stop_count ? rounds - rounds % cup->stop_count : cup->stop_count;
}

bool cup_plan(venue *venue, cup_def *def, conflict *conflict) {
    stored_cup *cup = &def->cup;
    cup->id = venue->cups.last_id + 1;
    cup->format = def->sets_format ? cup->format : usual_format(venue, def);
    if (!check_shape(def, conflict) || !cup_plan_check(venue, cup, conflict)) {
        return false;
    }
    table_update(cup);
    cup_means means = lineup_means(venue, cup);
    if (cup->format == CUP_HEATS && !def->sets_finalists) {
        cup->finalists = schedule_usual_finalists(cup, &means);
    }
    def->minutes = def->minutes ? def->minutes : minutes_booked(venue, cup);
    bool is_timed = def->minutes != 0;
    def->minutes = is_timed ? def->minutes : CUP_USUAL_MINUTES;
    if (cup->format != CUP_BRACKET && cup->rounds == 0) {
        cup->rounds = usual_rounds(venue, def, &means, is_timed);
    }
    return blame(conflict, "finalists", check_finalists(cup, &means, &conflict->why));
}

bool cup_plan_begin_trial(venue *venue, const stored_cup *cup, track_trial *trial) {
    for (uint32_t stop = 0; stop < cup->stop_count; stop++) {
        if (cup->stops[stop].track != 0) {
            *trial = track_admin_begin_trial(venue, lineup_room(venue, cup, stop)->bay, NULL);
            return true;
        }
    }
    return false;
}

bool cup_plan_check_fits(const venue *venue, const stored_cup *cup, const track_trial *trial, reason *why) {
    for (uint32_t stop = 0; stop < cup->stop_count; stop++) {
        for (const track_fit *fit = trial->tracks; fit < trial->tracks + trial->count; fit++) {
            if (fit->id == cup->stops[stop].track && !fit->fits) {
                return refuse(why, "%s no longer fits, since the scan or a zone has changed",
                              saved_tracks_find(&venue->tracks, fit->id)->name);
            }
        }
    }
    return true;
}
