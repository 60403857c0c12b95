#include "server/spaces/bay.h"

#include <string.h>

#include "common/base/memory.h"
#include "common/base/text.h"
#include "server/base/log.h"
#include "server/store/stored_earlier_scans.h"
#include "server/store/stored_formats.h"

bay *bay_create(const char *name, scans *scans) {
    bay *bay = memory_new(1, sizeof *bay);
    text_copy(bay->status.name, NAME_SIZE, name);
    bay->scan = (scan_slot){.scans = scans, .owner = bay->status.name, .carries_zones = true};
    bay->frame_revision = 1;
    return bay;
}

void bay_free(bay *bay) {
    scan_slot_free(&bay->scan);
    free(bay->former_names);
    free(bay);
}

static uint32_t kept_revision(const bay *bay) {
    return bay->frame_revision + bay->scan.kept_revision;
}

/* A scan that waits to be replaced, under marks in a new frame, has been kept already with its own. */
static void note_saved(bay *bay) {
    bay->saved_revision = kept_revision(bay);
    bay->saved_summary =
        bay->scan.current && bay->scan.carries_zones ? bay->scan.current->summary : (reason){0};
}

void bay_save(bay *bay, saver *saver) {
    if (bay->saved_revision == kept_revision(bay)) {
        return;
    }
    stored_bay stored = {.scene = scan_slot_current(&bay->scan), .is_locked = bay->status.is_locked};
    text_copy(stored.name, sizeof stored.name, bay->status.name);
    if (bay_has_marks(bay)) {
        stored_marks_encode(bay->status.frame, &stored.frame);
    }
    if (bay->saved_summary.text[0] != '\0') {
        store_keep_earlier_scan(saver_change(saver), &stored, bay->saved_summary.text,
                                !bay->scan.carries_zones);
    }
    store_put_bay(saver_change(saver), &stored);
    store_prune_earlier_scans(saver_change(saver), stored.name);
    buffer_free(&stored.frame);
    note_saved(bay);
}

void bay_tick(bay *bay) {
    scan_outcome outcome = scan_slot_settle(&bay->scan, &bay->status.why);
    if (outcome != SCAN_WAITING) {
        bay->status.is_refused = outcome == SCAN_REFUSED;
    }
    bay->scan.carries_zones |= outcome == SCAN_ADOPTED;
}

static void take_stored_marks(bay *bay, const stored_bay *stored) {
    if (stored_marks_decode(&stored->frame, &bay->status.frame)) {
        bay->status.frame_id = bay_frame_id(&bay->status.frame);
    }
}

static void remember_name(bay *bay, const char *name) {
    bay->former_names = memory_grow(bay->former_names, bay->former_name_count, sizeof *bay->former_names);
    text_copy(bay->former_names[bay->former_name_count++].text, NAME_SIZE, name);
}

void bay_restore(bay *bay, const stored_bay *stored) {
    for (uint32_t i = 0; i < stored->former_name_count; i++) {
        remember_name(bay, stored->former_names[i].text);
    }
    bay->status.is_locked = stored->is_locked;
    take_stored_marks(bay, stored);
    scan_slot_restore(&bay->scan, &stored->scene);
    note_saved(bay);
}

bool bay_set_frame(bay *bay, const bay_frame *frame, reason *why) {
    if (!marks_check(&frame->marks, why)) {
        return false;
    }
    if (!content_id_equal(bay->status.frame_id, bay_frame_id(frame))) {
        log_line(LOG_INFO, "%s: has new marks; every headset must align to them", bay->status.name);
    }
    bay->status.frame = *frame;
    bay->status.frame_id = bay_frame_id(frame);
    bay->frame_revision++;
    return true;
}

bool bay_replace_scan(bay *bay, scan *scan, bool is_same_frame, reason *why) {
    bool carried_zones = bay->scan.carries_zones;
    bay->scan.carries_zones &= is_same_frame;
    scan_slot_offer(&bay->scan, scan);
    bool is_adopted = scan_slot_settle(&bay->scan, why) == SCAN_ADOPTED;
    bay->scan.carries_zones = is_adopted || carried_zones;
    bay->status.is_refused &= !is_adopted;
    if (is_adopted && !is_same_frame) {
        bay->status.frame = (bay_frame){0};
        bay->status.frame_id = (content_id){0};
        bay->frame_revision++;
    }
    return is_adopted;
}

bool bay_bring_back(bay *bay, scan *scan, const stored_bay *earlier, reason *why) {
    if (!bay_replace_scan(bay, scan, false, why)) {
        return false;
    }
    if (earlier->scene.zones) {
        scan_slot_restore_zones(&bay->scan, earlier->scene.zones);
    }
    take_stored_marks(bay, earlier);
    log_line(LOG_INFO, "%s: has an earlier scan again, with its marks and zones", bay->status.name);
    return true;
}

void bay_forget_zones(bay *bay) {
    bay->scan.carries_zones = false;
}

bool bay_set_zones(bay *bay, const scene *zones, reason *why) {
    bool is_set = scan_slot_set_zones(&bay->scan, zones, why);
    bay->scan.carries_zones |= is_set;
    return is_set;
}

void bay_rename(bay *bay, const char *name, saver *saver) {
    log_line(LOG_INFO, "%s: now called %s", bay->status.name, name);
    bay_save(bay, saver); /* one that has only just been made has no row to rename */
    remember_name(bay, bay->status.name);
    store_rename_bay(saver_change(saver), bay->status.name, name);
    text_copy(bay->status.name, NAME_SIZE, name);
    bay->frame_revision++;
}

bool bay_was_called(const bay *bay, const char *name) {
    for (uint32_t i = 0; i < bay->former_name_count; i++) {
        if (strcmp(bay->former_names[i].text, name) == 0) {
            return true;
        }
    }
    return false;
}

void bay_forget_name(bay *bay, const char *name) {
    for (uint32_t i = bay->former_name_count; i-- > 0;) {
        if (strcmp(bay->former_names[i].text, name) == 0) {
            bay->former_names[i] = bay->former_names[--bay->former_name_count];
        }
    }
}

void bay_set_locked(bay *bay, bool is_locked) {
    bay->frame_revision += bay->status.is_locked != is_locked;
    bay->status.is_locked = is_locked;
}

bool bay_has_marks(const bay *bay) {
    return !content_id_is_none(bay->status.frame_id);
}

uint32_t bay_revision(const bay *bay) {
    return bay->frame_revision + bay->scan.revision;
}

bay_status bay_describe(const bay *bay) {
    bay_status status = bay->status;
    status.scene = blob_id(scan_slot_current(&bay->scan).scan);
    status.is_scanned = scan_slot_is_scanned(&bay->scan);
    status.is_busy = scan_slot_is_busy(&bay->scan);
    return status;
}
