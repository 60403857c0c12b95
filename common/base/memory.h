/* Allocation that does not fail. Every size that a file or a peer controls is checked against a stated limit
 * first, so running out of memory means that the machine has, and the process ends with a message. */
#pragma once

#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Zeroed, and never NULL. Release with free(). */
__attribute__((returns_nonnull)) void *memory_new(size_t count, size_t size);

/* As realloc: what is added is not zeroed. */
__attribute__((returns_nonnull)) void *memory_resize(void *block, size_t count, size_t size);

__attribute__((returns_nonnull)) void *memory_copy(const void *block, size_t count, size_t size);

/* Room for one more after `count` items, in an array that only ever grew this way. Doubles at powers of two,
 * so the array needs no capacity of its own. */
__attribute__((returns_nonnull)) void *memory_grow(void *block, size_t count, size_t size);
