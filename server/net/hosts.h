/* The addresses by which other devices reach this machine. Nobody can type 0.0.0.0 into a tablet. */
#pragma once

#include <netinet/in.h>

enum { HOSTS_MAX = 16 };

typedef struct {
    char names[HOSTS_MAX][INET_ADDRSTRLEN];
    int count; /* at least 1: loopback, on a machine with no network */
} host_list;

host_list hosts_reaching(const char *bind);
