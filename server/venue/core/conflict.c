#include "server/venue/core/conflict.h"

#include "common/base/text.h"

bool blame(conflict *conflict, const char *field, bool is_done) {
    if (!is_done) {
        text_copy(conflict->field, sizeof conflict->field, field);
    }
    return is_done;
}
