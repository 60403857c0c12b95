#include "server/spaces/bay.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/scene/scene_check.h"
#include "proto/stored/scene_codec.h"
#include "server/base/log.h"
#include "server/store/stored_formats.h"

bay *bay_create(const char *name, scans *scans, archive *archive) {
    bay *bay = memory_new(1, sizeof *bay);
    text_copy(bay->status.name, NAME_SIZE, name);
    bay->scan = (scan_slot){.scans = scans, .owner = bay->status.name};
    bay->archive = archive;
    bay->frame_revision = 1;
    return bay;
}

void bay_free(bay *bay) {
    job_release(bay->saving.job);
    job_abandon((job *)bay->zoning);
    scene_free(&bay->zones);
    scan_slot_free(&bay->scan);
    free(bay);
}

static uint32_t kept_revision(const bay *bay) {
    return bay->frame_revision + bay->scan.kept_revision;
}

void bay_save(bay *bay) {
    if (bay->saving.saved_revision != kept_revision(bay) && !scan_slot_is_awaited(&bay->scan)) {
        const bay_frame *frame = bay_has_marks(bay) ? &bay->status.frame : NULL;
        job *job = archive_save_bay(bay->archive, &bay->status, frame, scan_slot_whole(&bay->scan));
        save_timer_start(&bay->saving, job, kept_revision(bay));
    }
}

bool bay_outline(const bay *bay, scene *outline, reason *why) {
    const blob *blob = scan_slot_outline(&bay->scan);
    return blob ? scene_decode(blob->bytes.data, blob->bytes.size, outline, why)
                : refuse(why, "%s has no scan yet", bay->status.name);
}

/* While it runs, the slot counts as busy with an upload. */
static void start_zoning(bay *bay, blob *whole) {
    zoning_job *replaced = bay->zoning;
    scan_slot_count_upload(&bay->scan, replaced ? 0 : 1);
    bay->zoning = zoning_start(bay->scan.scans->jobs, whole, &bay->zones);
    job_abandon((job *)replaced);
}

static void carry_zones(bay *bay) {
    scan *incoming = bay->scan.incoming;
    bool has_arrived = incoming && incoming->loading.is_done && incoming->outline;
    if (has_arrived && (bay->zones.keep_out_count > 0 || bay->zoning) &&
        !content_id_equal(incoming->id, bay->zoned_id)) {
        start_zoning(bay, incoming->whole);
        scan_slot_offer(&bay->scan, NULL);
    } else if (bay->zoning && bay->zoning->job.is_done && !incoming) {
        bay->zoned_id = bay->zoning->id;
        scan_slot_offer(&bay->scan, scans_add(bay->scan.scans, bay->zoned_id, &bay->zoning->bytes));
        scan_slot_count_upload(&bay->scan, -1);
        job_release(&bay->zoning->job);
        bay->zoning = NULL;
    }
}

void bay_tick(bay *bay) {
    carry_zones(bay);
    scan_outcome outcome = scan_slot_settle(&bay->scan, &bay->status.why);
    if (outcome != SCAN_WAITING) {
        bay->status.is_refused = outcome == SCAN_REFUSED;
    }
    if (outcome == SCAN_ADOPTED && !bay->zoning) {
        scene_free(&bay->zones);
        bay_outline(bay, &bay->zones, &(reason){0});
    }
    if (save_timer_is_due(&bay->saving, kept_revision(bay))) {
        bay_save(bay);
    }
}

void bay_restore(bay *bay, stored_bay *stored) {
    bay->saving.saved_revision = kept_revision(bay);
    bay->status.is_locked = stored->is_locked;
    if (stored_marks_decode(&stored->frame, &bay->status.frame)) {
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

void bay_forget_zones(bay *bay) {
    scene_free(&bay->zones);
    bay->zoned_id = (content_id){0};
}

void bay_forget_frame(bay *bay) {
    bay_forget_zones(bay);
    bay->status.frame = (bay_frame){0};
    bay->status.frame_id = (content_id){0};
    bay->frame_revision++;
}

bool bay_set_zones(bay *bay, scene *zones, reason *why) {
    scene outline = {0};
    bool is_sound = bay_outline(bay, &outline, why);
    if (is_sound) {
        zoning_apply(&outline, zones);
        is_sound = scene_check(&outline, why);
    }
    scene_free(zones);
    if (!is_sound) {
        scene_free(&outline);
        return false;
    }
    bay_forget_zones(bay);
    bay->zones = outline;
    start_zoning(bay, bay->zoning ? bay->zoning->whole : bay->scan.current->whole);
    return true;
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
    status.scene = blob_id(scan_slot_whole(&bay->scan));
    status.is_busy = scan_slot_is_busy(&bay->scan);
    return status;
}
