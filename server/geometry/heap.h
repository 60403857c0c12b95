/* A queue that gives back the item of the lowest priority first. A zeroed heap is empty. */
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t *entries;
    uint32_t count, capacity;
} heap;

void heap_push(heap *heap, uint32_t priority, uint32_t item);

/* The heap must not be empty. Of equal priorities, the lowest item comes first. */
uint32_t heap_pop(heap *heap);

void heap_free(heap *heap);
