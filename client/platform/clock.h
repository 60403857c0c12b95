/* The time, as the app and the client core take it. */
#pragma once

#include <time.h>

/* On a monotonic clock. */
static inline double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
