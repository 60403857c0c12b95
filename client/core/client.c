/* The client's life, and what it asks. What it is told is in client_receive.c. */

#include "client/core/client.h"

#include <string.h>

#include "client/core/client_receive.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/base/version.h"
#include "common/games/registry/games.h"
#include "proto/stored/scene_codec.h"

#define SHAPE_SECONDS 0.05 /* between requests, which keeps them well within a client's credit */

client *client_create(const client_def *def) {
    client *client = memory_new(1, sizeof *client);
    client->hooks = def->hooks;
    client->wants_ghosts = def->wants_ghosts;
    client->room.own_seat = NO_SEAT;
    connection_start(&client->connection, def->dialer, def->name, def->join_key, def->station_key);
    if (def->token) {
        client->connection.identity.token = *def->token;
    }
    connection_set_server(&client->connection, def->known_server, def->pairing_token);
    return client;
}

void client_free(client *client) {
    connection_free(&client->connection);
    play_free(client->play);
    playback_close(&client->ghost);
    playback_close(&client->replay);
    if (client->world) {
        client->game->free_world(client->world);
    }
    scene_free(&client->scene);
    scene_free(&client->replay_scene);
    buffer_free(&client->upload.bytes);
    for (int kind = 0; kind < BLOB_KIND_COUNT; kind++) {
        buffer_free(&client->downloads[kind].bytes);
    }
    shaped_text_free(client->shaped);
    free(client->rooms);
    free(client->tracks);
    brand_free(&client->brand);
    free(client);
}

void client_update(client *client, double now) {
    connection_begin_update(&client->connection, now);
    for (message message; connection_next_message(&client->connection, &message);) {
        if (!client_receive(client, &message)) {
            connection_drop(&client->connection, CLOSE_MALFORMED);
        }
    }
    if (client->connection.link) {
        client->connection.link->is_prompt = client->room.own_seat != NO_SEAT;
    }
    if (client->play) {
        play_update(client->play, client->controls, &client->connection);
    }
    if (client->play && client->ghost.replay) {
        playback_seek(&client->ghost, client->play->shown_tick);
    }
    connection_end_update(&client->connection);
}

static bool is_answered(const client *client) {
    return client->connection.stage == CONNECTION_OPEN && client->unanswered == 0;
}

bool client_is_settled(const client *client) {
    return is_answered(client) && client->upload.bytes.size == 0;
}

bool client_is_uploading(const client *client) {
    return is_answered(client) && client->upload.bytes.size > 0;
}

bool client_is_trusted(const client *client) {
    return client->has_desk ? client->desk.is_paired : client->connection.credential & CREDENTIAL_JOIN_KEY;
}

bool client_has_leave(const client *client) {
    return client->has_desk ? client->desk.has_leave : client->connection.credential & CREDENTIAL_JOIN_KEY;
}

bool client_has_stale_link(const client *client) {
    return client->has_desk && client->connection.identity.has_link;
}

bool client_has_room_world(const client *client) {
    return client->world && content_id_equal(client->world_id, client->room.world);
}

bool client_is_locked_out(const client *client) {
    return client->is_in_room && room_lock_binds(client->room.lock, client_has_leave(client));
}

const track_summary *client_room_track(const client *client) {
    for (uint32_t i = 0; client->is_in_room && i < client->track_count; i++) {
        if (content_id_equal(client->tracks[i].world, client->room.world)) {
            return &client->tracks[i];
        }
    }
    return NULL;
}

content_id client_scene_id(const client *client) {
    const game *game = game_find(client->room.game);
    bool stays_in_bay = client->has_bay && game && game->card->is_virtual;
    return client->is_in_room && !stays_in_bay ? client->room.scene : client->bay.scene;
}

bool client_replay_is_here(const client *client) {
    return client->replay_scene.floor_count > 0 &&
           content_id_equal(client->replay_outline_id, client->outline_id);
}

bool client_take_refusal(client *client, answer_message *refusal) {
    bool has_refusal = client->has_refusal;
    *refusal = client->refusal;
    client->has_refusal = false;
    return has_refusal;
}

bool client_request(client *client, const message *request) {
    bool is_sent = connection_send(&client->connection, request);
    client->unanswered += is_sent;
    client->enters_unanswered += is_sent && request->kind == MESSAGE_ENTER;
    client->ready.unanswered += is_sent && request->kind == MESSAGE_READY;
    return is_sent;
}

void client_report_station(client *client, const station_report *report) {
    const station_report *last = &client->station;
    if (client->is_station && strcmp(last->bay, report->bay) == 0 && last->is_worn == report->is_worn &&
        last->is_blind == report->is_blind && last->battery == report->battery &&
        content_id_equal(last->aligned_to, report->aligned_to)) {
        return;
    }
    if (!client->is_station || strcmp(last->bay, report->bay) != 0) {
        buffer_free(&client->upload.bytes); /* it was meant for somewhere else */
    }
    client->is_station = true;
    client->station = *report;
    text_copy(client->station.app_version, APP_VERSION_SIZE, CHICANE_VERSION);
    client_request(client, &(message){.kind = MESSAGE_STATION, .station = client->station});
}

/* A headset's upload is to its bay, and goes on wherever it travels. */
static void end_room_upload(client *client) {
    if (!client->is_station || client->station.is_screen) {
        buffer_free(&client->upload.bytes);
    }
}

