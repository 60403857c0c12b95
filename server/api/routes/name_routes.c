/* Keeping a player's name off the screens, or erasing it. */

#include <inttypes.h>

#include "common/json/json_write.h"
#include "server/api/request/async_request.h"
#include "server/api/request/respond.h"
#include "server/api/routes/routes.h"
#include "server/base/log.h"
#include "server/http/form.h"
#include "server/store/stored_names.h"
#include "server/venue/admin/name_admin.h"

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
    async_request_start(context, exchange, &(async_request){.job.lane = LANE_READING, .work = list_hidden},
                        sizeof(async_request));
}

/* False means that it has answered. */
static bool read_name(http_exchange *exchange, char name[NAME_SIZE]) {
    form form = form_open(exchange, FIELDS("name"));
    form_text(&form, "name", name, NAME_SIZE);
    return form_close(&form);
}

static void set_hidden(venue *venue, http_exchange *exchange, bool is_hidden) {
    char name[NAME_SIZE];
    if (read_name(exchange, name)) {
        name_admin_hide(venue, name, is_hidden);
        respond_saved(exchange, venue, 200, NULL);
    }
}

void route_hide_name(void *context, http_exchange *exchange) {
    set_hidden(venue_of(context), exchange, true);
}

void route_show_name(void *context, http_exchange *exchange) {
    set_hidden(venue_of(context), exchange, false);
}

typedef struct {
    http_exchange *exchange;
    change *change;
} erasing;

static void answer_erased(void *context, bool is_saved) {
    erasing *self = context;
    if (!is_saved) {
        http_respond_json(self->exchange, 202, cJSON_CreateObject());
    } else if (self->change->answer == 0) {
        http_respond_field_error(self->exchange, 404, "name", "no result has that name; check its spelling");
    } else {
        log_line(LOG_INFO, "erased a player from %" PRId64 " results", self->change->answer);
        cJSON *document = cJSON_CreateObject();
        cJSON_AddNumberToObject(document, "matches", (double)self->change->answer);
        http_respond_json(self->exchange, 200, document);
    }
    change_release(self->change);
    free(self);
}

void route_erase_player(void *context, http_exchange *exchange) {
    venue *venue = venue_of(context);
    char name[NAME_SIZE];
    if (read_name(exchange, name)) {
        const erasing wanted = {exchange, name_admin_erase(venue, name)};
        saver_await(&venue->services.saver, answer_erased, memory_copy(&wanted, 1, sizeof wanted));
    }
}
