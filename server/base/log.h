/* One line on standard error for each thing that an operator might ask about. Any thread may log. */
#pragma once

#include "common/base/reason.h"

typedef enum { LOG_DEBUG, LOG_INFO, LOG_WARNING, LOG_ERROR, LOG_NOTHING } log_level;

extern const char *const log_level_names[]; /* ends with NULL */

/* Call before any thread starts. The default is LOG_INFO. */
void log_set_level(log_level lowest);

PRINTF_LIKE(2) void log_line(log_level level, const char *format, ...);
