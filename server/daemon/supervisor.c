#include "server/daemon/supervisor.h"

#include <systemd/sd-daemon.h>

/* More than systemd's advice of two, since an overloaded machine ticks slowly and is not hung. */
enum { REPORTS_PER_PERIOD = 8 };

supervisor supervisor_say_ready(void) {
    sd_notify(false, "READY=1");
    uint64_t period_us = 0;
    if (sd_watchdog_enabled(false, &period_us) <= 0) {
        return (supervisor){0};
    }
    double ticks = (double)period_us / 1e6 * TICKS_PER_SECOND / REPORTS_PER_PERIOD;
    return (supervisor){.ticks_between_reports = (uint32_t)fmin(ticks + 1, UINT32_MAX)};
}

void supervisor_tick(const supervisor *supervisor, const venue *venue) {
    if (supervisor->ticks_between_reports == 0 || venue->tick % supervisor->ticks_between_reports != 0) {
        return;
    }
    const char *problem = saver_problem(&venue->services.saver);
    if (!problem) {
        sd_notifyf(false, "WATCHDOG=1\nSTATUS=rooms: %u, clients: %u", venue->room_count,
                   venue->visitor_count);
    } else {
        sd_notifyf(false, "WATCHDOG=1\nSTATUS=cannot save: %s", problem);
    }
}

void supervisor_say_stopping(void) {
    sd_notify(false, "STOPPING=1");
}
