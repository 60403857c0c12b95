#include "server/rooms/bay.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "server/daemon/log.h"

bay *bay_create(const char *name, scans *scans, archive *archive) {
    bay *bay = memory_new(1, sizeof *bay);
    text_copy(bay->status.name, NAME_SIZE, name);
    bay->scan = (scan_slot){.scans = scans, .owner = bay->status.name};
    bay->archive = archive;
    return bay;
}

void bay_free(bay *bay) {
    job_release(bay->saving.job);
    scan_slot_free(&bay->scan);
    free(bay);
}

static uint32_t kept_revision(const bay *bay) {
    return bay->frame_revision + bay->scan.kept_revision;
}

void bay_save(bay *bay) {
    if (bay->saving.saved_revision != kept_revision(bay) && !scan_slot_is_awaited(&bay->scan)) {
        const bay_frame *frame = bay_has_marks(bay) ? &bay->status.frame : NULL;
        job *job = archive_save_bay(bay->archive, bay->status.name, frame, scan_slot_whole(&bay->scan));
        save_timer_start(&bay->saving, job, kept_revision(bay));
    }
}

void bay_tick(bay *bay) {
    scan_outcome outcome = scan_slot_settle(&bay->scan, &bay->status.why);
    if (outcome != SCAN_WAITING) {
        bay->status.is_refused = outcome == SCAN_REFUSED;
    }
    if (save_timer_is_due(&bay->saving, kept_revision(bay))) {
        bay_save(bay);
    }
}

void bay_restore(bay *bay, stored_bay *stored) {
    if (archive_decode_frame(&stored->frame, &bay->status.frame)) {
        bay->status.frame_id = bay_frame_id(&bay->status.frame);
    }
    if (stored->scene.size > 0) {
        content_id id = content_id_of(stored->scene.data, stored->scene.size);
        scan_slot_offer(&bay->scan, scans_add(bay->scan.scans, id, &stored->scene));
    }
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

bool bay_has_marks(const bay *bay) {
    return !content_id_is_none(bay->status.frame_id);
}

uint32_t bay_revision(const bay *bay) {
    return bay->frame_revision + bay->scan.revision;
}

bay_status bay_describe(const bay *bay) {
    bay_status status = bay->status;
    status.scene = blob_id(scan_slot_whole(&bay->scan));
    status.is_busy = scan_slot_is_busy(&bay->scan);
    return status;
}
