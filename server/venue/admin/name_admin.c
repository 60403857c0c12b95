#include "server/venue/admin/name_admin.h"

#include <inttypes.h>

#include "common/base/text.h"
#include "server/base/log.h"
#include "server/room/room_names.h"
#include "server/store/stored_names.h"
#include "server/venue/core/saving.h"

struct unsaved_erasure {
    name_key key;
    change *change;
    unsaved_erasure *next;
};

static void publish(venue *venue) {
    venue->name_changes++;
    for (uint32_t i = 0; i < venue->room_count; i++) {
        room_names_show(venue->rooms[i]);
    }
    for (uint32_t i = 0; i < venue->visitor_count; i++) {
        venue->visitors[i]->has_stale_replay_names = true;
    }
}

void name_admin_hide(venue *venue, const char *name, bool is_hidden) {
    filtered_name hidden = {.key = name_key_of(name)};
    text_copy(hidden.name, sizeof hidden.name, name);
    name_filter **filter = &venue->services.names;
    if (is_hidden ? name_filter_add(filter, &hidden) : name_filter_remove(filter, &hidden.key, false)) {
        store_hide_name(saver_change(&venue->services.saver), name, is_hidden);
        publish(venue);
    }
}

/* Gives whether the name was anywhere. */
static bool erase_from_memory(venue *venue, const name_key *key) {
    bool was_known = name_filter_remove(&venue->services.names, key, false);
    for (uint32_t i = 0; i < venue->room_count; i++) {
        was_known |= room_names_erase(venue->rooms[i], key);
    }
    for (uint32_t i = 0; i < venue->desk.station_count; i++) {
        if (name_erase(venue->desk.stations[i]->record.guest, key)) {
            was_known = true;
            venue->desk.revision++;
        }
    }
    for (uint32_t i = 0; i < venue->visitor_count; i++) {
        visitor *visitor = venue->visitors[i];
        was_known |= name_erase(visitor->identity.name, key);
        for (int seat = 0; seat < MAX_SEATS; seat++) {
            name_erase(visitor->replay_names.seats[seat], key);
        }
    }
    return was_known;
}

typedef struct {
    erasure_listener *listener;
    void *context;
    change *change;
    bool was_in_memory;
} erasure_wait;

static void tell_outcome(void *context, bool is_saved) {
    erasure_wait *wait = context;
    int64_t matches = is_saved ? wait->change->answer : 0;
    wait->listener(wait->context, (erasure_outcome){is_saved, wait->was_in_memory || matches > 0, matches});
    change_release(wait->change);
    free(wait);
}

void name_admin_erase(venue *venue, const char *name, erasure_listener *listener, void *context) {
    saver *saver = &venue->services.saver;
    const name_key key = name_key_of(name);
    bool was_in_memory = erase_from_memory(venue, &key);
    name_filter_add(&venue->services.names, &(filtered_name){.key = key, .is_erased = true});
    publish(venue);
    venue_save(venue); /* so that the erasure is a change of its own, with its own answer */

    change *erasing = saver_change(saver);
    store_erase_player(erasing, &key);
    const unsaved_erasure unsaved = {key, change_retain(erasing), venue->erasures};
    venue->erasures = memory_copy(&unsaved, 1, sizeof unsaved);
    const erasure_wait wait = {listener, context, change_retain(erasing), was_in_memory};
    saver_submit(saver);
    saver_await(saver, tell_outcome, memory_copy(&wait, 1, sizeof wait));
}

static void drop_erasure(unsaved_erasure **place) {
    unsaved_erasure *dropped = *place;
    *place = dropped->next;
    change_release(dropped->change);
    free(dropped);
}

void name_admin_tick(venue *venue) {
    for (unsaved_erasure **place = &venue->erasures; *place;) {
        if (!(*place)->change->is_saved) {
            place = &(*place)->next;
            continue;
        }
        log_line(LOG_INFO, "erased a player from %" PRId64 " results", (*place)->change->answer);
        name_filter_remove(&venue->services.names, &(*place)->key, true);
        drop_erasure(place);
        publish(venue);
    }
}

void name_admin_free(venue *venue) {
    while (venue->erasures) {
        drop_erasure(&venue->erasures);
    }
    name_filter_release(venue->services.names);
}
