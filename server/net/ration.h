/* Shares what may be done in one tick among the hosts that ask, so that no one of them can take it all. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { RATION_MAX_TOTAL = 64 };

typedef struct {
    int total, each;
    int used;
    uint32_t takers[RATION_MAX_TOTAL];
} ration;

static inline bool ration_take(ration *ration, uint32_t host) {
    int taken = 0;
    for (int i = 0; i < ration->used; i++) {
        taken += ration->takers[i] == host;
    }
    if (taken >= ration->each || ration->used >= ration->total) {
        return false;
    }
    ration->takers[ration->used++] = host;
    return true;
}
