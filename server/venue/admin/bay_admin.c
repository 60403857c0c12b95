#include "server/venue/admin/bay_admin.h"

#include <string.h>

#include "server/base/log.h"
#include "server/venue/core/directory.h"
#include "server/venue/core/headset_rules.h"

static bool check_free_name(const venue *venue, const char *name, reason *why) {
    return name_check(name, why) &&
           (!directory_find_bay(venue, name) || refuse(why, "there is already a scene of that name"));
}

bay *bay_admin_create(venue *venue, const char *name, reason *why) {
    return check_free_name(venue, name, why) ? directory_open_bay(venue, name, why) : NULL;
}

static void rename_everywhere(venue *venue, bay *bay, const char *name) {
    desk_rename_bay(&venue->desk, bay->status.name, name);
    saved_tracks_rename_bay(&venue->tracks, bay->status.name, name, &venue->services.saver);
    for (uint32_t i = 0; i < venue->room_count; i++) {
        venue->rooms[i]->settings_revision += venue->rooms[i]->bay == bay;
    }
    for (uint32_t i = 0; i < venue->bay_count; i++) {
        bay_forget_name(venue->bays[i], bay->status.name);
    }
    bay_rename(bay, name, &venue->services.saver);
}

static bool check_unlocked(const bay *bay, reason *why) {
    return !bay->status.is_locked || refuse(why, "the scene is locked; unlock it first");
}

/* The zones are checked as they are set, so they are the last to be checked and the first to change. */
bool bay_admin_change(venue *venue, bay *bay, const bay_change *change, conflict *conflict) {
    reason *why = &conflict->why;
    bool is_renamed = change->name && strcmp(change->name, bay->status.name) != 0;
    bool unlocks = change->is_locked && !*change->is_locked;
    if (!blame(conflict, "name", !is_renamed || check_free_name(venue, change->name, why)) ||
        !blame(conflict, "marks",
               !change->marks ||
                   (marks_check(change->marks, why) && directory_bay_is_editable(venue, bay, why))) ||
        !blame(conflict, "keep_outs",
               !change->zones ||
                   ((unlocks || check_unlocked(bay, why)) && bay_set_zones(bay, change->zones, why)))) {
        return false;
    }
    if (is_renamed) {
        rename_everywhere(venue, bay, change->name);
    }
    if (change->marks) {
        const bay_frame frame = {.marks = *change->marks, .is_from_plan = true};
        if (!content_id_equal(bay_frame_id(&frame), bay->status.frame_id)) {
            bay_set_frame(bay, &frame, why);
        }
    }
    if (change->is_locked) {
        bay_set_locked(bay, *change->is_locked);
    }
    return true;
}

/* A venue with one space need not say which rooms are in it. */
static void gather_unplaced_rooms(const venue *venue, bay *bay) {
    for (uint32_t i = 0; venue->bay_count == 1 && i < venue->room_count; i++) {
        if (headset_bay_has_room(bay->status.name, venue->rooms[i])) {
            room_set_bay(venue->rooms[i], bay);
        }
    }
}

/* A reference, or NULL if the bay cannot take a scan now. */
static scan *admit_scan(venue *venue, const bay *bay, scan *created, reason *why) {
    scans *scans = &venue->services.scans;
    if (!check_unlocked(bay, why) || !directory_bay_is_editable(venue, bay, why) ||
        !scans_have_room_for(scans, created->id, created->size, why)) {
        scan_discard(created);
        return NULL;
    }
    return scans_keep(scans, created);
}

bool bay_admin_replace_scan(venue *venue, bay *bay, scan *created, bool is_same_frame, reason *why) {
    scan *scan = admit_scan(venue, bay, created, why);
    if (!scan || !bay_replace_scan(bay, scan, is_same_frame, why)) {
        return false;
    }
    gather_unplaced_rooms(venue, bay);
    return true;
}

bool bay_admin_bring_back(venue *venue, bay *bay, scan *created, const stored_bay *earlier, reason *why) {
    scan *scan = admit_scan(venue, bay, created, why);
    return scan && bay_bring_back(bay, scan, earlier, why);
}

static const char *user_of(const venue *venue, const bay *bay) {
    for (uint32_t i = 0; i < venue->room_count; i++) {
        if (venue->rooms[i]->bay == bay) {
            return venue->rooms[i]->name;
        }
    }
    for (uint32_t i = 0; i < venue->desk.station_count; i++) {
        if (strcmp(station_bay(venue->desk.stations[i]), bay->status.name) == 0) {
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

bool bay_admin_delete(venue *venue, bay *unwanted, reason *why) {
    const char *user = user_of(venue, unwanted);
    if (user) {
        return refuse(why, "%s is in this scene; move it first", user);
    }
    if (!check_unlocked(unwanted, why)) {
        return false;
    }
    log_line(LOG_INFO, "%s: deleted by the operator", unwanted->status.name);
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < venue->bay_count; i++) {
        venue->bays[kept_count] = venue->bays[i];
        kept_count += venue->bays[i] != unwanted;
    }
    venue->bay_count = kept_count;
    saved_tracks_delete_bay(&venue->tracks, unwanted->status.name, &venue->services.saver);
    store_delete_bay(saver_change(&venue->services.saver), unwanted->status.name);
    bay_free(unwanted);
    return true;
}

bool bay_admin_create_scanned(venue *venue, const char *name, scan *created, conflict *conflict) {
    bay *bay = bay_admin_create(venue, name, &conflict->why);
    if (!bay) {
        scan_discard(created);
        return blame(conflict, "name", false);
    }
    bool is_scanned = bay_admin_replace_scan(venue, bay, created, false, &conflict->why);
    if (!is_scanned) {
        bay_admin_delete(venue, bay, &(reason){0});
    }
    return is_scanned;
}
