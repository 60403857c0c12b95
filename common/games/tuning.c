#include "common/games/tuning.h"

void tuning_set_defaults(void *tuning, const tuning_field *fields, size_t count) {
    for (const tuning_field *field = fields; field < fields + count; field++) {
        *tuning_value(tuning, field) = field->usual;
    }
}

bool tuning_check(const void *tuning, const tuning_field *fields, size_t count, const char *title,
                  reason *why) {
    for (const tuning_field *field = fields; field < fields + count; field++) {
        float value = *(const float *)((const char *)tuning + field->offset);
        if (!(value >= field->low && value <= field->high)) {
            return refuse(why, "%s's %s is %g; expected %g to %g", title, field->name, (double)value,
                          (double)field->low, (double)field->high);
        }
    }
    return true;
}
