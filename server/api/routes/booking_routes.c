#include "server/api/json/venue_json.h"
#include "server/api/request/lookup.h"
#include "server/api/request/respond.h"
#include "server/api/routes/routes.h"
#include "server/venue/front_desk/bookings.h"
#include "server/venue/front_desk/free_play.h"
#include "server/venue/front_desk/party.h"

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

/* All but its station. `prefix` is the path to its object, such as "players[2].". */
static booked_player read_player(form *form, const venue *venue, const char *prefix, char name[NAME_SIZE]) {
    field_path guest_field = form_path("%sguest", prefix), name_field = form_path("%sname", prefix);
    field_path new_field = form_path("%snew", prefix), handicap_field = form_path("%shandicap", prefix);
    booked_player player = {.name = name, .sets_handicap = form_has(form, handicap_field.text)};
    if (form_has(form, name_field.text)) {
        form_guest_name(form, name_field.text, venue, name);
    }
    if (form_has(form, guest_field.text)) {
        const stored_guest *guest = form_guest(form, guest_field.text, venue);
        player.guest = guest ? guest->id : 0;
    }
    if (player.guest && name[0] != '\0') {
        form_fail(form, name_field.text, "give a guest or a name, not both");
    }
    player.is_new = form_has(form, new_field.text) && form_bool(form, new_field.text);
    if (player.sets_handicap) {
        player.handicap = (uint32_t)form_integer(form, handicap_field.text, 0, MAX_HANDICAP);
    }
    return player;
}

typedef struct {
    booked_player players[BOOKING_MAX_PLAYERS];
    char names[BOOKING_MAX_PLAYERS][NAME_SIZE];
    uint32_t station_count;
} player_list;

/* Those with a headset, and then the rest of the party. Gives how many there are. */
static uint32_t read_players(form *form, const venue *venue, player_list *list) {
    uint32_t count = list->station_count = form_count(form, "players", BOOKING_MAX_PLAYERS);
    if (count == 0) {
        form_fail(form, "players", "choose at least one headset");
    }
    for (uint32_t i = 0; i < count; i++) {
        station *station = form_station(form, form_path("players[%u].station", i).text, venue);
        list->players[i] = read_player(form, venue, form_path("players[%u].", i).text, list->names[i]);
        list->players[i].station = station;
    }
    uint32_t more = form_has(form, "party") ? form_count(form, "party", BOOKING_MAX_PLAYERS - count) : 0;
    for (uint32_t i = 0; i < more; i++, count++) {
        list->players[count] = read_player(form, venue, form_path("party[%u].", i).text, list->names[count]);
        if (!list->players[count].guest && list->names[count][0] == '\0') {
            form_fail(form, form_path("party[%u].name", i).text, "give a name, or a guest's id");
        }
    }
    return count;
}

/* Each player is tried first, so that a refusal can point at the one that it is about. */
static booking *launch(venue *venue, const booking_def *def, uint32_t station_count, conflict *conflict) {
    for (uint32_t i = 0; i < def->player_count; i++) {
        field_path field = i < station_count ? form_path("players[%u].station", i)
                                             : form_path("party[%u]", i - station_count);
        if (!blame(conflict, field.text, bookings_check_player(venue, def, i, &conflict->why))) {
            return NULL;
        }
    }
    booking *launched = bookings_launch(venue, def, &conflict->why);
    blame(conflict, def->room ? "room" : "", launched != NULL);
    return launched;
}

void route_launch_booking(void *context, http_exchange *exchange) {
    venue *venue = venue_of(context);
    player_list list = {0};
    form form = form_open(exchange, FIELDS("players", "party", "minutes", "room"));
    booking_def def = {.players = list.players, .player_count = read_players(&form, venue, &list)};
    def.minutes = (uint32_t)form_integer(&form, "minutes", 1, BOOKING_MAX_MINUTES);
    def.room = form_room(&form, "room", venue);
    if (!form_close(&form)) {
        return;
    }
    conflict conflict = {0};
    const booking *booking = launch(venue, &def, list.station_count, &conflict);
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

void route_add_player(void *context, http_exchange *exchange) {
    venue *venue = venue_of(context);
    booking *booking = booking_named(venue, exchange);
    if (!booking) {
        return;
    }
    char name[NAME_SIZE] = "";
    form form = form_open(exchange, FIELDS("station", "guest", "name", "new", "handicap", "at_once"));
    booked_player player = read_player(&form, venue, "", name);
    player.station = form_has(&form, "station") ? form_station(&form, "station", venue) : NULL;
    bool is_at_once = form_has(&form, "at_once") && form_bool(&form, "at_once");
    if (!player.station && !player.guest && name[0] == '\0') {
        form_fail(&form, "name", "give a name, a guest or a station");
    }
    if (form_close(&form)) {
        conflict conflict = {0};
        conclude(exchange, venue, booking, party_add(venue, booking, player, is_at_once, &conflict),
                 &conflict);
    }
}

void route_take_turns(void *context, http_exchange *exchange) {
    venue *venue = venue_of(context);
    booking *booking = booking_named(venue, exchange);
    if (!booking) {
        return;
    }
    uint32_t guests[PARTY_MAX_GUESTS];
    form form = form_open(exchange, FIELDS("guests"));
    uint32_t count = form_count(&form, "guests", PARTY_MAX_GUESTS);
    for (uint32_t i = 0; i < count; i++) {
        const stored_guest *guest = form_guest(&form, form_path("guests[%u]", i).text, venue);
        guests[i] = guest ? guest->id : 0;
    }
    if (form_close(&form)) {
        conflict conflict = {.field = "guests"};
        conclude(exchange, venue, booking, party_take_turns(venue, booking, guests, count, &conflict.why),
                 &conflict);
    }
}

void route_swap_station(void *context, http_exchange *exchange) {
    venue *venue = venue_of(context);
    booking *booking = booking_named(venue, exchange);
    station *leaving = booking ? station_named(venue, exchange) : NULL;
    if (!leaving) {
        return;
    }
    form form = form_open(exchange, FIELDS("spare"));
    station *spare = form_station(&form, "spare", venue);
    if (form_close(&form)) {
        conflict conflict = {.field = "spare"};
        conclude(exchange, venue, booking, party_swap_station(venue, booking, leaving, spare, &conflict.why),
                 &conflict);
    }
}

void route_remove_booked_guest(void *context, http_exchange *exchange) {
    venue *venue = venue_of(context);
    booking *booking = booking_named(venue, exchange);
    conflict conflict = {0};
    if (booking) {
        conclude(exchange, venue, booking,
                 party_remove_guest(venue, booking, id_in_path(exchange, "guest"), &conflict.why), &conflict);
    }
}

void route_remove_booked_station(void *context, http_exchange *exchange) {
    venue *venue = venue_of(context);
    booking *booking = booking_named(venue, exchange);
    station *station = booking ? station_named(venue, exchange) : NULL;
    conflict conflict = {0};
    if (station) {
        conclude(exchange, venue, booking, party_remove_station(venue, booking, station, &conflict.why),
                 &conflict);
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
