/* Bytes that grow. A zeroed buffer is empty and ready. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include "common/base/reason.h"

typedef struct {
    uint8_t *data; /* once anything is added, followed by a NUL that `size` does not count */
    size_t size;
    size_t capacity;
} buffer;

/* Makes sure that `more` bytes can be added without allocating. */
void buffer_reserve(buffer *buffer, size_t more);

void buffer_append(buffer *buffer, const void *data, size_t size);
PRINTF_LIKE(2) void buffer_printf(buffer *buffer, const char *format, ...);

/* Appends all of a stream that the caller has just opened, and closes it. NULL is a failure that errno names.
 */
bool buffer_drain(buffer *buffer, FILE *stream, size_t max_size, reason *why);

/* The contents as a string; "" when empty. */
const char *buffer_text(const buffer *buffer);

void buffer_free(buffer *buffer);
