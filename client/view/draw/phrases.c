#include "client/view/draw/phrases.h"

#include <ctype.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/text.h"

enum { FIRST_MARK = 0x300, FIRST_NOT_ASCII = 0x80 };

typedef struct {
    uint32_t first, last;
} character_range;

/* Marks and selectors that change the letter before them. */
static const character_range MARKS[] = {{0x300, 0x36F},   {0x483, 0x489},   {0x1AB0, 0x1AFF},
                                        {0x1DC0, 0x1DFF}, {0x200C, 0x200D}, {0x20D0, 0x20FF},
                                        {0xFE00, 0xFE0F}, {0xFE20, 0xFE2F}};

/* From Hebrew to the scripts of South-East Asia, and the presentation forms. A font's glyph for one of these
 * is not enough. */
static const character_range COMPLEX_SCRIPTS[] = {{0x590, 0x1CFF}, {0xFB1D, 0xFEFF}};

static bool is_in(const character_range *ranges, size_t count, uint32_t character) {
    for (size_t i = 0; i < count; i++) {
        if (character >= ranges[i].first && character <= ranges[i].last) {
            return true;
        }
    }
    return false;
}

static bool needs_shaping(const font *font, uint32_t character, const char *rest) {
    uint32_t next = 0;
    if ((uint8_t)*rest >= FIRST_NOT_ASCII && text_decode_next(rest, &next) > 0 &&
        is_in(MARKS, COUNT_OF(MARKS), next)) {
        return character > ' ';
    }
    return character >= FIRST_MARK &&
           (is_in(MARKS, COUNT_OF(MARKS), character) ||
            is_in(COMPLEX_SCRIPTS, COUNT_OF(COMPLEX_SCRIPTS), character) || !font_has(font, character));
}

/* A phrase runs on over spaces and punctuation to further such words and to numbers, since all those take
 * their order from it. One that is too long ends at a space, if it has any. */
static size_t phrase_size(const font *font, const char *text) {
    size_t size = 0, size_to_space = 0;
    uint32_t character = 0;
    for (size_t at = 0, step = 0; (step = text_decode_next(text + at, &character)) > 0; at += step) {
        bool is_plain = character < FIRST_NOT_ASCII;
        if (needs_shaping(font, character, text + at + step) ||
            (size > 0 && is_plain && isdigit((int)character))) {
            if (at + step >= SHAPED_TEXT_SIZE) {
                return size_to_space > 0 ? size_to_space : size;
            }
            size = at + step;
        } else if (size > 0 && character == ' ') {
            size_to_space = size;
        } else if (size == 0 || !is_plain || !ispunct((int)character)) {
            break;
        }
    }
    return size;
}

static phrase *known(phrases *phrases, const char *text) {
    for (phrase *each = phrases->all; each < phrases->all + phrases->count; each++) {
        if (strcmp(each->text, text) == 0) {
            return each;
        }
    }
    return NULL;
}

/* In place of the one that has gone unused longest. NULL if all are in use. */
static phrase *note(phrases *phrases, const char *text) {
    phrase *place = phrases->all;
    if (phrases->count < MOST_PHRASES) {
        place += phrases->count++;
    } else {
        for (phrase *each = phrases->all; each < phrases->all + MOST_PHRASES; each++) {
            place = each->used_in < place->used_in ? each : place;
        }
        if (place->used_in + 1 >= phrases->frame) {
            return NULL;
        }
    }
    shaped_text_free(place->shape);
    *place = (phrase){0};
    text_copy(place->text, sizeof place->text, text);
    return place;
}

bool phrases_add(phrases *phrases, shaped_text *shape) {
    phrase *added = shape ? note(phrases, shape->text) : NULL;
    if (added) {
        added->shape = shape;
    } else {
        shaped_text_free(shape);
    }
    return added != NULL;
}

const phrase *phrases_find(phrases *phrases, const font *font, const char *text) {
    size_t size = phrase_size(font, text);
    if (size == 0) {
        return NULL;
    }
    char words[SHAPED_TEXT_SIZE];
    text_copy(words, size + 1, text);
    phrase *found = known(phrases, words);
    if (!found && phrases->has_server && text_is_printable(words)) {
        found = note(phrases, words);
    }
    if (!found || !(found->shape || phrases->has_server)) {
        return NULL;
    }
    found->used_in = phrases->frame;
    return found;
}

static void take_shape(phrases *phrases, client *client) {
    shaped_text *shape = client_take_shape(client);
    phrase *wanted = shape ? known(phrases, shape->text) : NULL;
    if (shape && !shape->is_shaped) {
        phrases->declined_on = client->connection.open_count;
    } else if (wanted && !wanted->shape) {
        wanted->shape = shape;
        return;
    }
    shaped_text_free(shape);
}

void phrases_exchange(phrases *phrases, client *client) {
    phrases->has_server = client && client->connection.stage == CONNECTION_OPEN;
    if (phrases->has_server) {
        take_shape(phrases, client);
        phrases->has_server = phrases->declined_on != client->connection.open_count;
    } else {
        phrases->declined_on = 0;
    }
    for (const phrase *each = phrases->all; phrases->has_server && each < phrases->all + phrases->count;
         each++) {
        if (!each->shape && phrase_is_in_use(phrases, each)) {
            client_ask_for_shape(client, each->text);
            break;
        }
    }
    phrases->frame++;
}

void phrases_free(phrases *phrases) {
    for (int i = 0; i < phrases->count; i++) {
        shaped_text_free(phrases->all[i].shape);
    }
}
