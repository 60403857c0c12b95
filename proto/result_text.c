#include "proto/result_text.h"

static void write_seconds(buffer *text, uint64_t microseconds) {
    if (microseconds > 0) {
        buffer_printf(text, "%10.3f", (double)microseconds / 1e6);
    } else {
        buffer_printf(text, "%10s", "-");
    }
}

void result_text(const entrant entrants[MAX_SEATS], buffer *text) {
    buffer_printf(text, "place  score      time      best  contacts  name\n");
    for (uint32_t place = 1; place <= MAX_SEATS; place++) {
        int seat = entrant_in_place(entrants, place);
        if (seat != NO_SEAT) {
            const game_standing *standing = &entrants[seat].standing;
            buffer_printf(text, "%5u  %5u", place, standing->score);
            write_seconds(text, standing->time_us);
            write_seconds(text, standing->best_us);
            buffer_printf(text, "  %8u  %s\n", standing->contacts, entrants[seat].name);
        }
    }
}
