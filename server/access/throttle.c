#include "server/access/throttle.h"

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
    int64_t most = throttle->burst * throttle->time_per_try, owed = entry->clear_at - now;
    owed = owed < 0 ? 0 : owed > most ? most : owed; /* more than the most: the clock was set back */
    int64_t wait = owed + throttle->time_per_try - most;
    entry->clear_at = now + owed + (wait > 0 ? 0 : throttle->time_per_try);
    return wait > 0 ? wait : 0;
}

void throttle_give_back(throttle *throttle, uint32_t address) {
    entry_for(throttle, address)->clear_at -= throttle->time_per_try;
}
