/* JSON as people save it, read with errors that name the line and the value.
 *
 * A mistake sticks: the first one is kept, and a getter that meets one returns its fallback. Every getter
 * also takes NULL as an absent value. So a reader needs no checks of its own, and asks once, at the end:
 *
 *     json json;
 *     json_open(&json, data, size);
 *     json_check_keys(&json, json.root, (const char *const[]){"name", "port", NULL});
 *     text_copy(name, sizeof name, json_text(&json, json_need(&json, json.root, "name"), ""));
 *     port = json_integer(&json, json_find(&json, json.root, "port"), 1, 65535, DEFAULT_PORT);
 *     return json_close(&json, why); // line 14: "port" is "80a"; expected a whole number from 1 to 65535
 *
 * Safe on any thread and in any locale. */
#pragma once

#include "common/json/json_heap.h"

enum {
    JSON_MAX_DEPTH = 64,
    JSON_MAX_ITEMS = 5000000, /* keys and values together; each costs about 70 bytes */
};

typedef struct {
    const cJSON *root; /* NULL if the text is not JSON */
    json_heap heap;
    buffer text;            /* as UTF-8, kept to find lines */
    bool is_case_sensitive; /* for keys and choices; set it after json_open */
    bool failed;
    const cJSON *culprit; /* the value that the mistake is about, until the document is closed */
    reason why;
} json;

/* Takes UTF-8 or UTF-16, with or without a byte-order mark, and any line ending. Always close it. */
void json_open(json *json, const void *data, size_t size);

/* Frees every value. False, with the first mistake, if there was one. */
bool json_close(json *json, reason *why);

/* Records a mistake of the reader's own finding. The text follows the value's place:
 * `line 3: "walls[2].a" ` + "is outside the room". */
PRINTF_LIKE(3) void json_fail(json *json, const cJSON *value, const char *format, ...);

/* Records `line 3: "port" is "80a"; expected ` + the text. */
PRINTF_LIKE(3) void json_expected(json *json, const cJSON *value, const char *format, ...);

/* An object's member, in any letter case; NULL when absent or null. A key given twice is a mistake. */
const cJSON *json_find(json *json, const cJSON *object, const char *key);

/* As json_find, but absence from an object that is there is a mistake. */
const cJSON *json_need(json *json, const cJSON *object, const char *key);

/* A key that is not in `known`, which ends with NULL, is a mistake, named with the likely one. */
void json_check_keys(json *json, const cJSON *object, const char *const *known);

/* A list's first item; NULL if it has none. */
const cJSON *json_first(json *json, const cJSON *list);

/* Declares `item` and walks a list, stopping at the first mistake. Indexing a cJSON list is linear. */
#define json_each(item, json, list) \
    for (const cJSON *(item) = json_first(json, list); (item) && !(json)->failed; (item) = (item)->next)

/* A list's length; more than `max` is a mistake, and gives 0. */
uint32_t json_count(json *json, const cJSON *list, uint32_t max);

bool json_bool(json *json, const cJSON *value, bool fallback);
const char *json_text(json *json, const cJSON *value, const char *fallback);
int64_t json_integer(json *json, const cJSON *value, int64_t min, int64_t max, int64_t fallback);

/* Always finite, and still so as a float. */
double json_number(json *json, const cJSON *value, double fallback);

/* A list of exactly `count` numbers. `numbers` keeps its contents when the list is absent. */
void json_numbers(json *json, const cJSON *list, float *numbers, uint32_t count);

/* The index of a text in `choices`, which ends with NULL, in any letter case. */
int json_choice(json *json, const cJSON *value, const char *const *choices, int fallback);

/* Appends `"a", "b" or "c"`, for a message. `words` ends with NULL. */
void json_list_words(buffer *message, const char *const *words);
