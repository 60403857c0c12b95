/* Starting, listing, changing and deleting cups. cup_step_routes.c has what is done while one runs. */

#include "common/base/text.h"
#include "server/api/json/cup_json.h"
#include "server/api/request/async_request.h"
#include "server/api/request/cup_lookup.h"
#include "server/api/request/lookup.h"
#include "server/api/request/respond.h"
#include "server/api/routes/routes.h"
#include "server/venue/cups/cups.h"
#include "server/venue/cups/leagues.h"
#include "server/venue/front_desk/bookings.h"

enum { LIST_LIMIT = 20 };

static cup_stop read_stop(form *form, const venue *venue, const char *room_field, const char *track_field) {
    cup_stop stop = {0};
    const room *room = form_room(form, room_field, venue);
    if (room) {
        text_copy(stop.room, sizeof stop.room, room->name);
    } else {
        form_fail(form, room_field, "choose a room");
    }
    if (track_field && form_has(form, track_field)) {
        stop.track = (uint32_t)form_integer(form, track_field, 1, UINT32_MAX);
        if (!saved_tracks_find(&venue->tracks, stop.track)) {
            form_fail(form, track_field, "there is no saved track %u", stop.track);
        }
    }
    return stop;
}

/* A `room` is one stop. Gives how many there are. */
static uint32_t read_stops(form *form, const venue *venue, cup_stop stops[CUP_MAX_STOPS]) {
    if (!form_has(form, "stops")) {
        stops[0] = read_stop(form, venue, "room", NULL);
        return 1;
    }
    uint32_t count = form_count(form, "stops", CUP_MAX_STOPS);
    if (count == 0 || form_has(form, "room")) {
        form_fail(form, "stops", count == 0 ? "choose at least one room" : "give a room or stops, not both");
    }
    for (uint32_t i = 0; i < count; i++) {
        stops[i] =
            read_stop(form, venue, form_path("stops[%u].room", i).text, form_path("stops[%u].track", i).text);
    }
    return count;
}

static uint32_t read_league(form *form, const venue *venue) {
    uint32_t id = form_has(form, "league") ? (uint32_t)form_integer(form, "league", 1, UINT32_MAX) : 0;
    if (id != 0 && !leagues_find(venue, id)) {
        form_fail(form, "league", "there is no league %u", id);
    }
    return id;
}

static uint32_t read_optional(form *form, const char *field, int64_t min, int64_t max) {
    return form_has(form, field) ? (uint32_t)form_integer(form, field, min, max) : 0;
}

/* A plan may count guests who have no record yet, whose ids stay 0. */
static void read_people(form *form, const venue *venue, stored_cup *cup) {
    uint32_t known_count = form_count(form, "guests", CUP_MAX_GUESTS);
    cup->entry_count = known_count + read_optional(form, "new_guests", 0, CUP_MAX_GUESTS - known_count);
    if (cup->entry_count < 2) {
        form_fail(form, "guests", "a cup needs at least two guests");
    }
    for (uint32_t i = 0; i < known_count; i++) {
        const stored_guest *guest = form_guest(form, form_path("guests[%u]", i).text, venue);
        cup->entries[i].guest = guest ? guest->id : 0;
    }
    cup->station_count = form_count(form, "stations", CUP_MAX_STATIONS);
    if (cup->station_count == 0) {
        form_fail(form, "stations", "choose at least one headset");
    }
    for (uint32_t i = 0; i < cup->station_count; i++) {
        const station *station = form_station(form, form_path("stations[%u]", i).text, venue);
        cup->stations[i].id = station ? station->record.id : 0;
    }
}

/* False means that it has answered. */
static bool read_plan(venue *venue, http_exchange *exchange, bool starts, cup_def *def) {
    form form = form_open(exchange, FIELDS("name", "room", "stops", "guests", "stations", "format", "rounds",
                                           "finalists", "minutes", "league", starts ? NULL : "new_guests"));
    *def = (cup_def){.cup.name = "Cup",
                     .sets_format = form_has(&form, "format"),
                     .sets_finalists = form_has(&form, "finalists")};
    stored_cup *cup = &def->cup;
    if (form_has(&form, "name")) {
        form_text(&form, "name", cup->name, sizeof cup->name);
    }
    read_people(&form, venue, cup);
    cup->stop_count = read_stops(&form, venue, cup->stops);
    cup->format = def->sets_format ? (cup_format)form_choice(&form, "format", cup_format_names) : CUP_HEATS;
    cup->rounds = read_optional(&form, "rounds", 1, CUP_MAX_ROUNDS);
    cup->finalists = read_optional(&form, "finalists", 0, MAX_SEATS);
    cup->league = read_league(&form, venue);
    def->minutes = read_optional(&form, "minutes", 1, BOOKING_MAX_MINUTES);
    if (!form_close(&form)) {
        return false;
    }
    conflict conflict = {0};
    bool is_sound = cup_plan(venue, def, &conflict);
    if (!is_sound) {
        respond_conflict(exchange, &conflict);
    }
    return is_sound;
}

static void answer_plan(venue *venue, http_exchange *exchange, bool starts, const cup_def *def) {
    if (starts) {
        respond_saved(exchange, venue, 201, cup_json(venue, &cups_start(venue, def)->record));
    } else {
        http_respond_json(exchange, 200, cup_plan_json(venue, def));
    }
}

