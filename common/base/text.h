/* UTF-8 text that people type: names, labels, flags and keys. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The length of the character at `text`, or 0 if the next `size` bytes do not start with valid UTF-8. */
size_t text_decode(const char *text, size_t size, uint32_t *code_point);

/* The same for a terminated text, at whose end it also gives 0. */
size_t text_decode_next(const char *text, uint32_t *code_point);

/* Valid UTF-8 with no control characters, so it is safe in a log line or on a scoreboard. */
bool text_is_printable(const char *text);

/* Always terminates, and cuts between characters when `from` does not fit. */
void text_copy(char *to, size_t size, const char *from);

/* Whether `typed` is within an edit or two of `word`, ignoring case: for "did you mean". */
bool text_resembles(const char *typed, const char *word);
