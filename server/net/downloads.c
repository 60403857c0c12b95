#include "server/net/downloads.h"

enum { WINDOW_SIZE = 24 * 1024 }; /* half a megabyte a second on busy Wi-Fi */

void downloads_start(downloads *downloads, blob_kind kind, blob *blob) {
    blob_retain(blob);
    blob_release(downloads->blobs[kind]);
    downloads->blobs[kind] = blob;
    downloads->offsets[kind] = 0;
}

bool downloads_are_sending(const downloads *downloads, blob_kind kind) {
    return downloads->blobs[kind] != NULL;
}

static void send_piece(downloads *downloads, blob_kind kind, peer *peer) {
    const buffer *bytes = &downloads->blobs[kind]->bytes;
    message piece = {.kind = MESSAGE_PIECE, .piece = piece_of(kind, bytes, downloads->offsets[kind])};
    peer_send(peer, &piece);
    downloads->offsets[kind] += (uint32_t)piece.piece.bytes.size;
    if (downloads->offsets[kind] == bytes->size) {
        downloads_start(downloads, kind, NULL);
    }
}

void downloads_send(downloads *downloads, peer *peer, int *budget) {
    for (blob_kind kind = 0; kind < BLOB_KIND_COUNT; kind++) {
        while (downloads->blobs[kind] && *budget > 0 && peer->link && peer->link->backlog < WINDOW_SIZE) {
            send_piece(downloads, kind, peer);
            --*budget;
        }
    }
}

void downloads_free(downloads *downloads) {
    for (blob_kind kind = 0; kind < BLOB_KIND_COUNT; kind++) {
        downloads_start(downloads, kind, NULL);
    }
}
