/* Keeping a player's name off the screens, or erasing it. */

#include <inttypes.h>
#include <string.h>

#include "common/base/text.h"
#include "common/json/json_write.h"
#include "server/api/request/async_request.h"
#include "server/base/log.h"
#include "server/http/form.h"
#include "server/store/stored_names.h"

typedef struct {
    async_request async;
    char name[NAME_SIZE];
    bool hides;
    int64_t match_count;
} name_request;

static void add_hidden_name(void *list, const char *name) {
    cJSON_AddItemToArray(list, cJSON_CreateString(name));
}

static bool list_hidden(async_request *async) {
    cJSON *document = cJSON_CreateObject();
    bool is_read = store_list_hidden_names(async->store, add_hidden_name,
                                           cJSON_AddArrayToObject(document, "names"), &async->why);
    json_write(document, &async->body);
    return is_read;
}

void route_hidden_names(void *context, http_exchange *exchange) {
    async_request_start(context, exchange, &(async_request){.job.lane = LANE_STORAGE, .work = list_hidden},
                        sizeof(async_request));
}

static bool conceal(char shown[NAME_SIZE], const char *name) {
    bool is_the_name = strcasecmp(shown, name) == 0;
    if (is_the_name) {
        text_copy(shown, NAME_SIZE, STORE_ANONYMOUS_NAME);
    }
    return is_the_name;
}

/* It may be on the TV at this moment, and a room shows its last result until the next match. */
static void take_off_screens(venue *venue, const char *name) {
    for (uint32_t i = 0; i < venue->room_count; i++) {
        room *room = venue->rooms[i];
        for (int seat = 0; seat < MAX_SEATS; seat++) {
            room->revision += conceal(room->seats[seat].status.name, name);
            room->match_revision += conceal(room->match_status.entrants[seat].name, name);
        }
    }
    for (uint32_t i = 0; i < venue->desk.station_count; i++) {
        venue->desk.revision += conceal(venue->desk.stations[i]->record.guest, name);
    }
}

static bool set_hidden(async_request *async) {
    name_request *change = (name_request *)async;
    return store_hide_name(async->store, change->name, change->hides, &async->why);
}

static void conclude_hiding(async_request *async) {
    name_request *change = (name_request *)async;
    if (change->hides) {
        take_off_screens(async->served->venue, change->name);
    }
    async->served->name_changes++;
    http_respond_done(async->exchange);
}

static void start_with_name(api_context *served, http_exchange *exchange, name_request change) {
    form form = form_open(exchange, FIELDS("name"));
    form_text(&form, "name", change.name, sizeof change.name);
    change.async.job.lane = LANE_STORAGE;
    if (form_close(&form)) {
        async_request_start(served, exchange, &change.async, sizeof change);
    }
}

void route_hide_name(void *context, http_exchange *exchange) {
    start_with_name(context, exchange,
                    (name_request){{.work = set_hidden, .conclude = conclude_hiding}, .hides = true});
}

void route_show_name(void *context, http_exchange *exchange) {
    start_with_name(context, exchange,
                    (name_request){{.work = set_hidden, .conclude = conclude_hiding}, .hides = false});
}

static bool erase(async_request *async) {
    name_request *change = (name_request *)async;
    return store_erase_player(async->store, change->name, &change->match_count, &async->why);
}

static void conclude_erasing(async_request *async) {
    name_request *change = (name_request *)async;
    if (change->match_count == 0) {
        http_respond_field_error(async->exchange, 404, "name", "no result has that name; check its spelling");
        return;
    }
    log_line(LOG_INFO, "erased a player from %" PRId64 " results", change->match_count);
    take_off_screens(async->served->venue, change->name);
    async->served->name_changes++;
    cJSON *document = cJSON_CreateObject();
    cJSON_AddNumberToObject(document, "matches", (double)change->match_count);
    http_respond_json(async->exchange, 200, document);
}

void route_erase_player(void *context, http_exchange *exchange) {
    start_with_name(context, exchange,
                    (name_request){.async = {.work = erase, .conclude = conclude_erasing}});
}
