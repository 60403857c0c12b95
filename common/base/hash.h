/* A quick hash for comparing game states. Its values travel in snapshots and replays, so it never changes.
 * It notices accidents, not forgery: content that a peer chooses is named with libsodium's hash instead. */
#pragma once

#include <stddef.h>
#include <stdint.h>

uint64_t hash_bytes(const void *data, size_t size);

/* Scatters every bit of `value` over the result: the finaliser of SplitMix64. */
static inline uint64_t hash_mix(uint64_t value) {
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9U;
    value = (value ^ value >> 27) * 0x94D049BB133111EBU;
    return value ^ value >> 31;
}
