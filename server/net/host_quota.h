/* Shares what may be done in one tick among the hosts that ask, so that no one of them can take it all. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { HOST_QUOTA_MAX_TOTAL = 64 };

typedef struct {
    int total, each;
    int used;
    uint32_t takers[HOST_QUOTA_MAX_TOTAL];
} host_quota;

/* False once this host has had `each`, or all hosts together `total`. */
static inline bool host_quota_take(host_quota *quota, uint32_t host) {
    int taken = 0;
    for (int i = 0; i < quota->used; i++) {
        taken += quota->takers[i] == host;
    }
    if (taken >= quota->each || quota->used >= quota->total) {
        return false;
    }
    quota->takers[quota->used++] = host;
    return true;
}
