#include "server/venue/front_desk/free_play.h"

#include "server/base/log.h"
#include "server/venue/front_desk/seating.h"

const char *const desk_mode_names[DESK_MODE_COUNT + 1] = {"free_play", "bookings_only"};

void free_play_set_mode(venue *venue, desk_mode mode) {
    if (mode != venue->desk.mode) {
        log_line(LOG_INFO, "the venue is now in %s", mode == DESK_FREE_PLAY ? "Free play" : "Bookings only");
        venue->desk.mode = mode;
        venue->desk.revision++;
        seating_update(venue);
    }
}

void free_play_tick(venue *venue) {
    desk *desk = &venue->desk;
    for (uint32_t i = 0; i < venue->visitor_count; i++) {
        const station *station = venue->visitors[i]->paired;
        desk->free_play_ticks +=
            station && station->record.booking == 0 && seating_activity(venue, station) == ACTIVITY_PLAYING;
    }
    bool is_due = venue->tick % ((uint64_t)DESK_SECONDS_PER_SAVE * TICKS_PER_SECOND) == 0;
    desk->revision += is_due && desk->free_play_ticks >= TICKS_PER_SECOND;
}
