/* Saved tracks. */

#include <stdlib.h>
#include <string.h>

#include "common/base/text.h"
#include "common/json/json_write.h"
#include "server/api/json/match_json.h"
#include "server/api/request/async_request.h"
#include "server/api/request/lookup.h"
#include "server/store/stored_formats.h"
#include "server/store/stored_tracks.h"
#include "server/venue/core/directory.h"

typedef struct {
    async_request async;
    stored_track track;
    char room[NAME_SIZE];
    store_lookup outcome;
} track_request;

static cJSON *describe(const stored_track *track) {
    cJSON *object = cJSON_CreateObject();
    json_add_number(object, "id", (double)track->id);
    cJSON_AddStringToObject(object, "name", track->name);
    cJSON_AddStringToObject(object, "scene", track->bay);
    cJSON_AddStringToObject(object, "game", track->game);
    json_add_content_id(object, "world", track->world_id);
    return object;
}

static bool list(async_request *async) {
    stored_track *tracks = NULL;
    size_t count = 0;
    bool is_read = store_list_tracks(async->store, &tracks, &count, &async->why);
    cJSON *document = cJSON_CreateObject();
    cJSON *objects = cJSON_AddArrayToObject(document, "tracks");
    for (size_t i = 0; i < count; i++) {
        cJSON_AddItemToArray(objects, describe(&tracks[i]));
    }
    json_write(document, &async->body);
    free(tracks);
    return is_read;
}

void route_tracks(void *context, http_exchange *exchange) {
    async_request_start(context, exchange, &(async_request){.job.lane = LANE_STORAGE, .work = list},
                        sizeof(async_request));
}

static void release(async_request *async) {
    stored_track_free(&((track_request *)async)->track);
}

static void start(void *context, http_exchange *exchange, track_request *wanted) {
    wanted->async.job.lane = LANE_STORAGE;
    wanted->async.release = release;
    async_request_start(context, exchange, &wanted->async, sizeof *wanted);
}

static bool add(async_request *async) {
    track_request *self = (track_request *)async;
    self->outcome = store_add_track(async->store, &self->track, &async->why);
    return self->outcome != STORE_FAILED;
}

static void answer_saved(async_request *async) {
    const track_request *self = (track_request *)async;
    if (self->outcome == STORE_FOUND) {
        http_respond_json(async->exchange, 201, describe(&self->track));
    } else {
        http_respond_field_error(async->exchange, 400, "name", async->why.text);
    }
}

static bool check_savable(const room *room, reason *why) {
    if (!room) {
        return refuse(why, "there is no room of that name");
    }
    const char *world = room->game->card->world_name;
    if (!room->bay) {
        return refuse(why, "%s is not in a scene", room->name);
    }
    return (room->build.world && !room_is_busy(room)) || refuse(why, "the %s is not built yet", world);
}

void route_save_track(void *context, http_exchange *exchange) {
    track_request wanted = {.async = {.work = add, .conclude = answer_saved}};
    stored_track *track = &wanted.track;
    form form = form_open(exchange, FIELDS("name", "room"));
    form_text(&form, "name", track->name, sizeof track->name);
    form_text(&form, "room", wanted.room, sizeof wanted.room);
    const room *room = directory_find(venue_of(context), wanted.room);
    reason why;
    if (!check_savable(room, &why)) {
        form_fail(&form, "room", "%s", why.text);
    }
    if (!form_close(&form) || !room) {
        return;
    }
    const world_build *build = &room->build;
    text_copy(track->bay, sizeof track->bay, room->bay->status.name);
    text_copy(track->game, sizeof track->game, room->game->name);
    buffer_append(&track->world, build->world_bytes->bytes.data, build->world_bytes->bytes.size);
    stored_layout_encode(build->world_layout, &track->layout);
    stored_settings_encode(room->settings, build->world_options, &track->settings);
    start(context, exchange, &wanted);
}

static bool load(async_request *async) {
    track_request *self = (track_request *)async;
    self->outcome = store_load_track(async->store, self->track.id, &self->track, &async->why);
    return self->outcome != STORE_FAILED;
}

static bool lay_in_room(stored_track *track, room *room, reason *why) {
    if (!room) {
        return refuse(why, "there is no room of that name");
    }
    if (!room->bay || strcmp(room->bay->status.name, track->bay) != 0 ||
        strcmp(room->game->name, track->game) != 0) {
        return refuse(why, "%s needs a room that plays %s in %s", track->name, track->game, track->bay);
    }
    layout layout;
    room_settings settings;
    game_options options;
    if (!stored_layout_decode(&track->layout, &layout) ||
        !stored_settings_decode(&track->settings, &settings, &options)) {
        return refuse(why, "%s is damaged", track->name);
    }
    if (!room_is_editable(room, why)) {
        return false;
    }
    blob *world = blob_create(&track->world);
    world_build_reuse(&room->build, world, &layout, &options);
    blob_release(world);
    return true;
}

static void use(async_request *async) {
    track_request *self = (track_request *)async;
    if (self->outcome != STORE_FOUND) {
        http_respond_error(async->exchange, 404, async->why.text);
    } else if (lay_in_room(&self->track, directory_find(async->served->venue, self->room), &async->why)) {
        http_respond_json(async->exchange, 200, describe(&self->track));
    } else {
        http_respond_field_error(async->exchange, 409, "room", async->why.text);
    }
}

void route_use_track(void *context, http_exchange *exchange) {
    track_request wanted = {.async = {.work = load, .conclude = use},
                            .track.id = id_in_path(exchange, "track")};
    form form = form_open(exchange, FIELDS("room"));
    form_text(&form, "room", wanted.room, sizeof wanted.room);
    if (form_close(&form)) {
        start(context, exchange, &wanted);
    }
}

static bool delete_track(async_request *async) {
    track_request *self = (track_request *)async;
    self->outcome = store_delete_track(async->store, self->track.id, &async->why);
    return self->outcome != STORE_FAILED;
}

static void answer_deleted(async_request *async) {
    if (((track_request *)async)->outcome == STORE_FOUND) {
        http_respond_done(async->exchange);
    } else {
        http_respond_error(async->exchange, 404, async->why.text);
    }
}

void route_delete_track(void *context, http_exchange *exchange) {
    start(context, exchange,
          &(track_request){.async = {.work = delete_track, .conclude = answer_deleted},
                           .track.id = id_in_path(exchange, "track")});
}
