/* Growing lists, and arrays and stacks of indices. A zeroed stack is empty. */
#pragma once

#include <stdint.h>

#include "common/base/memory.h"

#define NO_INDEX UINT32_MAX

/* Room for one more after `count` items. Unlike memory_grow, it suits a list that is emptied and used again.
 */
static inline void *list_grow(void *items, uint32_t count, uint32_t *capacity, size_t size) {
    if (count < *capacity) {
        return items;
    }
    *capacity = 2 * *capacity + 64;
    return memory_resize(items, *capacity, size);
}

typedef struct {
    uint32_t *items;
    uint32_t count, capacity;
} index_stack;

static inline void index_push(index_stack *stack, uint32_t item) {
    stack->items = list_grow(stack->items, stack->count, &stack->capacity, sizeof *stack->items);
    stack->items[stack->count++] = item;
}

static inline uint32_t index_pop(index_stack *stack) {
    return stack->items[--stack->count];
}

/* An array of NO_INDEX. */
uint32_t *indices_new(size_t count);
