/* A request's JSON body, read field by field, with errors that a page can show beside the field.
 * The getters of common/json/json.h judge each value; this finds it by its path, and words the API's answer.
 *
 * The first mistake sticks, and later getters give zero. So a route reads everything and asks once:
 *
 *     form form = form_open(exchange, FIELDS("name", "minutes"));
 *     form_text(&form, "name", name, sizeof name);
 *     int64_t minutes = form_has(&form, "minutes") ? form_integer(&form, "minutes", 1, 600) : 30;
 *     if (!form_close(&form)) {
 *         return; // it has answered 400 with {"error", "field"}
 *     }
 *
 * A field may be a path, such as "players[2].name". */
#pragma once

#include "common/json/json.h"
#include "server/base/name.h"
#include "server/http/http.h"

#define FIELDS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    char text[64];
} field_path;

typedef struct {
    http_exchange *exchange;
    json json;
    bool failed;
    field_path field; /* of the mistake; empty if it is the body's as a whole */
    reason why;
} form;

/* `known` ends with NULL, and any other field at the top is a mistake. No body counts as {}. */
form form_open(http_exchange *exchange, const char *const *known);

/* Frees every value. False means that it has answered the exchange with the mistake. */
bool form_close(form *form);

/* Records a mistake of the route's own finding. */
PRINTF_LIKE(3) void form_fail(form *form, const char *field, const char *format, ...);

/* form_text(&form, form_path("players[%u].name", i).text, ...) */
PRINTF_LIKE(1) field_path form_path(const char *format, ...);

/* NULL if it is absent. A null is there, and is no value that the getters below accept. */
const cJSON *form_find(const form *form, const char *field);

/* Whether it is there and not null. */
bool form_has(const form *form, const char *field);

/* For all of these, absence is a mistake. */

/* Exactly as it was sent, until the form is closed. */
const char *form_raw_text(form *form, const char *field);

/* Printable, not empty, and without the spaces around it. */
void form_text(form *form, const char *field, char *text, size_t size);

/* One that somebody plays under, normalised. It may be empty. */
void form_player_name(form *form, const char *field, char name[NAME_SIZE]);

bool form_bool(form *form, const char *field);
int64_t form_integer(form *form, const char *field, int64_t min, int64_t max);
double form_number(form *form, const char *field, double min, double max);

/* The index of a text in `choices`, which ends with NULL. */
int form_choice(form *form, const char *field, const char *const *choices);

/* A list's length. */
uint32_t form_count(form *form, const char *field, uint32_t max);

/* A query parameter from 1 to `max`; when it is absent the value stays. False means that it has answered. */
bool query_integer(http_exchange *exchange, const char *name, int64_t max, int64_t *value);
