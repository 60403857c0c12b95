#include "server/geometry/lists.h"

#include <string.h>

uint32_t *indices_new(size_t count) {
    return memset(memory_resize(NULL, count, sizeof(uint32_t)), 0xFF, count * sizeof(uint32_t));
}

static void rise(ranked *entries, uint32_t hole, ranked entry) {
    while (hole > 0 && entry.key < entries[(hole - 1) / 2].key) {
        entries[hole] = entries[(hole - 1) / 2];
        hole = (hole - 1) / 2;
    }
    entries[hole] = entry;
}

void ranking_push(ranking *ranking, double key, uint32_t item) {
    ranking->entries =
        list_grow(ranking->entries, ranking->count, &ranking->capacity, sizeof *ranking->entries);
    rise(ranking->entries, ranking->count++, (ranked){key, item});
}

/* The hole sinks to the bottom and the last entry rises from there, which takes half the comparisons. */
ranked ranking_pop(ranking *ranking) {
    ranked *entries = ranking->entries;
    ranked first = entries[0];
    uint32_t last = --ranking->count;
    uint32_t hole = 0;
    for (uint32_t child = 1; child < last; child = 2 * hole + 1) {
        child += entries[child + 1].key < entries[child].key;
        entries[hole] = entries[child];
        hole = child;
    }
    rise(entries, hole, entries[last]);
    return first;
}
