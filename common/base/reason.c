#include "common/base/reason.h"

#include <stdarg.h>
#include <stdio.h>

#include "common/base/text.h"

void reason_set(reason *why, const char *format, ...) {
    char whole[2 * REASON_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(whole, sizeof whole, format, arguments);
    va_end(arguments);
    text_copy(why->text, sizeof why->text, whole);
}

void reason_prefix(reason *why, const char *format, ...) {
    char prefix[2 * REASON_SIZE]; /* roomy, so that only reason_set cuts it, between characters */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(prefix, sizeof prefix, format, arguments);
    va_end(arguments);
    reason_set(why, "%s%s", prefix, why->text);
}
