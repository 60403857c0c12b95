/* Seeded random numbers (SplitMix64). Two 32-bit words, so that a generator can live in a game's state. */
#pragma once

#include <stdint.h>

#include "common/base/hash.h"

typedef struct {
    uint32_t low, high;
} rng;

static inline rng rng_seeded(uint64_t seed) {
    uint64_t mixed = hash_mix(seed);
    return (rng){(uint32_t)mixed, (uint32_t)(mixed >> 32)};
}

static inline uint32_t rng_next(rng *rng) {
    uint64_t counter = ((uint64_t)rng->high << 32 | rng->low) + 0x9E3779B97F4A7C15U;
    rng->low = (uint32_t)counter;
    rng->high = (uint32_t)(counter >> 32);
    return (uint32_t)(hash_mix(counter) >> 32);
}

/* From 0 to bound - 1. */
static inline uint32_t rng_below(rng *rng, uint32_t bound) {
    return (uint32_t)((uint64_t)rng_next(rng) * bound >> 32);
}

static inline float rng_between(rng *rng, float low, float high) {
    return low + (high - low) * ((float)(rng_next(rng) >> 8) * 0x1p-24f);
}
