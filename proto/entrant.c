#include "proto/entrant.h"

uint32_t entrant_count(const entrant entrants[MAX_SEATS]) {
    uint32_t count = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        count += entrants[seat].plays;
    }
    return count;
}

int entrant_in_place(const entrant entrants[MAX_SEATS], uint32_t place) {
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (entrants[seat].plays && entrants[seat].standing.place == place) {
            return seat;
        }
    }
    return NO_SEAT;
}
