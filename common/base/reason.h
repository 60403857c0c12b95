/* Why something was refused, in words for the person who can put it right.
 *
 * A function that can fail returns false or NULL and takes a `reason *why` last. The text says what was
 * wrong, where, and what to do; it starts in lower case and has no full stop, so that callers can prefix it.
 */
#pragma once

#include <stdbool.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

enum { REASON_SIZE = 320 };

typedef struct {
    char text[REASON_SIZE];
} reason;

PRINTF_LIKE(2) void reason_set(reason *why, const char *format, ...);

/* Puts the place in front of the cause: "venue.json: " before "the file is empty". */
PRINTF_LIKE(2) void reason_prefix(reason *why, const char *format, ...);

/* `return refuse(why, ...)`. A macro, so that compilers and analysers can see the false. */
#define refuse(why, ...) (reason_set(why, __VA_ARGS__), false)
