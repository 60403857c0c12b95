#include "common/json/json_write.h"
#include "server/api/json/match_json.h"
#include "server/api/json/paint_json.h"
#include "server/api/json/venue_json.h"
#include "server/venue/front_desk/bookings.h"
#include "server/venue/front_desk/free_play.h"
#include "server/venue/front_desk/seating.h"
#include "server/venue/front_desk/stations.h"

static const char *const time_names[TIME_STATE_COUNT] = {"unbooked", "unbooked",   "running",
                                                         "paused",   "last_match", "up"};

static const char *judge_link(uint32_t round_trip_ms, double loss) {
    if (round_trip_ms <= 40 && loss <= 0.02) {
        return "good";
    }
    return round_trip_ms <= 100 && loss <= 0.08 ? "fair" : "poor";
}

static cJSON *link_json(const peer *peer) {
    uint32_t round_trip_ms = peer->link->round_trip_ms(peer->link);
    uint64_t streamed = peer->seal.expected[CHANNEL_STREAM];
    double loss = streamed ? (double)peer->seal.skipped / (double)streamed : 0;
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "quality", judge_link(round_trip_ms, loss));
    json_add_number(object, "round_trip_ms", round_trip_ms);
    json_add_number(object, "loss", round(loss * 1000) / 1000);
    return object;
}

static void add_number_if(cJSON *object, const char *key, bool is_known, double number) {
    cJSON_AddItemToObject(object, key, is_known ? json_new_number(number) : cJSON_CreateNull());
}

void add_station_condition(cJSON *object, const venue *venue, const station *station) {
    const station_report *report = &station->report;
    const visitor *visitor = stations_visitor(venue, station);
    if (visitor && visitor->peer.stage == PEER_CLOSED) {
        visitor = NULL; /* its link has gone already */
    }
    uint64_t seconds_away = (venue->tick - station->seen_tick) / TICKS_PER_SECOND;
    uint64_t seconds_calling = (venue->tick - station->called_tick) / TICKS_PER_SECOND;
    cJSON_AddBoolToObject(object, "is_screen", report->is_screen);
    json_add_text_or_null(object, "app_version", report->app_version);
    cJSON_AddBoolToObject(object, "online", visitor != NULL);
    add_number_if(object, "seconds_away", !visitor && station->seen_tick, (double)seconds_away);
    cJSON_AddBoolToObject(object, "worn", visitor && report->is_worn);
    cJSON_AddBoolToObject(object, "blind", visitor && report->is_blind);
    cJSON_AddItemToObject(object, "checks", checks_json(&station->diagnostics));
    cJSON_AddBoolToObject(object, "aligned", visitor && !visitor_is_unaligned(visitor));
    add_number_if(object, "battery", station->has_reported && report->battery != BATTERY_UNKNOWN,
                  report->battery);
    cJSON_AddItemToObject(object, "link", visitor ? link_json(&visitor->peer) : cJSON_CreateNull());
    add_number_if(object, "seconds_calling", station->is_calling, (double)seconds_calling);
}

cJSON *station_json(venue *venue, const station *station) {
    const stored_station *record = &station->record;
    cJSON *object = cJSON_CreateObject();
    json_add_number(object, "id", record->id);
    cJSON_AddStringToObject(object, "name", record->name);
    json_add_text_or_null(object, "bay", station_bay(station));
    json_add_text_or_null(object, "room", record->room);
    add_number_if(object, "booking", record->booking, record->booking);
    add_number_if(object, "cup", station->cup, station->cup);
    json_add_text_or_null(object, "guest", stations_guest_shown(venue, station).text);
    json_add_id(object, "guest_id", record->guest);
    json_add_number(object, "handicap", station_preferences(&venue->desk.guests, station).handicap);
    cJSON_AddStringToObject(object, "time", time_names[station_time(&venue->desk, station)]);
    uint64_t leave_ticks = station_leave_ticks(station, venue->tick);
    add_number_if(object, "setup_seconds_left", leave_ticks > 0,
                  ceil((double)leave_ticks / TICKS_PER_SECOND));
    add_station_condition(object, venue, station);
    return object;
}

