#include "server/daemon/log.h"

#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

const char *const log_level_names[] = {"debug", "info", "warning", "error", "nothing", NULL};

static log_level lowest_shown = LOG_INFO;

void log_set_level(log_level lowest) {
    lowest_shown = lowest;
}

void log_line(log_level level, const char *format, ...) {
    if (level < lowest_shown) {
        return;
    }
    /* A reader that has stopped reading must not stop the ticks as well. */
    if (poll(&(struct pollfd){.fd = STDERR_FILENO, .events = POLLOUT}, 1, 0) == 0) {
        return;
    }
    char message[2 * REASON_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    char stamp[32];
    struct tm local;
    time_t now = time(NULL);
    strftime(stamp, sizeof stamp, "%F %T", localtime_r(&now, &local));
    fprintf(stderr, "%s %-7s %s\n", stamp, log_level_names[level], message);
}
