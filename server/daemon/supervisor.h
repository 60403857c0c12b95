/* What the daemon tells systemd: that it is ready, that it still ticks, and whether it can save.
 * Started any other way, it sends nothing. */
#pragma once

#include "server/venue/venue.h"

typedef struct {
    uint32_t ticks_between_reports; /* 0: there is no watchdog */
} supervisor;

supervisor supervisor_say_ready(void);

/* Call after each tick, so that the watchdog bites when the ticks stop, whatever else still runs. */
void supervisor_tick(const supervisor *supervisor, const venue *venue);

void supervisor_say_stopping(void);
