/* Saved tracks. */

#include <sodium.h>
#include <string.h>

#include "server/api/json/venue_json.h"
#include "server/api/request/async_request.h"
#include "server/api/request/lookup.h"
#include "server/api/request/respond.h"
#include "server/api/routes/routes.h"
#include "server/venue/admin/track_admin.h"
#include "server/venue/core/directory.h"

static const char NO_SUCH_ROOM[] = "there is no room of that name";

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
    http_respond_json(exchange, 200, add_tracks(cJSON_CreateObject(), venue_of(context)));
}

static bool is_world_of(const room *room, const char *id) {
    content_id own = blob_id(room->build.world_bytes);
    char text[2 * sizeof own.bytes + 1];
    return strcmp(id, sodium_bin2hex(text, sizeof text, own.bytes, sizeof own.bytes)) == 0;
}

void route_save_track(void *context, http_exchange *exchange) {
    venue *venue = venue_of(context);
    char name[NAME_SIZE];
    form form = form_open(exchange, FIELDS("name", "room", "world"));
    form_text(&form, "name", name, sizeof name);
    room *room = read_room(&form, venue);
    if (!room) {
        form_fail(&form, "room", "%s", NO_SUCH_ROOM);
    }
    if (room && form_has(&form, "world") && !is_world_of(room, form_raw_text(&form, "world"))) {
        form_fail(&form, "world", "somebody has changed the %s meanwhile; look at it again",
                  room->game->card->world_name);
    }
    if (!form_close(&form)) {
        return;
    }
    conflict conflict = {0};
    const stored_track *track = track_admin_save(venue, room, name, &conflict);
    if (track) {
        respond_saved(exchange, venue, 201, track_json(track));
    } else {
        http_respond_field_error(exchange, 400, conflict.field, conflict.why.text);
    }
}

void route_rename_track(void *context, http_exchange *exchange) {
    venue *venue = venue_of(context);
    char name[NAME_SIZE];
    form form = form_open(exchange, FIELDS("name"));
    form_text(&form, "name", name, sizeof name);
    const stored_track *track = form_close(&form) ? track_named(venue, exchange) : NULL;
    reason why;
    const stored_track *renamed = track ? track_admin_rename(venue, track, name, &why) : NULL;
    if (renamed) {
        respond_saved(exchange, venue, 200, track_json(renamed));
    } else if (track) {
        http_respond_field_error(exchange, 400, "name", why.text);
    }
}

typedef struct {
    async_request async;
    track_trial trial;
} trial_request;

static bool run_trial(async_request *async) {
    track_admin_run_trial(&((trial_request *)async)->trial);
    return true;
}

static void end_trial(async_request *async) {
    track_admin_end_trial(&((trial_request *)async)->trial);
}

static void start_trial(api_context *served, http_exchange *exchange, track_trial trial,
                        void (*conclude)(async_request *async)) {
    const trial_request wanted = {
        {.job.lane = trial.scene.lane, .work = run_trial, .conclude = conclude, .release = end_trial}, trial};
    async_request_start(served, exchange, &wanted.async, sizeof wanted);
}

static void list_fits(async_request *async) {
    const track_trial *trial = &((trial_request *)async)->trial;
    cJSON *document = cJSON_CreateObject();
    cJSON *tracks = cJSON_AddArrayToObject(document, "tracks");
    for (size_t i = 0; i < trial->count; i++) {
        const stored_track *track = saved_tracks_find(&async->served->venue->tracks, trial->tracks[i].id);
        if (track) {
            cJSON *object = track_json(track);
            cJSON_AddBoolToObject(object, "fits", trial->tracks[i].fits);
            cJSON_AddItemToArray(tracks, object);
        }
    }
    http_respond_json(async->exchange, 200, document);
}

void route_scene_tracks(void *context, http_exchange *exchange) {
    const bay *bay = bay_named(venue_of(context), exchange);
    if (bay) {
        start_trial(context, exchange, track_admin_begin_trial(venue_of(context), bay, NULL), list_fits);
    }
}

/* NULL means that it has answered. */
static const stored_track *read_use(const venue *venue, http_exchange *exchange, room **room) {
    form form = form_open(exchange, FIELDS("room"));
    *room = read_room(&form, venue);
    const stored_track *track = form_close(&form) ? track_named(venue, exchange) : NULL;
    reason why;
    if (track && !(*room && track_admin_check_use(track, *room, &why))) {
        http_respond_field_error(exchange, 409, "room", *room ? why.text : NO_SUCH_ROOM);
        return NULL;
    }
    return track;
}

/* The request is read again, since the track or the room may have gone meanwhile. */
static void use_if_it_fits(async_request *async) {
    venue *venue = async->served->venue;
    room *room = NULL;
    const stored_track *track = read_use(venue, async->exchange, &room);
    if (track && track_admin_use(track, &((trial_request *)async)->trial, room, &async->why)) {
        respond_saved(async->exchange, venue, 200, track_json(track));
    } else if (track) {
        http_respond_error(async->exchange, 409, async->why.text);
    }
}

void route_use_track(void *context, http_exchange *exchange) {
    venue *venue = venue_of(context);
    room *room = NULL;
    const stored_track *track = read_use(venue, exchange, &room);
    if (track) {
        start_trial(context, exchange, track_admin_begin_trial(venue, room->bay, track), use_if_it_fits);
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
