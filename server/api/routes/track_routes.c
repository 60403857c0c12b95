/* Saved tracks. */

#include "common/json/json_write.h"
#include "server/api/json/match_json.h"
#include "server/api/request/lookup.h"
#include "server/api/request/respond.h"
#include "server/api/routes/routes.h"
#include "server/venue/admin/track_admin.h"
#include "server/venue/core/directory.h"

static const char NO_SUCH_ROOM[] = "there is no room of that name";

static cJSON *describe(const stored_track *track) {
    cJSON *object = cJSON_CreateObject();
    json_add_number(object, "id", (double)track->id);
    cJSON_AddStringToObject(object, "name", track->name);
    cJSON_AddStringToObject(object, "scene", track->bay);
    cJSON_AddStringToObject(object, "game", track->game);
    json_add_content_id(object, "world", blob_id(track->world));
    return object;
}

/* NULL means that it has answered 404. */
static const stored_track *track_named(const venue *venue, http_exchange *exchange) {
    uint32_t id = id_in_path(exchange, "track");
    const stored_track *track = saved_tracks_find(&venue->tracks, id);
    if (!track) {
        reason why;
        reason_set(&why, "there is no saved track %u", id);
        http_respond_error(exchange, 404, why.text);
    }
    return track;
}

static room *read_room(form *form, const venue *venue) {
    char name[NAME_SIZE];
    form_text(form, "room", name, sizeof name);
    return directory_find(venue, name);
}

void route_tracks(void *context, http_exchange *exchange) {
    const stored_tracks *saved = &venue_of(context)->tracks;
    cJSON *document = cJSON_CreateObject();
    cJSON *tracks = cJSON_AddArrayToObject(document, "tracks");
    for (size_t i = 0; i < saved->count; i++) {
        cJSON_AddItemToArray(tracks, describe(&saved->tracks[i]));
    }
    http_respond_json(exchange, 200, document);
}

void route_save_track(void *context, http_exchange *exchange) {
    venue *venue = venue_of(context);
    char name[NAME_SIZE];
    form form = form_open(exchange, FIELDS("name", "room"));
    form_text(&form, "name", name, sizeof name);
    const room *room = read_room(&form, venue);
    if (!room) {
        form_fail(&form, "room", "%s", NO_SUCH_ROOM);
    }
    if (!form_close(&form)) {
        return;
    }
    conflict conflict = {0};
    const stored_track *track = track_admin_save(venue, room, name, &conflict);
    if (track) {
        respond_saved(exchange, venue, 201, describe(track));
    } else {
        http_respond_field_error(exchange, 400, conflict.field, conflict.why.text);
    }
}

void route_use_track(void *context, http_exchange *exchange) {
    venue *venue = venue_of(context);
    form form = form_open(exchange, FIELDS("room"));
    room *room = read_room(&form, venue);
    const stored_track *track = form_close(&form) ? track_named(venue, exchange) : NULL;
    reason why;
    if (track && room && track_admin_use(track, room, &why)) {
        respond_saved(exchange, venue, 200, describe(track));
    } else if (track) {
        http_respond_field_error(exchange, 409, "room", room ? why.text : NO_SUCH_ROOM);
    }
}

void route_delete_track(void *context, http_exchange *exchange) {
    venue *venue = venue_of(context);
    const stored_track *track = track_named(venue, exchange);
    if (track) {
        track_admin_delete(venue, track);
        respond_saved(exchange, venue, 200, NULL);
    }
}
