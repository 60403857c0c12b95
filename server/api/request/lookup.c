#include "server/api/request/lookup.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "server/venue/core/directory.h"

static void *found_or_404(http_exchange *exchange, void *thing, const char *text) {
    if (!thing) {
        http_respond_error(exchange, 404, text);
    }
    return thing;
}

uint32_t id_in_path(const http_exchange *exchange, const char *name) {
    char *end = NULL;
    unsigned long long id = strtoull(http_parameter(exchange, name), &end, 10);
    return *end == '\0' && id <= UINT32_MAX ? (uint32_t)id : 0;
}

room *room_named(const venue *venue, http_exchange *exchange) {
    return found_or_404(exchange, directory_find(venue, http_parameter(exchange, "room")),
                        "there is no such room; it may have been renamed or closed");
}

bay *bay_named(const venue *venue, http_exchange *exchange) {
    return found_or_404(exchange, directory_find_bay(venue, http_parameter(exchange, "scene")),
                        "there is no scene of that name");
}

station *station_named(const venue *venue, http_exchange *exchange) {
    return found_or_404(exchange, desk_station(&venue->desk, id_in_path(exchange, "station")),
                        "there is no such station; it may have been removed");
}

booking *booking_named(venue *venue, http_exchange *exchange) {
    return found_or_404(exchange, desk_booking(&venue->desk, id_in_path(exchange, "booking")),
                        "there is no such booking; it may have ended");
}

const stored_guest *guest_named(const venue *venue, http_exchange *exchange) {
    return found_or_404(exchange, (void *)guest_book_find(&venue->desk.guests, id_in_path(exchange, "guest")),
                        "there is no such guest; they may have been erased");
}

bool query_guest(const venue *venue, http_exchange *exchange, uint32_t *guest) {
    int64_t id = 0;
    if (!query_integer(exchange, "guest", UINT32_MAX, &id)) {
        return false;
    }
    const stored_guest *found = guest_book_find(&venue->desk.guests, (uint32_t)id);
    *guest = found ? found->id : (uint32_t)id;
    return true;
}

const stored_guest *form_guest(form *form, const char *field, const venue *venue) {
    uint32_t id = (uint32_t)form_integer(form, field, 1, UINT32_MAX);
    const stored_guest *guest = guest_book_find(&venue->desk.guests, id);
    if (!guest) {
        form_fail(form, field, "there is no guest %u; they may have been erased", id);
    }
    return guest;
}

void form_guest_name(form *form, const char *field, const venue *venue, char name[NAME_SIZE]) {
    if (guest_book_find_code(&venue->desk.guests, form_raw_text(form, field))) {
        form_fail(form, field, "that is a guest's code, not a nickname; tap the guest whom it finds");
    }
    form_player_name(form, field, name);
}

void form_nickname(form *form, const char *field, const venue *venue, char name[NAME_SIZE]) {
    form_guest_name(form, field, venue, name);
    if (name[0] == '\0') {
        form_fail(form, field, "a guest needs a nickname");
    }
}

station *form_station(form *form, const char *field, const venue *venue) {
    uint32_t id = (uint32_t)form_integer(form, field, 1, UINT32_MAX);
    station *station = desk_station(&venue->desk, id);
    if (!station) {
        form_fail(form, field, "there is no station %u", id);
    }
    return station;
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

static void read_coordinates(form *form, const char *field, float *values, uint32_t count) {
    if (form_count(form, field, count) != count) {
        form_fail(form, field, "a point is %s", count == 2 ? "[x, z]" : "[x, y, z]");
    }
    for (uint32_t i = 0; i < count; i++) {
        values[i] =
            (float)form_number(form, form_path("%s[%u]", field, i).text, -SCENE_MAX_REACH, SCENE_MAX_REACH);
    }
}

vec3 form_point(form *form, const char *field) {
    float values[3];
    read_coordinates(form, field, values, COUNT_OF(values));
    return (vec3){values[0], values[1], values[2]};
}

vec2 form_spot(form *form, const char *field) {
    float values[2];
    read_coordinates(form, field, values, COUNT_OF(values));
    return (vec2){values[0], values[1]};
}
