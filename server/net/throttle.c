#include "server/net/throttle.h"

/* The address's entry, or else the one with the least to remember. */
static throttle_entry *entry_for(throttle *throttle, uint32_t address) {
    throttle_entry *spare = throttle->entries;
    for (throttle_entry *entry = spare; entry < throttle->entries + THROTTLE_ADDRESSES; entry++) {
        if (entry->address == address) {
            return entry;
        }
        spare = entry->clear_at < spare->clear_at ? entry : spare;
    }
    *spare = (throttle_entry){.address = address};
    return spare;
}

int64_t throttle_take(throttle *throttle, uint32_t address, int64_t now) {
    throttle_entry *entry = entry_for(throttle, address);
    /* A clock that was set back counts as no time at all. */
    int64_t owed = entry->clear_at - (now > entry->tried_at ? now : entry->tried_at);
    owed = owed < 0 ? 0 : owed;
    entry->tried_at = now;
    int64_t most = throttle->burst * throttle->time_per_try;
    int64_t wait = owed + throttle->time_per_try - most;
    entry->clear_at = now + owed + (wait > 0 ? 0 : throttle->time_per_try);
    return wait > 0 ? wait : 0;
}

void throttle_give_back(throttle *throttle, uint32_t address) {
    entry_for(throttle, address)->clear_at -= throttle->time_per_try;
}
