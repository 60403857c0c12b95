#include "server/venue/admin/room_admin.h"

#include <string.h>

#include "common/base/text.h"
#include "server/base/log.h"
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

static void furnish(room *room, bay *bay, const scan *scan) {
    room_keep(room);
    room_set_bay(room, bay);
    scan = room->bay && room->bay->scan.current ? room->bay->scan.current : scan;
    if (scan && !room->game->card->is_virtual) {
        scan_slot_offer(&room->build.scan, scans_find(&room->services->scans, scan->id));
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
    job_withdraw(room->saving.job);
    archive_rename_room(&venue->services.archive, room->name, name);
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
    const scan_slot *scan = &old->build.scan;
    furnish(room, room->bay, scan->incoming ? scan->incoming : scan->current);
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
    archive_delete_room(&venue->services.archive, room->name);
    return true;
}

static const char *user_of(const venue *venue, const bay *bay) {
    for (uint32_t i = 0; i < venue->room_count; i++) {
        if (venue->rooms[i]->bay == bay) {
            return venue->rooms[i]->name;
        }
    }
    for (uint32_t i = 0; i < venue->desk.station_count; i++) {
        if (strcmp(venue->desk.stations[i]->record.bay, bay->status.name) == 0) {
            return venue->desk.stations[i]->record.name;
        }
    }
    for (uint32_t i = 0; i < venue->visitor_count; i++) {
        if (venue->visitors[i]->bay == bay) {
            return "a headset";
        }
    }
    return NULL;
}

bool room_admin_delete_bay(venue *venue, bay *unwanted, reason *why) {
    const char *user = user_of(venue, unwanted);
    if (user || unwanted->status.is_locked) {
        return user ? refuse(why, "%s is in this scene; move it first", user)
                    : refuse(why, "the scene is locked; unlock it first");
    }
    log_line(LOG_INFO, "%s: deleted by the operator", unwanted->status.name);
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < venue->bay_count; i++) {
        venue->bays[kept_count] = venue->bays[i];
        kept_count += venue->bays[i] != unwanted;
    }
    venue->bay_count = kept_count;
    job_withdraw(unwanted->saving.job);
    archive_delete_bay(&venue->services.archive, unwanted->status.name);
    bay_free(unwanted);
    return true;
}
