#include "common/json/json.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "common/base/text.h"
#include "common/json/json_source.h"

enum { QUOTED_SIZE = 48 }; /* as much of a key or a text as a message repeats */

void json_open(json *json, const void *data, size_t size) {
    memset(json, 0, sizeof *json);
    if (json_source_load(data, size, &json->text, &json->why)) {
        const char *end = buffer_text(&json->text);
        json->root = json_heap_parse(&json->heap, &json->text, &end);
        if (!json->root) {
            json_source_explain(&json->text, (size_t)(end - buffer_text(&json->text)), &json->why);
        }
    }
    json->failed = !json->root;
}

bool json_close(json *json, reason *why) {
    json_heap_free(&json->heap);
    json->root = json->culprit = NULL;
    buffer_free(&json->text);
    if (json->failed) {
        *why = json->why;
    }
    return !json->failed;
}

/* The way down from the root to one value. */
typedef struct {
    const cJSON *steps[JSON_MAX_DEPTH + 2];
    size_t depth;
    size_t ordinal; /* how many values are written before it */
} value_path;

static value_path path_to(const json *json, const cJSON *value) {
    value_path way = {.steps = {json->root}};
    for (const cJSON *at = json->root; at && at != value; way.ordinal++) {
        if (at->child) {
            at = at->child;
            way.depth++;
        } else {
            while (!at->next && way.depth > 0) {
                at = way.steps[--way.depth];
            }
            at = at->next;
        }
        way.steps[way.depth] = at;
    }
    return way;
}

/* It reads the whole text again, so keep it for messages. */
static uint32_t line_of(const json *json, const cJSON *value) {
    return json_source_line(&json->text, path_to(json, value).ordinal);
}

/* Control characters would let a file forge lines in a log. */
static void append_excerpt(buffer *message, const char *text) {
    char excerpt[QUOTED_SIZE];
    text_copy(excerpt, sizeof excerpt, text);
    for (char *at = excerpt; *at; at++) {
        if ((uint8_t)*at < ' ') {
            *at = '?';
        }
    }
    buffer_printf(message, "%s%s", text_is_printable(excerpt) ? excerpt : "?",
                  strlen(excerpt) < strlen(text) ? "..." : "");
}

static void append_path(buffer *message, const value_path *way) {
    for (size_t i = 1; i <= way->depth; i++) {
        const cJSON *step = way->steps[i];
        if (step->string) {
            buffer_printf(message, "%s", i > 1 ? "." : "");
            append_excerpt(message, step->string);
            continue;
        }
        size_t index = 0;
        for (const cJSON *item = way->steps[i - 1]->child; item != step; item = item->next) {
            index++;
        }
        buffer_printf(message, "[%zu]", index);
    }
}

void json_fail(json *json, const cJSON *value, const char *format, ...) {
    if (json->failed) {
        return;
    }
    char cause[2 * REASON_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);

    value_path way = path_to(json, value ? value : json->root);
    buffer path = {0};
    append_path(&path, &way);
    uint32_t line = json_source_line(&json->text, way.ordinal);
    if (way.depth > 0) {
        reason_set(&json->why, "line %u: \"%s\" %s", line, buffer_text(&path), cause);
    } else {
        reason_set(&json->why, "line %u: the document %s", line, cause);
    }
    buffer_free(&path);
    json->failed = true;
    json->culprit = value;
}

static void append_description(buffer *message, const cJSON *value) {
    if (cJSON_IsString(value)) {
        buffer_printf(message, "\"");
        append_excerpt(message, value->valuestring);
        buffer_printf(message, "\"");
    } else if (cJSON_IsNumber(value) && isfinite(value->valuedouble)) {
        buffer_printf(message, "%.15g", value->valuedouble);
    } else if (cJSON_IsNumber(value)) {
        buffer_printf(message, "not a finite number");
    } else if (cJSON_IsArray(value)) {
        buffer_printf(message, "a list of %d", cJSON_GetArraySize(value));
    } else if (cJSON_IsBool(value)) {
        buffer_printf(message, "%s", cJSON_IsTrue(value) ? "true" : "false");
    } else {
        buffer_printf(message, "%s", cJSON_IsObject(value) ? "an object" : "null");
    }
}