cJSON *add_stations(cJSON *document, venue *venue) {
    cJSON *stations = cJSON_AddArrayToObject(document, "stations");
    for (uint32_t i = 0; i < venue->desk.station_count; i++) {
        if (!venue->desk.stations[i]->record.is_revoked) {
            cJSON_AddItemToArray(stations, station_json(venue, venue->desk.stations[i]));
        }
    }
    return document;
}

static void fill_player(const venue *venue, const station *station, cJSON *player) {
    json_add_number(player, "station", station->record.id);
    player_name own = station_player_name(&venue->desk.guests, station);
    cJSON_AddStringToObject(player, "name", name_shown(venue->services.names, &own).text);
    json_add_id(player, "guest", station->record.guest);
    cJSON_AddBoolToObject(player, "seated", stations_room(venue, station, NULL) != NULL);
    reason why;
    json_add_text_or_null(player, "waiting", seating_can_play(venue, station, &why) ? NULL : why.text);
}

static void add_party(cJSON *object, const venue *venue, const stored_booking *booking) {
    cJSON *party = cJSON_AddArrayToObject(object, "party");
    for (const uint32_t *guest = booking->party; guest < booking->party + booking->party_count; guest++) {
        const station *station = desk_station_of_guest(&venue->desk, *guest);
        cJSON *member = json_append_object(party);
        json_add_id(member, "guest", *guest);
        cJSON_AddStringToObject(member, "name",
                                guest_shown(&venue->desk.guests, venue->services.names, *guest).text);
        const stored_guest *record = guest_book_find(&venue->desk.guests, *guest);
        json_add_paint(member, record ? record->preferences.paint : PAINT_NONE);
        json_add_number(member, "handicap", record ? record->preferences.handicap : 0);
        json_add_id(member, "station", station ? station->record.id : 0);
    }
}

cJSON *booking_json(const venue *venue, const booking *booking) {
    const stored_booking *record = &booking->record;
    cJSON *object = cJSON_CreateObject();
    json_add_number(object, "id", record->id);
    cJSON_AddStringToObject(object, "state", booking_state_names[record->state]);
    json_add_text_or_null(object, "room", record->room);
    cJSON_AddNumberToObject(object, "started_at", (double)record->started_at);
    json_add_number(object, "seconds_booked", record->seconds_booked);
    json_add_number(object, "seconds_left", booking_seconds_left(booking));
    json_add_number(object, "seconds_added", record->seconds_added);
    json_add_number(object, "seconds_played", record->seconds_used + record->seconds_over);
    cJSON_AddBoolToObject(object, "clock_running", bookings_is_charging(venue, booking));
    cJSON *players = cJSON_AddArrayToObject(object, "players");
    int last_match_seconds = 0;
    for (uint32_t i = 0; i < venue->desk.station_count; i++) {
        const station *station = venue->desk.stations[i];
        if (station->record.booking == record->id) {
            fill_player(venue, station, json_append_object(players));
            last_match_seconds = int_max(last_match_seconds, (int)seating_seconds_to_finish(venue, station));
        }
    }
    add_number_if(object, "last_match_seconds", last_match_seconds > 0, last_match_seconds);
    add_party(object, venue, record);
    return object;
}

cJSON *add_bookings(cJSON *document, const venue *venue) {
    cJSON *bookings = cJSON_AddArrayToObject(document, "bookings");
    for (uint32_t i = 0; i < venue->desk.booking_count; i++) {
        if (venue->desk.bookings[i].record.state != BOOKING_ENDED) {
            cJSON_AddItemToArray(bookings, booking_json(venue, &venue->desk.bookings[i]));
        }
    }
    return document;
}

cJSON *add_desk_mode(cJSON *document, const venue *venue) {
    cJSON_AddStringToObject(document, "mode", desk_mode_names[venue->desk.mode]);
    return document;
}
