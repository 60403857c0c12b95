#include "server/base/blob.h"

#include "common/base/memory.h"

blob *blob_create(buffer *bytes) {
    blob *blob = memory_new(1, sizeof *blob);
    blob->bytes = *bytes;
    blob->id = content_id_of(bytes->data, bytes->size);
    blob->references = 1;
    *bytes = (buffer){0};
    return blob;
}

blob *blob_retain(blob *blob) {
    if (blob) {
        blob->references++;
    }
    return blob;
}

void blob_release(blob *blob) {
    if (blob && --blob->references == 0) {
        buffer_free(&blob->bytes);
        free(blob);
    }
}

content_id blob_id(const blob *blob) {
    return blob ? blob->id : (content_id){0};
}
