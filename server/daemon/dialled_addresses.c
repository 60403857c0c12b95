#include "server/daemon/dialled_addresses.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Fibonacci hashing. */
static size_t set_of(const struct sockaddr_in *peer) {
    uint64_t key = (uint64_t)peer->sin_addr.s_addr << 16 | peer->sin_port;
    return (size_t)(key * UINT64_C(0x9E3779B97F4A7C15) >> (64 - DIALLED_SET_BITS));
}

static bool is_of(const dialled_entry *entry, const struct sockaddr_in *peer) {
    return entry->host == peer->sin_addr.s_addr && entry->port == peer->sin_port;
}

/* Its own; or else the stalest, of its host's entries once that host has half of the set. */
static dialled_entry *entry_for(dialled_entry set[DIALLED_WAYS], const struct sockaddr_in *peer) {
    dialled_entry *stalest = set, *stalest_of_host = NULL;
    int count_of_host = 0;
    for (dialled_entry *each = set; each < set + DIALLED_WAYS; each++) {
        if (is_of(each, peer)) {
            return each;
        }
        stalest = each->heard < stalest->heard ? each : stalest;
        if (each->host == peer->sin_addr.s_addr) {
            count_of_host++;
            stalest_of_host =
                !stalest_of_host || each->heard < stalest_of_host->heard ? each : stalest_of_host;
        }
    }
    return count_of_host >= DIALLED_WAYS / 2 ? stalest_of_host : stalest;
}

void dialled_note(dialled_addresses *table, const struct sockaddr_in *peer, struct in_addr dialled) {
    *entry_for(table->sets[set_of(peer)], peer) = (dialled_entry){.host = peer->sin_addr.s_addr,
                                                                  .port = peer->sin_port,
                                                                  .dialled = dialled.s_addr,
                                                                  .heard = ++table->count};
}

struct in_addr dialled_by(const dialled_addresses *table, const struct sockaddr_in *peer) {
    const dialled_entry *set = table->sets[set_of(peer)];
    for (int i = 0; i < DIALLED_WAYS; i++) {
        if (is_of(&set[i], peer)) {
            return (struct in_addr){set[i].dialled};
        }
    }
    return (struct in_addr){INADDR_ANY};
}