typedef struct {
    async_request async;
    track_trial trial;
    bool starts;
} plan_request;

static bool try_tracks(async_request *async) {
    track_admin_run_trial(&((plan_request *)async)->trial);
    return true;
}

/* The request is read again, since the venue may have changed meanwhile. */
static void go_on_if_they_fit(async_request *async) {
    const plan_request *request = (plan_request *)async;
    venue *venue = async->served->venue;
    cup_def def;
    if (!read_plan(venue, async->exchange, request->starts, &def)) {
        return;
    }
    if (cup_plan_check_fits(venue, &def.cup, &request->trial, &async->why)) {
        answer_plan(venue, async->exchange, request->starts, &def);
    } else {
        http_respond_field_error(async->exchange, 409, "room", async->why.text);
    }
}

static void end_trial(async_request *async) {
    track_admin_end_trial(&((plan_request *)async)->trial);
}

static void with_plan(api_context *served, http_exchange *exchange, bool starts) {
    cup_def def;
    plan_request wanted = {{.work = try_tracks, .conclude = go_on_if_they_fit, .release = end_trial},
                           .starts = starts};
    if (!read_plan(served->venue, exchange, starts, &def)) {
        return;
    }
    if (cup_plan_begin_trial(served->venue, &def.cup, &wanted.trial)) {
        wanted.async.job.lane = wanted.trial.scene.lane;
        async_request_start(served, exchange, &wanted.async, sizeof wanted);
    } else {
        answer_plan(served->venue, exchange, starts, &def);
    }
}

void route_start_cup(void *context, http_exchange *exchange) {
    with_plan(context, exchange, true);
}

void route_plan_cup(void *context, http_exchange *exchange) {
    with_plan(context, exchange, false);
}

/* What it says has happened is on the disk. */
static void show(venue *venue, http_exchange *exchange, cup *cup) {
    respond_when_saved(exchange, venue, cup_json(venue, &cup->record));
}

void route_cup(void *context, http_exchange *exchange) {
    with_cup(context, exchange, show);
}

static void change_cup(venue *venue, http_exchange *exchange, cup *cup) {
    form form = form_open(exchange, FIELDS("name", "league", "rounds", "room", "stops"));
    cup_change change = {.sets_league = form_find(&form, "league") != NULL};
    if (form_has(&form, "name")) {
        form_text(&form, "name", change.name, sizeof change.name);
    }
    change.league = read_league(&form, venue);
    change.rounds = read_optional(&form, "rounds", 1, CUP_MAX_ROUNDS);
    if (form_has(&form, "room") || form_has(&form, "stops")) {
        change.stop_count = read_stops(&form, venue, change.stops);
    }
    if (!form_close(&form)) {
        return;
    }
    conflict conflict = {0};
    if (cups_change(venue, cup, &change, &conflict)) {
        respond_saved(exchange, venue, 200, cup_json(venue, &cup->record));
    } else {
        respond_conflict(exchange, &conflict);
    }
}

void route_change_cup(void *context, http_exchange *exchange) {
    with_cup(context, exchange, change_cup);
}

static void delete_cup(venue *venue, http_exchange *exchange, cup *cup) {
    cups_delete(venue, cup);
    respond_saved(exchange, venue, 200, NULL);
}

void route_delete_cup(void *context, http_exchange *exchange) {
    with_cup(context, exchange, delete_cup);
}

typedef struct {
    async_request async;
    cup_filter filter;
    cup_summary cups[LIST_LIMIT + 1];
    size_t count;
} list_request;

static bool load_list(async_request *async) {
    list_request *list = (list_request *)async;
    return store_list_cups(async->store, list->filter, list->cups, COUNT_OF(list->cups), &list->count,
                           &async->why);
}

static void send_list(async_request *async) {
    const list_request *list = (list_request *)async;
    cJSON *document = cJSON_CreateObject();
    cJSON *cups = cJSON_AddArrayToObject(document, "cups");
    for (size_t i = 0; i < list->count && i < LIST_LIMIT; i++) {
        cJSON_AddItemToArray(cups, cup_summary_json(async->served->venue, &list->cups[i]));
    }
    cJSON_AddBoolToObject(document, "has_more", list->count > LIST_LIMIT);
    http_respond_json(async->exchange, 200, document);
}

void route_cups(void *context, http_exchange *exchange) {
    list_request list = {.async = {.job.lane = LANE_READING, .work = load_list, .conclude = send_list}};
    if (query_integer(exchange, "before", UINT32_MAX, &list.filter.before) &&
        query_integer(exchange, "league", UINT32_MAX, &list.filter.league)) {
        async_request_start(context, exchange, &list.async, sizeof list);
    }
}

void route_scoreboards(void *context, http_exchange *exchange) {
    const venue *venue = venue_of(context);
    cJSON *document = cJSON_CreateObject();
    cJSON *cups = cJSON_AddArrayToObject(document, "cups");
    for (uint32_t i = 0; i < venue->cups.count; i++) {
        const cup *cup = venue->cups.cups[i];
        if (cups_is_on_show(venue, cup)) {
            cJSON_AddItemToArray(cups, scoreboard_json(venue, &cup->record));
        }
    }
    http_respond_json(exchange, 200, document);
}
