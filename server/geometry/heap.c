#include "server/geometry/heap.h"

#include <string.h>

#include "common/base/memory.h"

void heap_push(heap *heap, uint32_t priority, uint32_t item) {
    if (heap->count == heap->capacity) {
        heap->capacity = heap->capacity ? 2 * heap->capacity : 1024;
        heap->entries = memory_resize(heap->entries, heap->capacity, sizeof *heap->entries);
    }
    uint64_t entry = (uint64_t)priority << 32 | item;
    uint32_t hole = heap->count++;
    for (; hole > 0 && heap->entries[(hole - 1) / 2] > entry; hole = (hole - 1) / 2) {
        heap->entries[hole] = heap->entries[(hole - 1) / 2];
    }
    heap->entries[hole] = entry;
}

uint32_t heap_pop(heap *heap) {
    uint64_t *entries = heap->entries;
    uint32_t item = (uint32_t)entries[0];
    uint32_t count = --heap->count;
    uint64_t last = entries[count];
    uint32_t hole = 0;
    for (uint32_t child = 1; child < count; child = 2 * hole + 1) {
        child += entries[child + 1] < entries[child];
        if (entries[child] >= last) {
            break;
        }
        entries[hole] = entries[child];
        hole = child;
    }
    entries[hole] = last;
    return item;
}

void heap_free(heap *heap) {
    free(heap->entries);
    memset(heap, 0, sizeof *heap);
}
