/* Limits how often each address may do something: a few tries at once, then one every so often. */
#pragma once

#include <stdint.h>

enum { THROTTLE_ADDRESSES = 256 };

typedef struct {
    uint32_t address;
    int64_t clear_at; /* when all of its tries will have been forgotten */
    int64_t tried_at;
} throttle_entry;

/* Times are in any one unit. Zeroed apart from the first two, it is ready. */
typedef struct {
    int64_t burst, time_per_try;
    throttle_entry entries[THROTTLE_ADDRESSES];
} throttle;

/* Counts a try and returns 0, or returns how long the address must wait first. */
int64_t throttle_take(throttle *throttle, uint32_t address, int64_t now);

/* For a try that was right. */
void throttle_give_back(throttle *throttle, uint32_t address);
