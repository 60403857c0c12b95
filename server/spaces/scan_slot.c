#include "server/spaces/scan_slot.h"

#include "server/base/log.h"

void scan_slot_free(scan_slot *slot) {
    scans_release(slot->scans, slot->current);
    scans_release(slot->scans, slot->incoming);
}

void scan_slot_offer(scan_slot *slot, scan *scan) {
    scans_release(slot->scans, slot->incoming);
    slot->incoming = scan;
    slot->revision++;
}

void scan_slot_count_upload(scan_slot *slot, int change) {
    slot->upload_count += change;
    slot->revision++;
}

scan_outcome scan_slot_settle(scan_slot *slot, reason *why) {
    scan *scan = slot->incoming;
    if (!scan || !scan->loading.is_done) {
        return SCAN_WAITING;
    }
    slot->incoming = NULL;
    slot->revision++;
    if (!scan->outline) {
        reason_set(why, "the scan was refused: %s", scan->summary.text);
        log_line(LOG_WARNING, "%s: %s", slot->owner, why->text);
        scans_release(slot->scans, scan);
        return SCAN_REFUSED;
    }
    if (scan != slot->current) {
        log_line(LOG_INFO, "%s: has a scene of %s", slot->owner, scan->summary.text);
        slot->kept_revision++;
    }
    scans_release(slot->scans, slot->current);
    slot->current = scan;
    return SCAN_ADOPTED;
}

blob *scan_slot_whole(const scan_slot *slot) {
    return slot->current ? slot->current->whole : NULL;
}

blob *scan_slot_outline(const scan_slot *slot) {
    return slot->current ? slot->current->outline : NULL;
}
