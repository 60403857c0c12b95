#include "client/core/transfers.h"

#include "proto/stored/replay.h"
#include "proto/stored/scene_codec.h"

void outgoing_scene_start(outgoing_scene *scene, buffer *bytes) {
    buffer_free(&scene->bytes);
    scene->bytes = *bytes;
    scene->id = content_id_of(bytes->data, bytes->size);
    scene->received = 0;
    *bytes = (buffer){0};
}

message outgoing_scene_offer(outgoing_scene *scene) {
    scene->offers_unanswered++;
    scene->sent = scene->received = scene->allowed = 0;
    return (message){.kind = MESSAGE_OFFER,
                     .offer = {.scene = scene->id, .size = (uint32_t)scene->bytes.size}};
}

void outgoing_scene_answered(outgoing_scene *scene, bool is_refused) {
    if (--scene->offers_unanswered == 0 && is_refused) {
        buffer_free(&scene->bytes);
    }
}

void outgoing_scene_continue(outgoing_scene *scene, const progress_message *progress,
                             connection *connection) {
    if (scene->offers_unanswered > 0 || !content_id_equal(progress->scene, scene->id)) {
        return; /* about an upload that this one replaced */
    }
    scene->received = progress->received;
    scene->allowed = progress->allowed;
    if (scene->received >= scene->bytes.size) {
        buffer_free(&scene->bytes);
    }
    while (scene->sent < scene->bytes.size) {
        message piece = {.kind = MESSAGE_PIECE, .piece = piece_of(BLOB_SCENE, &scene->bytes, scene->sent)};
        if (scene->sent + piece.piece.bytes.size > scene->allowed) {
            return;
        }
        connection_send(connection, &piece);
        scene->sent += (uint32_t)piece.piece.bytes.size;
    }
}

blob_progress incoming_blob_add(incoming_blob *blob, const piece_message *piece) {
    if (piece->offset == 0) {
        blob->bytes.size = 0;
        blob->size = piece->size;
    }
    bool is_replay = piece->kind == BLOB_REPLAY || piece->kind == BLOB_GHOST;
    uint32_t max_size = is_replay ? (uint32_t)REPLAY_MAX_SIZE : (uint32_t)SCENE_MAX_ENCODED_SIZE;
    if (piece->size > max_size || piece->size != blob->size || piece->offset != blob->bytes.size) {
        return BLOB_MALFORMED;
    }
    buffer_append(&blob->bytes, piece->bytes.data, piece->bytes.size);
    return blob->bytes.size == blob->size ? BLOB_COMPLETE : BLOB_PARTIAL;
}