void json_expected(json *json, const cJSON *value, const char *format, ...) {
    if (json->failed) {
        return;
    }
    char expected[REASON_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(expected, sizeof expected, format, arguments);
    va_end(arguments);

    buffer found = {0};
    append_description(&found, value);
    json_fail(json, value, "is %s; expected %s", buffer_text(&found), expected);
    buffer_free(&found);
}

/* Whether the value is there and `fits`. */
static bool accept_value(json *json, const cJSON *value, bool fits, const char *expected) {
    if (value && !fits) {
        json_expected(json, value, "%s", expected);
    }
    return value && fits;
}

static const cJSON *first_member(json *json, const cJSON *object) {
    return accept_value(json, object, cJSON_IsObject(object), "an object, in { }") ? object->child : NULL;
}

static bool is_same_word(const json *json, const char *a, const char *b) {
    return (json->is_case_sensitive ? strcmp(a, b) : strcasecmp(a, b)) == 0;
}

const cJSON *json_find(json *json, const cJSON *object, const char *key) {
    const cJSON *found = NULL;
    for (const cJSON *member = first_member(json, object); member; member = member->next) {
        if (!is_same_word(json, member->string, key)) {
            continue;
        }
        if (found && !json->failed) {
            json_fail(json, member, "is given twice, first on line %u; keep one", line_of(json, found));
        }
        found = member;
    }
    return cJSON_IsNull(found) ? NULL : found;
}

const cJSON *json_need(json *json, const cJSON *object, const char *key) {
    const cJSON *found = json_find(json, object, key);
    if (object && !found) {
        json_fail(json, object, "needs \"%s\"", key);
    }
    return found;
}

/* -1 if it is none of them. */
static int index_of(const json *json, const char *text, const char *const *words) {
    for (int i = 0; words[i]; i++) {
        if (is_same_word(json, text, words[i])) {
            return i;
        }
    }
    return -1;
}

void json_list_words(buffer *message, const char *const *words) {
    for (size_t i = 0; words[i]; i++) {
        const char *joint = words[i + 1] ? ", " : " or ";
        buffer_printf(message, "%s\"%s\"", i > 0 ? joint : "", words[i]);
    }
}

static void fail_unknown_key(json *json, const cJSON *member, const char *const *known) {
    for (size_t i = 0; known[i]; i++) {
        if (text_resembles(member->string, known[i])) {
            json_fail(json, member, "is not a known key; did you mean \"%s\"?", known[i]);
            return;
        }
    }
    buffer words = {0};
    json_list_words(&words, known);
    json_fail(json, member, "is not a known key; expected %s", buffer_text(&words));
    buffer_free(&words);
}

void json_check_keys(json *json, const cJSON *object, const char *const *known) {
    for (const cJSON *member = first_member(json, object); member && !json->failed; member = member->next) {
        if (index_of(json, member->string, known) < 0) {
            fail_unknown_key(json, member, known);
        }
    }
}

const cJSON *json_first(json *json, const cJSON *list) {
    return accept_value(json, list, cJSON_IsArray(list), "a list, in [ ]") ? list->child : NULL;
}

uint32_t json_count(json *json, const cJSON *list, uint32_t max) {
    uint32_t count = json_first(json, list) ? (uint32_t)cJSON_GetArraySize(list) : 0;
    if (count > max) {
        json_fail(json, list, "has %u items; the limit is %u", count, max);
        return 0;
    }
    return count;
}

bool json_bool(json *json, const cJSON *value, bool fallback) {
    return accept_value(json, value, cJSON_IsBool(value), "true or false") ? cJSON_IsTrue(value) : fallback;
}

const char *json_text(json *json, const cJSON *value, const char *fallback) {
    return accept_value(json, value, cJSON_IsString(value), "text, in quotes") ? value->valuestring
                                                                               : fallback;
}

int64_t json_integer(json *json, const cJSON *value, int64_t min, int64_t max, int64_t fallback) {
    if (!value) {
        return fallback;
    }
    double number = value->valuedouble;
    bool is_whole = cJSON_IsNumber(value) && fabs(number) <= 0x1p53 && number == floor(number);
    if (is_whole && (int64_t)number >= min && (int64_t)number <= max) {
        return (int64_t)number;
    }
    json_expected(json, value, "a whole number from %" PRId64 " to %" PRId64, min, max);
    return fallback;
}

double json_number(json *json, const cJSON *value, double fallback) {
    bool fits = value && cJSON_IsNumber(value) && fabs(value->valuedouble) <= FLT_MAX;
    const char *expected = cJSON_IsString(value) ? "a number, without quotes" : "a number such as 1.5";
    return accept_value(json, value, fits, expected) ? value->valuedouble : fallback;
}

void json_numbers(json *json, const cJSON *list, float *numbers, uint32_t count) {
    if (list && (!cJSON_IsArray(list) || (uint32_t)cJSON_GetArraySize(list) != count)) {
        json_expected(json, list, "a list of %u numbers", count);
        return;
    }
    json_each(item, json, list) {
        *numbers++ = (float)json_number(json, item, 0);
    }
}

int json_choice(json *json, const cJSON *value, const char *const *choices, int fallback) {
    int index = value && cJSON_IsString(value) ? index_of(json, value->valuestring, choices) : -1;
    if (value && index < 0) {
        buffer words = {0};
        json_list_words(&words, choices);
        json_expected(json, value, "%s", buffer_text(&words));
        buffer_free(&words);
    }
    return index < 0 ? fallback : index;
}
