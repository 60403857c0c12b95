#include "common/base/text.h"

#include <ctype.h>
#include <string.h>

static bool is_continuation(char byte) {
    return ((uint8_t)byte & 0xC0) == 0x80;
}

static size_t sequence_length(uint8_t lead) {
    if (lead < 0x80) {
        return 1;
    }
    if (lead < 0xC0 || lead >= 0xF8) {
        return 0;
    }
    return 2 + (size_t)(lead >= 0xE0) + (size_t)(lead >= 0xF0);
}

size_t text_decode(const char *text, size_t size, uint32_t *code_point) {
    static const uint32_t lead_mask[] = {0, 0x7F, 0x1F, 0x0F, 0x07};
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    size_t length = size > 0 ? sequence_length((uint8_t)text[0]) : 0;
    if (length == 0 || length > size) {
        return 0;
    }
    uint32_t value = (uint8_t)text[0] & lead_mask[length];
    for (size_t i = 1; i < length; i++) {
        if (!is_continuation(text[i])) {
            return 0;
        }
        value = value << 6 | ((uint8_t)text[i] & 0x3FU);
    }
    bool is_surrogate = value >= 0xD800 && value <= 0xDFFF;
    *code_point = value;
    return value >= smallest[length] && value <= 0x10FFFF && !is_surrogate ? length : 0;
}

/* The terminator is no continuation byte, so nothing after it is read and the length need not be known. */
size_t text_decode_next(const char *text, uint32_t *code_point) {
    return *text != '\0' ? text_decode(text, SIZE_MAX, code_point) : 0;
}

bool text_is_printable(const char *text) {
    for (size_t left = strlen(text); left > 0;) {
        uint32_t code_point = 0;
        size_t length = text_decode(text, left, &code_point);
        if (length == 0 || code_point < 0x20 || (code_point >= 0x7F && code_point < 0xA0)) {
            return false;
        }
        text += length;
        left -= length;
    }
    return true;
}

void text_copy(char *to, size_t size, const char *from) {
    size_t length = strlen(from);
    if (length >= size) {
        length = size - 1;
        while (length > 0 && is_continuation(from[length])) {
            length--;
        }
    }
    memmove(to, from, length);
    to[length] = '\0';
}

enum { LONGEST_COMPARED = 40 };

/* Levenshtein's distance, one row at a time. */
static int edit_distance(const char *a, const char *b, int b_length) {
    int row[LONGEST_COMPARED + 1] = {0};
    for (int j = 0; j <= b_length; j++) {
        row[j] = j;
    }
    for (; *a; a++) {
        int diagonal = row[0]++;
        for (int j = 1; j <= b_length; j++) {
            int replaced = diagonal + (tolower((uint8_t)*a) != tolower((uint8_t)b[j - 1]));
            diagonal = row[j];
            int added_or_dropped = 1 + (row[j] < row[j - 1] ? row[j] : row[j - 1]);
            row[j] = replaced < added_or_dropped ? replaced : added_or_dropped;
        }
    }
    return row[b_length];
}

bool text_resembles(const char *typed, const char *word) {
    size_t length = strlen(word);
    if (length > LONGEST_COMPARED || strlen(typed) > LONGEST_COMPARED) {
        return false;
    }
    return edit_distance(typed, word, (int)length) <= (length < 4 ? 1 : 2);
}
