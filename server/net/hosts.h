/* The addresses by which other devices reach this machine. Nobody can type 0.0.0.0 into a tablet. */
#pragma once

#include <netinet/in.h>
#include <stddef.h>

enum { HOSTS_MAX = 16 };

typedef struct {
    char names[HOSTS_MAX][INET_ADDRSTRLEN];
    int count; /* at least 1: loopback, on a machine with no network */
} host_list;

/* The likeliest to work for a guest comes first: the network with most of the `clients` (IPv4 addresses, in
 * network order), then the one with the default route. Containers' bridges and tunnels come last. */
host_list hosts_reaching(const char *bind, const uint32_t *clients, size_t client_count);
