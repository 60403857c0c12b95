#include "server/venue/admin/name_admin.h"

#include <string.h>

#include "common/base/text.h"
#include "server/store/stored_names.h"
#include "server/venue/core/saving.h"

static bool conceal(char shown[NAME_SIZE], const char *name) {
    bool is_the_name = strcasecmp(shown, name) == 0;
    if (is_the_name) {
        text_copy(shown, NAME_SIZE, STORE_ANONYMOUS_NAME);
    }
    return is_the_name;
}

/* It may be on the TV at this moment, and a room shows its last result until the next match. */
static void take_off_screens(venue *venue, const char *name) {
    for (uint32_t i = 0; i < venue->room_count; i++) {
        room *room = venue->rooms[i];
        for (int seat = 0; seat < MAX_SEATS; seat++) {
            room->revision += conceal(room->seats[seat].status.name, name);
            room->match_revision += conceal(room->match_status.entrants[seat].name, name);
        }
    }
    for (uint32_t i = 0; i < venue->desk.station_count; i++) {
        venue->desk.revision += conceal(venue->desk.stations[i]->record.guest, name);
    }
}

static void count_change(void *venue, __attribute__((unused)) bool is_saved) {
    ((struct venue *)venue)->name_changes++;
}

/* Pages ask for the leaderboards again when the count changes, so it must wait for the store. */
static void save(venue *venue) {
    venue_save(venue);
    saver_await(&venue->services.saver, count_change, venue);
}

void name_admin_hide(venue *venue, const char *name, bool is_hidden) {
    store_hide_name(saver_change(&venue->services.saver), name, is_hidden);
    if (is_hidden) {
        take_off_screens(venue, name);
    }
    save(venue);
}

change *name_admin_erase(venue *venue, const char *name) {
    change *erasing = change_retain(saver_change(&venue->services.saver));
    store_erase_player(erasing, name);
    take_off_screens(venue, name);
    save(venue);
    return erasing;
}
