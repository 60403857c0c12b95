#include "server/base/log.h"

#include <poll.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

const char *const log_level_names[] = {"debug", "info", "warning", "error", "nothing", NULL};

static log_level lowest_shown = LOG_INFO;
static bool is_journal;

/* The variable is inherited, so it counts only if it names the stream that we have. */
static bool writes_to_journal(void) {
    const char *named = getenv("JOURNAL_STREAM");
    struct stat stream;
    if (!named || fstat(STDERR_FILENO, &stream) != 0) {
        return false;
    }
    char own[48];
    snprintf(own, sizeof own, "%ju:%ju", (uintmax_t)stream.st_dev, (uintmax_t)stream.st_ino);
    return strcmp(named, own) == 0;
}

void log_set_level(log_level lowest) {
    lowest_shown = lowest;
    is_journal = writes_to_journal();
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

    /* The journal has its own clock, and takes the level as a syslog priority. */
    if (is_journal) {
        static const int priorities[] = {[LOG_DEBUG] = 7, [LOG_INFO] = 6, [LOG_WARNING] = 4, [LOG_ERROR] = 3};
        fprintf(stderr, "<%d>%s\n", priorities[level], message);
        return;
    }
    char stamp[32];
    struct tm local;
    time_t now = time(NULL);
    strftime(stamp, sizeof stamp, "%F %T", localtime_r(&now, &local));
    fprintf(stderr, "%s %-7s %s\n", stamp, log_level_names[level], message);
}
