#include "server/geometry/heap.h"

#include <stdbool.h>
#include <string.h>

#include "server/geometry/lists.h"

/* Without a branch, which the processor would guess wrongly half of the time. */
static bool is_before(heap_entry a, heap_entry b) {
    return (a.key < b.key) | ((a.key <= b.key) & (a.item < b.item));
}

static void rise(heap_entry *entries, uint32_t hole, heap_entry entry) {
    while (hole > 0 && is_before(entry, entries[(hole - 1) / 2])) {
        entries[hole] = entries[(hole - 1) / 2];
        hole = (hole - 1) / 2;
    }
    entries[hole] = entry;
}

void heap_push(heap *heap, double key, uint32_t item) {
    heap->entries = list_grow(heap->entries, heap->count, &heap->capacity, sizeof *heap->entries);
    rise(heap->entries, heap->count++, (heap_entry){key, item});
}

/* The hole sinks to the bottom and the last entry rises from there, which takes half the comparisons. */
heap_entry heap_pop(heap *heap) {
    heap_entry *entries = heap->entries;
    heap_entry first = entries[0];
    uint32_t last = --heap->count;
    uint32_t hole = 0;
    for (uint32_t child = 1; child < last; child = 2 * hole + 1) {
        child += is_before(entries[child + 1], entries[child]);
        entries[hole] = entries[child];
        hole = child;
    }
    rise(entries, hole, entries[last]);
    return first;
}

void heap_free(heap *heap) {
    free(heap->entries);
    memset(heap, 0, sizeof *heap);
}
