#include "server/import/usd/usda_tokens.h"

#include <math.h>
#include <string.h>

#include "common/base/memory.h"

#define BLANKS " \t\r\n"
#define SIGNS "()[]{}=,;"

static token quoted(token_kind kind, const char *text, const char *quote) {
    size_t quote_length = strlen(quote);
    const char *start = text + quote_length;
    const char *end = start;
    while (*end && strncmp(end, quote, quote_length) != 0) {
        end += kind == TOKEN_STRING && end[0] == '\\' && end[1] ? 2 : 1;
    }
    return *end ? (token){kind, start, (size_t)(end - start), end + quote_length}
                : (token){TOKEN_END, end, 0, end};
}

token token_first(const char *text) {
    for (text += strspn(text, BLANKS); *text == '#'; text += strspn(text, BLANKS)) {
        text += strcspn(text, "\r\n");
    }
    switch (*text) {
    case '\0':
        return (token){TOKEN_END, text, 0, text};
    case '"':
        return quoted(TOKEN_STRING, text, strncmp(text, "\"\"\"", 3) == 0 ? "\"\"\"" : "\"");
    case '\'':
        return quoted(TOKEN_STRING, text, strncmp(text, "'''", 3) == 0 ? "'''" : "'");
    case '@':
        return quoted(TOKEN_ASSET, text, "@");
    case '<':
        return quoted(TOKEN_PATH, text, ">");
    default:
        break;
    }
    size_t length = strcspn(text, BLANKS SIGNS "\"'@<#");
    return length > 0 ? (token){TOKEN_WORD, text, length, text + length}
                      : (token){TOKEN_SIGN, text, 1, text + 1};
}

bool token_is(token token, const char *text) {
    return (token.kind == TOKEN_WORD || token.kind == TOKEN_SIGN) && strlen(text) == token.length &&
           memcmp(token.text, text, token.length) == 0;
}

static int nesting_of(token token) {
    return token.kind != TOKEN_SIGN     ? 0
           : strchr("([{", *token.text) ? 1
           : strchr(")]}", *token.text) ? -1
                                        : 0;
}

token token_after_value(token start) {
    int depth = 0;
    do {
        depth += nesting_of(start);
        start = token_next(start);
    } while (depth > 0 && start.kind != TOKEN_END);
    return start;
}

float *token_numbers(token start, uint32_t *count) {
    float *numbers = NULL;
    *count = 0;
    for (int depth = 0; start.kind != TOKEN_END; start = token_next(start)) {
        depth += nesting_of(start);
        if (start.kind != TOKEN_SIGN) {
            char *end = NULL;
            float number = strtof(start.text, &end);
            numbers = memory_grow(numbers, *count, sizeof number);
            numbers[(*count)++] = end == start.rest ? number : NAN;
        }
        if (depth <= 0) {
            break;
        }
    }
    return numbers;
}
