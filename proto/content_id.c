#include "proto/content_id.h"

#include <sodium.h>
#include <string.h>

content_id content_id_of(const void *data, size_t size) {
    content_id id;
    crypto_generichash(id.bytes, sizeof id.bytes, data, size, NULL, 0);
    return id;
}

bool content_id_equal(content_id a, content_id b) {
    return memcmp(a.bytes, b.bytes, sizeof a.bytes) == 0;
}

bool content_id_is_none(content_id id) {
    return content_id_equal(id, (content_id){0});
}
