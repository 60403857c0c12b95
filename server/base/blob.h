/* Bytes that never change, shared by everyone who is sending or saving them.
 * Any thread may read one; only the loop's thread takes and drops references. */
#pragma once

#include "common/base/buffer.h"
#include "proto/content_id.h"

typedef struct {
    buffer bytes;
    content_id id;
    int references;
} blob;

/* Takes the bytes, leaving the buffer empty. It hashes them, so make large ones on a worker. */
blob *blob_create(buffer *bytes);

/* These accept NULL. */
blob *blob_retain(blob *blob);
void blob_release(blob *blob);
content_id blob_id(const blob *blob);
