/* The words of USD's text form. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    TOKEN_END,
    TOKEN_WORD,   /* also a number */
    TOKEN_STRING, /* these three without their quotes */
    TOKEN_ASSET,  /* @a file@ */
    TOKEN_PATH,   /* </a/prim> */
    TOKEN_SIGN,
} token_kind;

typedef struct {
    token_kind kind;
    const char *text;
    size_t length;
    const char *rest; /* what follows it */
} token;

/* The first in a text that ends with NUL. */
token token_first(const char *text);

static inline token token_next(token previous) {
    return token_first(previous.rest);
}

/* For a word or a sign. */
bool token_is(token token, const char *text);

/* What follows the value that starts here, which is one token or anything in brackets. TOKEN_END if it never
 * closes. */
token token_after_value(token start);

/* Every number in the value that starts here, however it is bracketed; none for TOKEN_END. Anything that is
 * no number gives NaN. The caller frees them. */
float *token_numbers(token start, uint32_t *count);
