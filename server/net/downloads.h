/* Worlds, scenes and replays being sent to one client, one of each kind. Pieces go out only as fast as the
 * link takes them, the most urgent kind first, so a mesh never holds up a track and a slow peer costs no
 * memory. */
#pragma once

#include "server/base/blob.h"
#include "server/net/peer.h"

typedef struct {
    blob *blobs[BLOB_KIND_COUNT];
    uint32_t offsets[BLOB_KIND_COUNT];
} downloads;

/* Replaces an unfinished one of that kind. NULL only cancels. */
void downloads_start(downloads *downloads, blob_kind kind, blob *blob);

bool downloads_are_sending(const downloads *downloads, blob_kind kind);

/* Sends at most `*budget` pieces, and takes them off it. */
void downloads_send(downloads *downloads, peer *peer, int *budget);

void downloads_free(downloads *downloads);
