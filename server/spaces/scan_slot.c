#include "server/spaces/scan_slot.h"

#include "common/scene/scene_check.h"
#include "proto/stored/scene_codec.h"
#include "server/base/log.h"

static void replace_blob(blob **held, blob *next) {
    blob_retain(next);
    blob_release(*held);
    *held = next;
}

void scan_slot_free(scan_slot *slot) {
    scans_release(slot->scans, slot->current);
    scans_release(slot->scans, slot->incoming);
    blob_release(slot->zones);
    blob_release(slot->outline);
    blob_release(slot->incoming_zones);
}

static void offer(scan_slot *slot, scan *scan, blob *zones) {
    scans_release(slot->scans, slot->incoming);
    slot->incoming = scan;
    replace_blob(&slot->incoming_zones, zones);
    slot->revision++;
    slot->kept_revision += scan && scan->loading.is_done;
}

void scan_slot_offer(scan_slot *slot, scan *scan) {
    offer(slot, scan, NULL);
}

static bool has_loaded_incoming(const scan_slot *slot) {
    return slot->incoming && slot->incoming->loading.is_done && slot->incoming->outline;
}

stored_scene scan_slot_current(const scan_slot *slot) {
    return (stored_scene){slot->current ? slot->current->whole : NULL, slot->zones};
}

stored_scene scan_slot_latest(const scan_slot *slot) {
    return has_loaded_incoming(slot) ? (stored_scene){slot->incoming->whole, slot->incoming_zones}
                                     : scan_slot_current(slot);
}

content_id scene_version(stored_scene scene) {
    const content_id parts[] = {blob_id(scene.scan), blob_id(scene.zones)};
    return scene.zones ? content_id_of(parts, sizeof parts) : parts[0];
}

bool scan_slot_lags(const scan_slot *slot, const scan_slot *leader) {
    stored_scene own = scan_slot_latest(slot), wanted = scan_slot_latest(leader);
    return wanted.scan && !(content_id_equal(blob_id(own.scan), wanted.scan->id) &&
                            content_id_equal(blob_id(own.zones), blob_id(wanted.zones)));
}

void scan_slot_follow(scan_slot *slot, const scan_slot *leader) {
    if (scan_slot_lags(slot, leader)) {
        scan *scan = has_loaded_incoming(leader) ? leader->incoming : leader->current;
        scan->references++;
        offer(slot, scan, scan_slot_latest(leader).zones);
    }
}

void scan_slot_restore(scan_slot *slot, const stored_scene *stored) {
    if (stored->scan) {
        offer(slot, scans_add_stored(slot->scans, stored->scan), stored->zones);
        scan_slot_settle(slot, &(reason){0});
    }
}

void scan_slot_count_upload(scan_slot *slot, int change) {
    slot->upload_count += change;
    slot->revision++;
}

static blob *encode_zones(const scene *scene) {
    buffer bytes = {0};
    zones_encode(scene, &bytes);
    return blob_create(&bytes);
}

/* The present zones, or NULL if there are none. */
static blob *zones_to_carry(const scan_slot *slot) {
    scene shapes = {0};
    if (slot->outline) {
        scene_decode(slot->outline->bytes.data, slot->outline->bytes.size, &shapes, &(reason){0});
    }
    blob *zones = shapes.keep_out_count > 0 ? encode_zones(&shapes) : NULL;
    scene_free(&shapes);
    return zones;
}

/* NULL if the zones do not fit the scan. */
static blob *outline_with(const scan *scan, const blob *zones, reason *why) {
    if (!zones) {
        return blob_retain(scan->outline);
    }
    scene shapes = {0};
    buffer bytes = {0};
    if (scene_decode(scan->outline->bytes.data, scan->outline->bytes.size, &shapes, why) &&
        zones_decode(&zones->bytes, &shapes, why)) {
        scene_encode(&shapes, SCENE_WITHOUT_MESH, &bytes);
    }
    scene_free(&shapes);
    return bytes.data ? blob_create(&bytes) : NULL;
}

/* Zones that are the scan's own are held as none, so that one scene has one version. */
static bool apply_zones(scan_slot *slot, const scan *scan, blob *zones, reason *why) {
    blob *outline = outline_with(scan, zones, why);
    if (!outline) {
        return false;
    }
    replace_blob(&slot->zones, content_id_equal(outline->id, scan->outline->id) ? NULL : zones);
    blob_release(slot->outline);
    slot->outline = outline;
    slot->revision++;
    slot->kept_revision++;
    return true;
}

void scan_slot_restore_zones(scan_slot *slot, blob *zones) {
    apply_zones(slot, slot->current, zones, &(reason){0});
}

static bool adopt_incoming(scan_slot *slot, reason *why) {
    scan *scan = slot->incoming;
    if (!scan->outline) {
        *why = scan->summary;
        return false;
    }
    if (!slot->incoming_zones && slot->carries_zones) {
        slot->incoming_zones = zones_to_carry(slot);
    }
    if (!apply_zones(slot, scan, slot->incoming_zones, why)) {
        return false;
    }
    if (scan != slot->current) {
        log_line(LOG_INFO, "%s: has a scene of %s", slot->owner, scan->summary.text);
    }
    slot->incoming = slot->current;
    slot->current = scan;
    return true;
}

scan_outcome scan_slot_settle(scan_slot *slot, reason *why) {
    if (!slot->incoming || !slot->incoming->loading.is_done) {
        return SCAN_WAITING;
    }
    bool is_adopted = adopt_incoming(slot, why);
    offer(slot, NULL, NULL);
    if (!is_adopted) {
        reason_prefix(why, "the scan was refused: ");
        log_line(LOG_WARNING, "%s: %s", slot->owner, why->text);
    }
    return is_adopted ? SCAN_ADOPTED : SCAN_REFUSED;
}

/* The codec takes only sound zones, so they are checked first, in the scan's shapes. */
bool scan_slot_set_zones(scan_slot *slot, const scene *zones, reason *why) {
    if (!slot->current) {
        return refuse(why, "%s has no scan yet", slot->owner);
    }
    scene shapes = {0};
    scene_decode(slot->outline->bytes.data, slot->outline->bytes.size, &shapes, why);
    scene zoned = shapes;
    zoned.keep_outs = zones->keep_outs;
    zoned.keep_out_count = zones->keep_out_count;
    blob *bytes = scene_check(&zoned, why) ? encode_zones(zones) : NULL;
    bool is_set = bytes && apply_zones(slot, slot->current, bytes, why);
    blob_release(bytes);
    scene_free(&shapes);
    return is_set;
}
