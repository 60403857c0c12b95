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

static void fail_with_choices(form *form, const char *field, const char *cause, const char *const *words) {
    buffer list = {0};
    json_list_words(&list, words);
    form_fail(form, field, "%sexpected %s", cause, list.size ? buffer_text(&list) : "none");
    buffer_free(&list);
}

form form_open(http_exchange *exchange, const char *const *known) {
    form form = {.exchange = exchange};
    const buffer *body = http_body(exchange);
    json_open(&form.json, body->size ? buffer_text(body) : "{}", body->size ? body->size : 2);
    form.json.is_case_sensitive = true;
    if (!form.json.root) {
        form_fail(&form, "", "the request's body: %s", form.json.why.text);
    } else if (!cJSON_IsObject(form.json.root)) {
        form_fail(&form, "", "the request's body must be a JSON object, in { }");
    } else {
        json_check_keys(&form.json, form.json.root, known);
        if (form.json.failed) {
            fail_with_choices(&form, form.json.culprit->string, "there is no such field; ", known);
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

/* Call after a JSON getter has read `value`: puts its mistake, or the value's absence, in the API's words. */
static bool is_accepted(form *form, const char *field, const cJSON *value, const char *expected) {
    if (!value || form->json.failed) {
        form_fail(form, field, "%sexpected %s", value ? "" : "this is missing; ", expected);
    }
    return !form->failed;
}

const char *form_raw_text(form *form, const char *field) {
    const cJSON *value = form_find(form, field);
    const char *text = json_text(&form->json, value, "");
    return is_accepted(form, field, value, "text") ? text : "";
}

void form_text(form *form, const char *field, char *text, size_t size) {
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
    if (!*text) {
        form_fail(form, field, "this cannot be empty");
    }
}

void form_player_name(form *form, const char *field, char name[NAME_SIZE]) {
    reason why;
    if (!name_normalise(form_raw_text(form, field), name, &why)) {
        form_fail(form, field, "%s", why.text);
    }
}

bool form_bool(form *form, const char *field) {
    const cJSON *value = form_find(form, field);
    bool is_true = json_bool(&form->json, value, false);
    return is_accepted(form, field, value, "true or false") && is_true;
}

int64_t form_integer(form *form, const char *field, int64_t min, int64_t max) {
    const double exact = 0x1p53; /* a JSON number holds no larger one for certain */
    reason expected;
    reason_set(&expected, "a whole number from %.16g to %.16g", fmax((double)min, -exact),
               fmin((double)max, exact));
    const cJSON *value = form_find(form, field);
    int64_t number = json_integer(&form->json, value, min, max, 0);
    return is_accepted(form, field, value, expected.text) ? number : 0;
}

double form_number(form *form, const char *field, double min, double max) {
    reason expected;
    reason_set(&expected, "a number from %.16g to %.16g", min, max);
    const cJSON *value = form_find(form, field);
    double number = json_number(&form->json, value, 0);
    if (is_accepted(form, field, value, expected.text) && (number < min || number > max)) {
        form_fail(form, field, "expected %s", expected.text);
    }
    return form->failed ? 0 : number;
}

int form_choice(form *form, const char *field, const char *const *choices) {
    int index = json_choice(&form->json, form_find(form, field), choices, -1);
    if (index < 0) {
        fail_with_choices(form, field, "", choices);
    }
    return form->failed ? 0 : index;
}

uint32_t form_count(form *form, const char *field, uint32_t max) {
    const cJSON *value = form_find(form, field);
    uint32_t count = json_count(&form->json, value, UINT32_MAX);
    if (is_accepted(form, field, value, "a list") && count > max) {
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
