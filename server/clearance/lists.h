/* Two containers of indices. Zeroed, each is empty. */
#pragma once

#include <stdint.h>

#include "common/base/memory.h"

#define NO_INDEX UINT32_MAX

typedef struct {
    uint32_t *items;
    uint32_t count, capacity;
} index_stack;

static inline void index_push(index_stack *stack, uint32_t item) {
    if (stack->count == stack->capacity) {
        stack->capacity = 2 * stack->capacity + 64;
        stack->items = memory_resize(stack->items, stack->capacity, sizeof *stack->items);
    }
    stack->items[stack->count++] = item;
}

static inline uint32_t index_pop(index_stack *stack) {
    return stack->items[--stack->count];
}

/* An array of NO_INDEX. */
uint32_t *indices_new(size_t count);

typedef struct {
    double key;
    uint32_t item;
} ranked;

/* Gives back the lowest key first. */
typedef struct {
    ranked *entries;
    uint32_t count, capacity;
} ranking;

void ranking_push(ranking *ranking, double key, uint32_t item);
ranked ranking_pop(ranking *ranking);
