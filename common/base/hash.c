#include "common/base/hash.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "states are hashed and sent as little-endian words");

/* Each step is a bijection of the running value, so a difference in one word always survives to the end. */
static uint64_t absorb(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 32;
}

uint64_t hash_bytes(const void *data, size_t size) {
    const uint8_t *bytes = data;
    uint64_t hash = hash_mix(size);
    uint64_t word = 0;
    for (; size >= sizeof word; size -= sizeof word, bytes += sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = absorb(hash, word);
    }
    for (; size > 0; size--) {
        hash = absorb(hash, *bytes++);
    }
    return hash_mix(hash);
}
