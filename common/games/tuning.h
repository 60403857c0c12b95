/* A struct of floats that tunes a game and travels in its world, described by one table. */
#pragma once

#include <stddef.h>

#include "common/base/reason.h"

/* Stored worlds hold the fields in their table's order, and must stay in range: a range may only ever widen.
 */
typedef struct {
    const char *name;
    size_t offset;
    float usual, low, high;
} tuning_field;

#define TUNING_FIELD(type, name) #name, offsetof(type, name)

static inline float *tuning_value(void *tuning, const tuning_field *field) {
    return (float *)((char *)tuning + field->offset);
}

void tuning_set_defaults(void *tuning, const tuning_field *fields, size_t count);

/* `title` names the struct in a refusal: "the handling". */
bool tuning_check(const void *tuning, const tuning_field *fields, size_t count, const char *title,
                  reason *why);
