/* Which of this machine's addresses each peer has dialled.
 *
 * Left to itself, the kernel answers from the address of its own route to the peer. On a machine with two,
 * that may be the other one, and ENet, like any firewall between, drops what comes from a stranger. */
#pragma once

#include <netinet/in.h>

enum { DIALLED_SET_BITS = 11, DIALLED_WAYS = 8 };

typedef struct {
    uint32_t host, dialled;
    uint16_t port;
    uint64_t heard; /* by the table's count; 0 for an empty entry */
} dialled_entry;

/* A set-associative cache. Zeroed, it is empty. */
typedef struct {
    dialled_entry sets[1 << DIALLED_SET_BITS][DIALLED_WAYS];
    uint64_t count;
} dialled_addresses;

/* A host that floods from many ports displaces its own entries first. */
void dialled_note(dialled_addresses *table, const struct sockaddr_in *peer, struct in_addr dialled);

/* INADDR_ANY, which leaves the choice to the kernel, for a peer that is not known. */
struct in_addr dialled_by(const dialled_addresses *table, const struct sockaddr_in *peer);
