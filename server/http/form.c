#include "server/http/form.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/text.h"

void form_fail(form *form, const char *field, const char *format, ...) {
    if (form->failed) {
        return;
    }
    form->failed = true;
    text_copy(form->field.text, sizeof form->field.text, text_is_printable(field) ? field : "?");
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(form->why.text, sizeof form->why.text, format, arguments);
    va_end(arguments);
}

field_path form_path(const char *format, ...) {
    field_path path;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path.text, sizeof path.text, format, arguments);
    va_end(arguments);
    return path;
}

static int index_of(const char *text, const char *const *words) {
    for (int i = 0; words[i]; i++) {
        if (strcmp(text, words[i]) == 0) {
            return i;
        }
    }
    return -1;
}

static void fail_with_choices(form *form, const char *field, const char *cause, const char *const *words) {
    buffer list = {0};
    for (int i = 0; words[i]; i++) {
        buffer_printf(&list, "%s\"%s\"", i == 0 ? "" : words[i + 1] ? ", " : " or ", words[i]);
    }
    form_fail(form, field, "%sexpected %s", cause, list.size ? buffer_text(&list) : "none");
    buffer_free(&list);
}

form form_open(http_exchange *exchange, const char *const *known) {
    form form = {.exchange = exchange};
    const buffer *body = http_body(exchange);
    json_open(&form.json, body->size ? buffer_text(body) : "{}", body->size ? body->size : 2);
    if (!form.json.root) {
        form_fail(&form, "", "the request's body: %s", form.json.why.text);
    } else if (!cJSON_IsObject(form.json.root)) {
        form_fail(&form, "", "the request's body must be a JSON object, in { }");
    } else {
        for (const cJSON *member = form.json.root->child; member && !form.failed; member = member->next) {
            if (index_of(member->string, known) < 0) {
                fail_with_choices(&form, member->string, "there is no such field; ", known);
            }
        }
    }
    return form;
}

bool form_close(form *form) {
    json_close(&form->json, &(reason){0});
    if (form->failed) {
        http_respond_field_error(form->exchange, 400, form->field.text, form->why.text);
    }
    return !form->failed;
}

const cJSON *form_find(const form *form, const char *field) {
    const cJSON *value = form->json.root;
    while (value && *field) {
        size_t length = strcspn(field, ".[]");
        field_path step = form_path("%.*s", (int)length, field);
        if (field[length] == ']') {
            value = cJSON_IsArray(value) ? cJSON_GetArrayItem(value, (int)strtol(step.text, NULL, 10)) : NULL;
        } else {
            value = cJSON_IsObject(value) ? cJSON_GetObjectItemCaseSensitive(value, step.text) : NULL;
        }
        field += length + strspn(field + length, ".[]");
    }
    return value;
}

bool form_has(const form *form, const char *field) {
    const cJSON *value = form_find(form, field);
    return value && !cJSON_IsNull(value);
}

/* NULL, with a mistake, unless the field is of that kind. */
static const cJSON *need(form *form, const char *field, cJSON_bool (*is_kind)(const cJSON *),
                         const char *kind) {
    const cJSON *value = form_find(form, field);
    if (!is_kind(value)) {
        form_fail(form, field, "%sexpected %s", value ? "" : "this is missing; ", kind);
    }
    return form->failed ? NULL : value;
}

const char *form_raw_text(form *form, const char *field) {
    const cJSON *value = need(form, field, cJSON_IsString, "text");
    return value ? value->valuestring : "";
}

void form_any_text(form *form, const char *field, char *text, size_t size) {
    const char *typed = form_raw_text(form, field);
    typed += strspn(typed, " ");
    size_t length = strlen(typed);
    while (length > 0 && typed[length - 1] == ' ') {
        length--;
    }
    if (!text_is_printable(typed)) {
        form_fail(form, field, "this has a line break, or something else that cannot be shown");
    } else if (length >= size) {
        form_fail(form, field, "this is too long; %zu plain letters fit, and fewer in other scripts",
                  size - 1);
    }
    text_copy(text, form->failed ? 1 : length + 1, typed);
}

void form_text(form *form, const char *field, char *text, size_t size) {
    form_any_text(form, field, text, size);
    if (!*text) {
        form_fail(form, field, "this cannot be empty");
    }
}

bool form_bool(form *form, const char *field) {
    return cJSON_IsTrue(need(form, field, cJSON_IsBool, "true or false"));
}

static double read_number(form *form, const char *field, double min, double max, bool is_whole) {
    reason kind;
    reason_set(&kind, "a %snumber from %.16g to %.16g", is_whole ? "whole " : "", min, max);
    const cJSON *value = need(form, field, cJSON_IsNumber, kind.text);
    double number = value ? value->valuedouble : 0;
    if (!(number >= min && number <= max) || (is_whole && number != floor(number))) {
        form_fail(form, field, "expected %s", kind.text);
    }
    return form->failed ? 0 : number;
}

int64_t form_integer(form *form, const char *field, int64_t min, int64_t max) {
    const double exact = 0x1p53; /* a JSON number holds no larger one for certain */
    return (int64_t)read_number(form, field, fmax((double)min, -exact), fmin((double)max, exact), true);
}

double form_number(form *form, const char *field, double min, double max) {
    return read_number(form, field, min, max, false);
}

int form_choice(form *form, const char *field, const char *const *choices) {
    const cJSON *value = form_find(form, field);
    int index = cJSON_IsString(value) ? index_of(value->valuestring, choices) : -1;
    if (index < 0) {
        fail_with_choices(form, field, "", choices);
    }
    return form->failed ? 0 : index;
}

uint32_t form_count(form *form, const char *field, uint32_t max) {
    uint32_t count = (uint32_t)cJSON_GetArraySize(need(form, field, cJSON_IsArray, "a list"));
    if (count > max) {
        form_fail(form, field, "there are %" PRIu32 " of these; the most is %" PRIu32, count, max);
    }
    return form->failed ? 0 : count;
}

bool query_integer(http_exchange *exchange, const char *name, int64_t max, int64_t *value) {
    const char *text = http_query(exchange, name);
    if (!text) {
        return true;
    }
    char *end = NULL;
    *value = strtoll(text, &end, 10);
    if (*end == '\0' && *value >= 1 && *value <= max) {
        return true;
    }
    reason why;
    reason_set(&why, "\"%s\" must be a whole number from 1 to %" PRId64, name, max);
    http_respond_field_error(exchange, 400, name, why.text);
    return false;
}
