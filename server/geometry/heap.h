/* A binary heap: a queue that gives back the lowest key first, and of equal keys the lowest item, so that the
 * order never depends on how it was filled. A zeroed heap is empty. */
#pragma once

#include <stdint.h>

typedef struct {
    double key;
    uint32_t item;
} heap_entry;

typedef struct {
    heap_entry *entries;
    uint32_t count, capacity;
} heap;

void heap_push(heap *heap, double key, uint32_t item);

/* The heap must not be empty. */
heap_entry heap_pop(heap *heap);

void heap_free(heap *heap);
