#include "server/venue/admin/room_admin.h"

#include <string.h>

#include "common/base/text.h"
#include "server/base/log.h"
#include "server/room/control.h"
#include "server/venue/core/directory.h"
#include "server/venue/core/travel.h"

static bool check_free_name(const venue *venue, const char *name, reason *why) {
    return name_check(name, why) &&
           (!directory_find(venue, name) || refuse(why, "there is already a room called %s", name));
}

static bool check_own(const room *room, reason *why) {
    return !room->is_standing ||
           refuse(why, "%s is set in the configuration file; change it there", room->name);
}

/* `earlier` may be NULL. */
static void furnish(room *room, bay *bay, const scan_slot *earlier) {
    room_keep(room);
    room_set_bay(room, bay);
    const scan_slot *scan = room->bay && room->bay->scan.current ? &room->bay->scan : earlier;
    if (scan && !room->game->card->is_virtual) {
        scan_slot_follow(&room->build.scan, scan);
    }
    world_build_request(&room->build, &(layout){.seed = rng_next(&room->services->rng)});
}

room *room_admin_create(venue *venue, const char *name, const char *game, const char *bay_name, reason *why) {
    bay *bay = NULL;
    if (!check_free_name(venue, name, why) || !directory_game(game, why) ||
        (bay_name[0] != '\0' &&
         !(name_check(bay_name, why) && (bay = directory_open_bay(venue, bay_name, why))))) {
        return NULL;
    }
    room *room = directory_open(venue, name, game, why);
    if (room) {
        furnish(room, bay, NULL);
    }
    return room;
}

bool room_admin_rename(venue *venue, room *room, const char *name, reason *why) {
    if (strcmp(room->name, name) == 0) {
        return true;
    }
    if (!check_own(room, why) || !check_free_name(venue, name, why)) {
        return false;
    }
    log_line(LOG_INFO, "%s: now called %s", room->name, name);
    store_rename_room(saver_change(&venue->services.saver), room->name, name);
    text_copy(room->former_name, NAME_SIZE, room->name);
    text_copy(room->name, NAME_SIZE, name);
    room_keep(room);
    for (uint32_t i = 0; i < venue->visitor_count; i++) {
        if (venue->visitors[i]->room == room) {
            travel_announce(venue->visitors[i]);
        }
    }
    desk_rename_room(&venue->desk, room->former_name, room->name);
    return true;
}

/* `next` may be NULL. */
static void move_everyone(venue *venue, const room *old, room *next) {
    for (uint32_t i = 0; i < venue->visitor_count; i++) {
        visitor *visitor = venue->visitors[i];
        if (visitor->room != old) {
            continue;
        }
        bool was_seated = visitor->seat != NO_SEAT;
        travel_to_staging(venue, visitor);
        if (next && travel_enter(venue, visitor, next, was_seated, &(reason){0})) {
            travel_announce(visitor);
        }
    }
}

room *room_admin_set_game(venue *venue, room *old, const char *game_name, reason *why) {
    const game *game = directory_game(game_name, why);
    if (game == old->game) {
        return old;
    }
    if (!game || !check_own(old, why) || !room_is_editable(old, why)) {
        return NULL;
    }
    log_line(LOG_INFO, "%s: now plays %s", old->name, game->name);
    room *room = directory_replace(venue, old, game);
    room_set_bay(room, old->bay);
    move_everyone(venue, old, room);
    furnish(room, room->bay, &old->build.scan);
    return room;
}

bool room_admin_set_bay(venue *venue, room *room, const char *name, reason *why) {
    if (room->game->card->is_virtual) {
        return refuse(why, "%s is not played in a real space, so every bay has it", room->game->card->title);
    }
    for (uint32_t i = 0; i < venue->visitor_count; i++) {
        const visitor *visitor = venue->visitors[i];
        bool is_seated_headset = visitor->room == room && visitor->seat != NO_SEAT && visitor->bay;
        if (is_seated_headset && strcmp(visitor->bay->status.name, name) != 0) {
            return refuse(why, "%s is seated there, in bay %s", room->seats[visitor->seat].status.name,
                          visitor->bay->status.name);
        }
    }
    bay *bay =
        name_check(name, why) && room_is_editable(room, why) ? directory_open_bay(venue, name, why) : NULL;
    if (bay) {
        room_keep(room);
        room_set_bay(room, bay);
    }
    return bay != NULL;
}

bool room_admin_close(venue *venue, room *room, reason *why) {
    if (!check_own(room, why)) {
        return false;
    }
    log_line(LOG_INFO, "%s: closed by the operator", room->name);
    move_everyone(venue, room, NULL);
    directory_retire(venue, room);
    store_delete_room(saver_change(&venue->services.saver), room->name);
    return true;
}

static bool apply_settings(room *room, const room_change *change, conflict *conflict) {
    const game_card *card = room->game->card;
    bool is_done = blame(conflict, "goal", room_configure(room, &change->settings, &conflict->why));
    for (int i = 0; i < card->option_count && is_done; i++) {
        int32_t value = change->options.values[i];
        is_done = !change->sets_option[i] || value == room->build.options.values[i] ||
                  control_set_option(room, (uint32_t)i, value, &conflict->why);
        if (!is_done) {
            snprintf(conflict->field, sizeof conflict->field, "options.%s", card->options[i].name);
        }
    }
    return is_done;
}

room *room_admin_open(venue *venue, const room_change *change, conflict *conflict) {
    room *room = room_admin_create(venue, change->name, change->game->name, change->bay, &conflict->why);
    if (room && !apply_settings(room, change, conflict)) {
        room_admin_close(venue, room, &(reason){0});
        return NULL;
    }
    return room;
}

static bool wants_other_bay(const room *room, const room_change *change) {
    return *change->bay && !(room->bay && strcmp(room->bay->status.name, change->bay) == 0);
}

/* The name goes last, so that after a refusal the room is still at the request's address. */
room *room_admin_change(venue *venue, room *room, const room_change *change, conflict *conflict) {
    reason *why = &conflict->why;
    room = room_admin_set_game(venue, room, change->game->name, why);
    if (blame(conflict, "game", room != NULL) && room &&
        blame(conflict, "bay",
              !wants_other_bay(room, change) || room_admin_set_bay(venue, room, change->bay, why)) &&
        apply_settings(room, change, conflict) &&
        blame(conflict, "name", !*change->name || room_admin_rename(venue, room, change->name, why))) {
        room_keep(room);
        return room;
    }
    return NULL;
}
