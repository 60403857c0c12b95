/* Whatever is too large for one packet: a scene going up, and blobs coming down. */
#pragma once

#include "client/core/connection.h"

typedef struct {
    buffer bytes; /* empty when there is no upload */
    content_id id;
    int offers_unanswered;
    uint32_t sent, received, allowed;
} outgoing_scene;

/* Takes the bytes. It must then be offered, and offered again on each new connection. */
void outgoing_scene_start(outgoing_scene *scene, buffer *bytes);
message outgoing_scene_offer(outgoing_scene *scene);
void outgoing_scene_answered(outgoing_scene *scene, bool is_refused);

/* Sends as much more as the server now allows. */
void outgoing_scene_continue(outgoing_scene *scene, const progress_message *progress, connection *connection);

typedef struct {
    buffer bytes;
    uint32_t size;
} incoming_blob;

typedef enum { BLOB_PARTIAL, BLOB_COMPLETE, BLOB_MALFORMED } blob_progress;

blob_progress incoming_blob_add(incoming_blob *blob, const piece_message *piece);
