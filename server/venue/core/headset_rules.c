#include "server/venue/core/headset_rules.h"

#include <string.h>

#include "common/base/text.h"
#include "server/room/seats.h"
#include "server/venue/core/directory.h"

/* A headset's own settings know nothing of a renaming. */
static const char *present_name(const venue *venue, const char *name) {
    for (uint32_t i = 0; i < venue->bay_count; i++) {
        if (bay_was_called(venue->bays[i], name) && !directory_find_bay(venue, name)) {
            return venue->bays[i]->status.name;
        }
    }
    return name;
}

static const char *bay_name_of(const venue *venue, const visitor *visitor, const station_report *report) {
    if (visitor->paired && visitor->paired->record.bay[0] != '\0') {
        return visitor->paired->record.bay;
    }
    if (visitor->bay && strcmp(report->bay, visitor->station.bay) == 0) {
        return visitor->bay->status.name; /* even if another has since been given its old name */
    }
    return present_name(venue, report->bay[0] != '\0' ? report->bay : DEFAULT_BAY);
}

static void note_at_desk(desk *desk, station *station, const visitor *visitor) {
    if (visitor->bay && strcmp(station->record.bay, visitor->bay->status.name) != 0) {
        text_copy(station->record.bay, NAME_SIZE, visitor->bay->status.name);
        desk->revision++;
    }
    station->report = visitor->station;
    station->has_reported = true;
}

bool headset_receive_report(venue *venue, visitor *visitor, const station_report *report, reason *why) {
    bay *bay = NULL;
    if (visitor->has_token && !report->is_screen &&
        !(bay = directory_open_bay(venue, bay_name_of(venue, visitor, report), why))) {
        return false;
    }
    if (bay != visitor->bay && visitor->seat != NO_SEAT) {
        return refuse(why, "leave the room before changing to another bay");
    }
    visitor_set_bay(visitor, bay);
    visitor->station = *report;
    visitor->has_reported = true;
    if (visitor->paired) {
        note_at_desk(&venue->desk, visitor->paired, visitor);
    }
    return true;
}

bool headset_has_leave(venue *venue, const visitor *visitor) {
    const station *station = visitor->paired;
    if (!station) {
        return visitor->has_token;
    }
    return station_leave_ticks(station, venue->tick) > 0 ||
           (peer_holds_key(&visitor->peer) && station->record.booking == 0 && !station->record.is_spent);
}

static bool refuse_without_leave(const char *place, reason *why) {
    return refuse(why, "%s is set up already; to change it, staff press Allow set-up in the console", place);
}

typedef bool bay_rule(const bay_status *bay, bool has_leave);

static bool check_bay(venue *venue, const visitor *visitor, bay_rule *takes, reason *why) {
    bay_status bay = bay_describe(visitor->bay);
    if (bay.is_locked) {
        return refuse(why, "the scene of %s is locked; staff can unlock it in the console", bay.name);
    }
    return takes(&bay, headset_has_leave(venue, visitor)) || refuse_without_leave(bay.name, why);
}

bool headset_set_frame(venue *venue, visitor *visitor, const bay_frame *frame, reason *why) {
    if (!visitor->bay) {
        return refuse(why, "only a headset can set a bay's marks");
    }
    if (!directory_bay_is_editable(venue, visitor->bay, why)) {
        return false;
    }
    bay *bay = visitor->bay;
    bool are_new = !content_id_equal(bay_frame_id(frame), bay->status.frame_id);
    bool is_new_space = are_new && visitor_is_unaligned(visitor);
    bool only_shares_anchor = !are_new && headset_has_leave(venue, visitor);
    if (!(only_shares_anchor || check_bay(venue, visitor, bay_takes_marks, why)) ||
        !bay_set_frame(bay, frame, why)) {
        return false;
    }
    if (is_new_space) {
        bay_forget_zones(bay);
    }
    return true;
}

bool headset_bay_has_room(const char *bay, const room *room) {
    if (room->bay) {
        return strcmp(room->bay->status.name, bay) == 0;
    }
    const scan_slot *slot = &room->build.scan;
    const scan *latest = slot->incoming ? slot->incoming : slot->current;
    return room->game->card->is_virtual ||
           (slot->upload_count == 0 && (!latest || (latest->loading.is_done && latest->is_bare)));
}

bool headset_may_sit_in(const visitor *visitor, const room *room, reason *why) {
    return !visitor->bay || headset_bay_has_room(visitor->bay->status.name, room) ||
           refuse(why, "%s is played in another space; this headset is in %s", room->name,
                  visitor->bay->status.name);
}

bool headset_may_be_ready(const visitor *visitor, reason *why) {
    return !visitor_is_misplaced(visitor) || seats_taken(visitor->room) == 1 ||
           refuse(why,
                  "this headset is not aligned with the room; touch the marks before playing with others");
}

scan_slot *headset_upload_target(venue *venue, visitor *visitor, reason *why) {
    if (visitor->bay && visitor_is_unaligned(visitor) && bay_has_marks(visitor->bay)) {
        reason_set(why, "align this headset first, so that its scan fits the marks");
    } else if (visitor->bay) {
        return check_bay(venue, visitor, bay_takes_scan, why) ? &visitor->bay->scan : NULL;
    } else if (visitor->seat == NO_SEAT) {
        reason_set(why, "only a seated player can do that");
    } else if (visitor->room->bay) {
        reason_set(why, "%s takes its scene from the headsets in %s; use another room", visitor->room->name,
                   visitor->room->bay->status.name);
    } else if (!room_is_open_to(visitor->room, headset_has_leave(venue, visitor), why)) {
        return NULL;
    } else if (!headset_has_leave(venue, visitor) && scan_slot_is_scanned(&visitor->room->build.scan)) {
        refuse_without_leave(visitor->room->name, why);
    } else if (room_is_editable(visitor->room, why)) {
        return &visitor->room->build.scan;
    }
    return NULL;
}