void client_enter(client *client, const char *room, const char *game, bool wants_seat) {
    end_room_upload(client);
    client->wanted_room.wants_seat = wants_seat;
    text_copy(client->wanted_room.room, NAME_SIZE, room);
    text_copy(client->wanted_room.game, GAME_NAME_SIZE, game ? game : "");
    client_request(client, &(message){.kind = MESSAGE_ENTER, .enter = client->wanted_room});
}

void client_leave(client *client) {
    end_room_upload(client);
    client->wanted_room = (enter_message){0};
    client_request(client, &(message){.kind = MESSAGE_LEAVE});
}

content_id client_upload(client *client, const scene *scene) {
    buffer bytes = {0};
    scene_encode(scene, SCENE_WHOLE, &bytes);
    outgoing_scene_start(&client->upload, &bytes);
    message offer = outgoing_scene_offer(&client->upload);
    client_request(client, &offer);
    return client->upload.id;
}

float client_upload_progress(const client *client) {
    size_t size = client->upload.bytes.size;
    return size == 0 ? 1.0f : (float)client->upload.received / (float)size;
}

bool client_list_rooms(client *client) {
    free(client->rooms);
    client->rooms = NULL;
    client->room_count = 0;
    return client_request(client, &(message){.kind = MESSAGE_LIST_ROOMS});
}

void client_keep_choices(client *client, guest_choices choices) {
    if (client->has_desk && client->desk.is_paired) {
        client_request(client, &(message){.kind = MESSAGE_KEEP_CHOICES, .choices = choices});
    }
}

void client_set_assist(client *client, bool has_assist) {
    if (has_assist != client->has_assist) {
        client->has_assist = has_assist;
        client_request(client, &(message){.kind = MESSAGE_SET_ASSIST, .has_assist = has_assist});
    }
}

void client_set_paint(client *client, paint paint) {
    if (paint != client->paint) {
        client->paint = paint;
        client_request(client, &(message){.kind = MESSAGE_SET_PAINT, .paint = paint});
    }
}

bool client_set_ready(client *client, bool is_ready) {
    ready_request *ready = &client->ready;
    ready->is_waiting = true;
    ready->is_ready = is_ready;
    ready->match = client->match.number;
    text_copy(ready->room, NAME_SIZE, client->room.name);
    return client_request(client, &(message){.kind = MESSAGE_READY, .is_ready = is_ready});
}

bool client_configure(client *client, room_settings settings) {
    return client_request(client, &(message){.kind = MESSAGE_CONFIGURE, .settings = settings});
}

bool client_set_option(client *client, int index, int32_t value) {
    return client_request(client, &(message){.kind = MESSAGE_SET_OPTION, .option = {(uint32_t)index, value}});
}

bool client_act(client *client, int action) {
    return client_request(client, &(message){.kind = MESSAGE_ACT, .action = (uint32_t)action});
}

bool client_use_track(client *client, uint64_t id) {
    return client_request(client, &(message){.kind = MESSAGE_USE_TRACK, .track_id = id});
}

bool client_call_for_help(client *client, bool is_calling) {
    return client_request(client, &(message){.kind = MESSAGE_CALL, .is_calling = is_calling});
}

bool client_build(client *client, const layout *layout) {
    return client_request(client, &(message){.kind = MESSAGE_BUILD, .build = *layout});
}

bool client_edit(client *client, edit_message edit) {
    return client_request(client, &(message){.kind = MESSAGE_EDIT, .edit = edit});
}

bool client_set_marks(client *client, const bay_frame *frame) {
    return client_request(client, &(message){.kind = MESSAGE_SET_FRAME, .frame = *frame});
}

bool client_report_place(client *client, vec2 place) {
    return connection_send(&client->connection,
                           &(message){.kind = MESSAGE_WHEREABOUTS, .whereabouts = {1, {place}}});
}

bool client_report_diagnosis(client *client, const diagnosis *diagnosis) {
    return connection_send(&client->connection,
                           &(message){.kind = MESSAGE_DIAGNOSIS, .diagnosis = *diagnosis});
}

bool client_fetch_scene(client *client) {
    return client_request(client, &(message){.kind = MESSAGE_FETCH, .fetch = {.kind = BLOB_SCENE}});
}

bool client_fetch_replay(client *client, uint64_t id) {
    scene_free(&client->replay_scene);
    return client_request(client,
                          &(message){.kind = MESSAGE_FETCH, .fetch = {.kind = BLOB_REPLAY, .replay_id = id}});
}

void client_ask_for_shape(client *client, const char *text) {
    connection *connection = &client->connection;
    if (client->shape_asked_on == connection->open_count ||
        connection->now < client->shape_asked_at + SHAPE_SECONDS) {
        return;
    }
    message request = {.kind = MESSAGE_SHAPE};
    text_copy(request.text_to_shape, SHAPED_TEXT_SIZE, text);
    if (connection_send(connection, &request)) {
        client->shape_asked_on = connection->open_count;
        client->shape_asked_at = connection->now;
    }
}

shaped_text *client_take_shape(client *client) {
    shaped_text *shaped = client->shaped;
    client->shaped = NULL;
    return shaped;
}
