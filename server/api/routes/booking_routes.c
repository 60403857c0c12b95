#include "server/api/json/venue_json.h"
#include "server/api/request/lookup.h"
#include "server/api/request/respond.h"
#include "server/api/routes/routes.h"
#include "server/venue/front_desk/bookings.h"
#include "server/venue/front_desk/free_play.h"

static void conclude(http_exchange *exchange, venue *venue, const booking *booking, bool is_done,
                     const conflict *conflict) {
    if (is_done) {
        respond_saved(exchange, venue, 200, booking_json(venue, booking));
    } else {
        respond_conflict(exchange, conflict);
    }
}

void route_bookings(void *context, http_exchange *exchange) {
    http_respond_json(exchange, 200, add_bookings(cJSON_CreateObject(), venue_of(context)));
}

void route_booking(void *context, http_exchange *exchange) {
    const booking *booking = booking_named(venue_of(context), exchange);
    if (booking) {
        http_respond_json(exchange, 200, booking_json(venue_of(context), booking));
    }
}

static booked_player read_player(form *form, const venue *venue, uint32_t index, char name[NAME_SIZE]) {
    field_path station_field = form_path("players[%u].station", index);
    field_path name_field = form_path("players[%u].name", index);
    uint32_t id = (uint32_t)form_integer(form, station_field.text, 1, UINT32_MAX);
    booked_player player = {.station = desk_station(&venue->desk, id), .name = name};
    if (!player.station) {
        form_fail(form, station_field.text, "there is no station %u", id);
    }
    if (form_has(form, name_field.text)) {
        form_player_name(form, name_field.text, name);
    }
    field_path handicap_field = form_path("players[%u].handicap", index);
    if (form_has(form, handicap_field.text)) {
        player.handicap = (uint32_t)form_integer(form, handicap_field.text, 0, MAX_HANDICAP);
    }
    return player;
}

/* Each player is tried first, so that a refusal can point at the one that it is about. */
static booking *launch(venue *venue, const booking_def *def, conflict *conflict) {
    for (uint32_t i = 0; i < def->player_count; i++) {
        if (!blame(conflict, form_path("players[%u].station", i).text,
                   bookings_check_player(venue, def, i, &conflict->why))) {
            return NULL;
        }
    }
    booking *launched = bookings_launch(venue, def, &conflict->why);
    blame(conflict, def->room ? "room" : "", launched != NULL);
    return launched;
}

void route_launch_booking(void *context, http_exchange *exchange) {
    venue *venue = venue_of(context);
    booked_player players[BOOKING_MAX_PLAYERS];
    char names[BOOKING_MAX_PLAYERS][NAME_SIZE] = {0};
    form form = form_open(exchange, FIELDS("players", "minutes", "room"));
    booking_def def = {.players = players, .player_count = form_count(&form, "players", BOOKING_MAX_PLAYERS)};
    if (def.player_count == 0) {
        form_fail(&form, "players", "choose at least one headset");
    }
    for (uint32_t i = 0; i < def.player_count; i++) {
        players[i] = read_player(&form, venue, i, names[i]);
    }
    def.minutes = (uint32_t)form_integer(&form, "minutes", 1, BOOKING_MAX_MINUTES);
    def.room = form_room(&form, "room", venue);
    if (!form_close(&form)) {
        return;
    }
    conflict conflict = {0};
    const booking *booking = launch(venue, &def, &conflict);
    if (booking) {
        respond_saved(exchange, venue, 201, booking_json(venue, booking));
    } else {
        respond_conflict(exchange, &conflict);
    }
}

static void change_time(venue *venue, http_exchange *exchange,
                        bool (*apply)(struct venue *, booking *, time_change, reason *)) {
    booking *booking = booking_named(venue, exchange);
    if (!booking) {
        return;
    }
    form form = form_open(exchange, FIELDS("minutes", "from"));
    time_change change = {.minutes = (uint32_t)form_integer(&form, "minutes", 1, BOOKING_MAX_MINUTES),
                          .has_from = form_has(&form, "from")};
    change.from = change.has_from ? (uint32_t)form_integer(&form, "from", 0, UINT32_MAX) : 0;
    if (form_close(&form)) {
        conflict conflict = {.field = "minutes"};
        conclude(exchange, venue, booking, apply(venue, booking, change, &conflict.why), &conflict);
    }
}

void route_extend_booking(void *context, http_exchange *exchange) {
    change_time(venue_of(context), exchange, bookings_extend);
}

void route_shorten_booking(void *context, http_exchange *exchange) {
    change_time(venue_of(context), exchange, bookings_shorten);
}

void route_move_booking(void *context, http_exchange *exchange) {
    venue *venue = venue_of(context);
    booking *booking = booking_named(venue, exchange);
    if (!booking) {
        return;
    }
    form form = form_open(exchange, FIELDS("room"));
    if (!form_find(&form, "room")) {
        form_fail(&form, "room", "choose a room, or null for staging");
    }
    room *room = form_room(&form, "room", venue);
    if (form_close(&form)) {
        conflict conflict = {.field = "room"};
        conclude(exchange, venue, booking, bookings_move(venue, booking, room, &conflict.why), &conflict);
    }
}

static void set_paused(venue *venue, http_exchange *exchange, bool is_paused) {
    booking *booking = booking_named(venue, exchange);
    conflict conflict = {0};
    if (booking) {
        conclude(exchange, venue, booking, bookings_pause(venue, booking, is_paused, &conflict.why),
                 &conflict);
    }
}

void route_pause_booking(void *context, http_exchange *exchange) {
    set_paused(venue_of(context), exchange, true);
}

void route_resume_booking(void *context, http_exchange *exchange) {
    set_paused(venue_of(context), exchange, false);
}

void route_end_booking(void *context, http_exchange *exchange) {
    booking *booking = booking_named(venue_of(context), exchange);
    if (!booking) {
        return;
    }
    form form = form_open(exchange, FIELDS("at_once"));
    bool is_at_once = form_has(&form, "at_once") && form_bool(&form, "at_once");
    if (form_close(&form)) {
        bookings_end(venue_of(context), booking, !is_at_once);
        respond_saved(exchange, venue_of(context), 200, booking_json(venue_of(context), booking));
    }
}

void route_desk(void *context, http_exchange *exchange) {
    http_respond_json(exchange, 200, add_desk_mode(cJSON_CreateObject(), venue_of(context)));
}

void route_change_desk(void *context, http_exchange *exchange) {
    venue *venue = venue_of(context);
    form form = form_open(exchange, FIELDS("mode"));
    desk_mode mode = (desk_mode)form_choice(&form, "mode", desk_mode_names);
    if (form_close(&form)) {
        free_play_set_mode(venue, mode);
        respond_saved(exchange, venue, 200, add_desk_mode(cJSON_CreateObject(), venue));
    }
}
