#include "server/http/lookup.h"

#include <stdlib.h>

#include "server/rooms/directory.h"

static void *found_or_404(http_exchange *exchange, void *thing, const char *text) {
    if (!thing) {
        http_respond_error(exchange, 404, text);
    }
    return thing;
}

/* 0, which nothing has, if it is no number. */
static uint32_t id_in_path(const http_exchange *exchange, const char *name) {
    char *end = NULL;
    unsigned long long id = strtoull(http_parameter(exchange, name), &end, 10);
    return *end == '\0' && id <= UINT32_MAX ? (uint32_t)id : 0;
}

room *room_named(const venue *venue, http_exchange *exchange) {
    return found_or_404(exchange, directory_find(venue, http_parameter(exchange, "room")),
                        "there is no such room; it may have been renamed or closed");
}

station *station_named(const venue *venue, http_exchange *exchange) {
    return found_or_404(exchange, desk_station(&venue->desk, id_in_path(exchange, "station")),
                        "there is no such station; it may have been removed");
}

booking *booking_named(venue *venue, http_exchange *exchange) {
    return found_or_404(exchange, desk_booking(&venue->desk, id_in_path(exchange, "booking")),
                        "there is no such booking; it may have ended");
}

room *form_room(form *form, const char *field, const venue *venue) {
    if (!form_has(form, field)) {
        return NULL;
    }
    char name[NAME_SIZE];
    form_text(form, field, name, sizeof name);
    room *room = directory_find(venue, name);
    if (!room) {
        form_fail(form, field, "there is no room called %s", name);
    }
    return room;
}

bool blame(conflict *conflict, const char *field, bool is_done) {
    if (!is_done) {
        conflict->field = form_path("%s", field);
    }
    return is_done;
}

void respond_conflict(http_exchange *exchange, const conflict *conflict) {
    http_respond_field_error(exchange, 409, conflict->field.text, conflict->why.text);
}
