#include "server/geometry/triangulation/insertion_order.h"

#include "common/base/hash.h"
#include "common/base/memory.h"

enum { CURVE_BITS = 14, LAST_ROUND = 7, DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS };

/* The top bits of a coordinate, with a zero after each. */
static uint32_t spread(int32_t coordinate) {
    const int32_t cell = 2 * LATTICE_REACH >> CURVE_BITS;
    uint32_t bits = (uint32_t)int_clamp((coordinate + LATTICE_REACH) / cell, 0, (1 << CURVE_BITS) - 1);
    bits = (bits | bits << 8) & 0x00FF00FF;
    bits = (bits | bits << 4) & 0x0F0F0F0F;
    bits = (bits | bits << 2) & 0x33333333;
    return (bits | bits << 1) & 0x55555555;
}

/* The round comes from the point itself, so that repeats of a point stay together. */
static uint32_t key_of(lattice_point point) {
    uint64_t dice = hash_mix((uint64_t)(uint32_t)point.x << 32 | (uint32_t)point.y);
    uint32_t round = LAST_ROUND - (uint32_t)__builtin_ctzll(dice | 1U << 3 * LAST_ROUND) / 3;
    return round << 2 * CURVE_BITS | spread(point.x) << 1 | spread(point.y);
}

static void sort_by_digit(const uint32_t *keys, int shift, const uint32_t *from, uint32_t *to,
                          uint32_t count) {
    uint32_t starts[DIGITS + 1] = {0};
    for (uint32_t i = 0; i < count; i++) {
        starts[(keys[i] >> shift) % DIGITS + 1]++;
    }
    for (int digit = 1; digit < DIGITS; digit++) {
        starts[digit] += starts[digit - 1];
    }
    for (uint32_t i = 0; i < count; i++) {
        to[starts[(keys[from[i]] >> shift) % DIGITS]++] = from[i];
    }
}

static int by_place(const void *a, const void *b, void *points) {
    lattice_point offset = lattice_sub(((const lattice_point *)points)[*(const uint32_t *)a],
                                       ((const lattice_point *)points)[*(const uint32_t *)b]);
    return offset.x ? offset.x : offset.y;
}

/* Different points seldom share a key, but where they do the repeats of each must be brought together. */
static void sort_ties(const lattice_point *points, const uint32_t *keys, uint32_t *order, uint32_t count) {
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        bool is_mixed = false;
        for (end = first + 1; end < count && keys[order[end]] == keys[order[first]]; end++) {
            is_mixed |= by_place(&order[first], &order[end], (void *)points) != 0;
        }
        if (is_mixed) {
            qsort_r(order + first, end - first, sizeof *order, by_place, (void *)points);
        }
    }
}

uint32_t *insertion_order(const lattice_point *points, uint32_t count) {
    uint32_t *keys = memory_new(count, sizeof *keys);
    uint32_t *order = memory_new(count, sizeof *order);
    uint32_t *spare = memory_new(count, sizeof *spare);
    for (uint32_t i = 0; i < count; i++) {
        keys[i] = key_of(points[i]);
        order[i] = i;
    }
    for (int shift = 0; shift < 32; shift += 2 * DIGIT_BITS) {
        sort_by_digit(keys, shift, order, spare, count);
        sort_by_digit(keys, shift + DIGIT_BITS, spare, order, count);
    }
    sort_ties(points, keys, order, count);
    free(keys);
    free(spare);
    return order;
}
