/* /api/guests. */

#include "common/json/json_write.h"
#include "server/api/json/venue_json.h"
#include "server/api/request/lookup.h"
#include "server/api/request/respond.h"
#include "server/api/routes/routes.h"
#include "server/venue/admin/guest_admin.h"

enum { USUAL_FOUND = 20, MAX_FOUND = 100, REQUEST_SIZE = 65 };

void route_guests(void *context, http_exchange *exchange) {
    venue *venue = venue_of(context);
    const char *typed = http_query(exchange, "search");
    char part[NAME_SIZE];
    reason why;
    int64_t limit = USUAL_FOUND;
    if (!name_normalise(typed ? typed : "", part, &why)) {
        http_respond_field_error(exchange, 400, "search", why.text);
        return;
    }
    if (!query_integer(exchange, "limit", MAX_FOUND, &limit)) {
        return;
    }
    const stored_guest *found[MAX_FOUND];
    size_t total = guest_book_search(&venue->desk.guests, part, found, (size_t)limit);
    cJSON *document = cJSON_CreateObject();
    cJSON *list = cJSON_AddArrayToObject(document, "guests");
    for (size_t i = 0; i < total && i < (size_t)limit; i++) {
        cJSON_AddItemToArray(list, guest_json(venue, found[i]));
    }
    json_add_number(document, "total", (double)total);
    http_respond_json(exchange, 200, document);
}

void route_guest(void *context, http_exchange *exchange) {
    const stored_guest *guest = guest_named(venue_of(context), exchange);
    if (guest) {
        http_respond_json(exchange, 200, guest_json(venue_of(context), guest));
    }
}

void route_add_guest(void *context, http_exchange *exchange) {
    venue *venue = venue_of(context);
    char name[NAME_SIZE], request[REQUEST_SIZE] = "";
    form form = form_open(exchange, FIELDS("name", "request"));
    form_nickname(&form, "name", venue, name);
    if (form_has(&form, "request")) {
        form_text(&form, "request", request, sizeof request);
    }
    if (!form_close(&form)) {
        return;
    }
    conflict conflict = {0};
    const stored_guest *guest = guest_admin_add(venue, name, request, &conflict.why);
    if (guest) {
        respond_saved(exchange, venue, 201, guest_json(venue, guest));
    } else {
        respond_conflict(exchange, &conflict);
    }
}

static paint read_color(form *form) {
    const char *names[PAINT_COUNT] = {0};
    for (paint each = PAINT_RED; each < PAINT_COUNT; each++) {
        names[each - PAINT_RED] = paint_name(each);
    }
    return (paint)(PAINT_RED + form_choice(form, "color", names));
}

/* A null takes a choice back. */
static void read_preferences(form *form, guest_preferences *preferences) {
    if (form_find(form, "color")) {
        preferences->paint = form_has(form, "color") ? read_color(form) : PAINT_NONE;
    }
    if (form_find(form, "assist")) {
        preferences->assist = !form_has(form, "assist")   ? ASSIST_UNCHOSEN
                              : form_bool(form, "assist") ? ASSIST_ON
                                                          : ASSIST_OFF;
    }
    if (form_has(form, "handicap")) {
        preferences->handicap = (uint32_t)form_integer(form, "handicap", 0, MAX_HANDICAP);
    }
}

void route_change_guest(void *context, http_exchange *exchange) {
    venue *venue = venue_of(context);
    const stored_guest *guest = guest_named(venue, exchange);
    if (!guest) {
        return;
    }
    stored_guest changed = *guest;
    form form = form_open(exchange, FIELDS("name", "color", "assist", "handicap", "hidden"));
    if (form_has(&form, "name")) {
        form_nickname(&form, "name", venue, changed.name);
    }
    read_preferences(&form, &changed.preferences);
    changed.is_hidden = form_has(&form, "hidden") ? form_bool(&form, "hidden") : guest->is_hidden;
    if (form_close(&form)) {
        guest_admin_change(venue, &changed);
        respond_saved(exchange, venue, 200, guest_json(venue, guest));
    }
}

void route_merge_guest(void *context, http_exchange *exchange) {
    venue *venue = venue_of(context);
    const stored_guest *guest = guest_named(venue, exchange);
    if (!guest) {
        return;
    }
    form form = form_open(exchange, FIELDS("into"));
    const stored_guest *into = form_guest(&form, "into", venue);
    if (!form_close(&form)) {
        return;
    }
    conflict conflict = {.field = "into"};
    if (guest_admin_merge(venue, guest, into, &conflict.why)) {
        respond_saved(exchange, venue, 200, guest_json(venue, into));
    } else {
        respond_conflict(exchange, &conflict);
    }
}
