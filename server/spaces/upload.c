#include "server/spaces/upload.h"

#include "proto/stored/scene_codec.h"

bool upload_begin(upload *upload, scan_slot *target, const offer_message *offer, int *slots_used,
                  reason *why) {
    if (offer->size == 0 || offer->size > SCENE_MAX_ENCODED_SIZE) {
        return refuse(why, "the scene is %u bytes; the limit is %d", offer->size, SCENE_MAX_ENCODED_SIZE);
    }
    if (!scans_have_room_for(target->scans, offer->scene, offer->size, why)) {
        return false;
    }
    *upload = (struct upload){.target = target, .slots_used = slots_used, .offer = *offer};
    scan_slot_count_upload(target, 1);
    return true;
}

void upload_cancel(upload *upload) {
    if (upload->target) {
        scan_slot_count_upload(upload->target, -1);
        *upload->slots_used -= upload->has_slot;
        upload->target->scans->bytes_arriving -= upload->has_slot ? upload->offer.size : 0;
        buffer_free(&upload->bytes);
        *upload = (struct upload){0};
    }
}

bool upload_receive(upload *upload, const piece_message *piece) {
    bool is_expected = upload->has_slot && piece->kind == BLOB_SCENE && piece->size == upload->offer.size &&
                       piece->offset == upload->bytes.size &&
                       piece->offset + piece->bytes.size <= upload->allowed;
    if (is_expected) {
        buffer_append(&upload->bytes, piece->bytes.data, piece->bytes.size);
    }
    return is_expected;
}

static void report(const upload *upload, uint32_t received, peer *peer) {
    progress_message progress = {
        .scene = upload->offer.scene, .received = received, .allowed = upload->allowed};
    peer_send(peer, &(message){.kind = MESSAGE_PROGRESS, .progress = progress});
}

static void finish(upload *upload, scan *scan, peer *peer) {
    scan_slot_offer(upload->target, scan);
    report(upload, upload->offer.size, peer);
    upload_cancel(upload);
}

/* Scenes that are still loading hold a slot too, or uploads could queue them up without end. */
static void wait_for_slot(upload *upload, peer *peer) {
    scans *scans = upload->target->scans;
    scan *known = scans_find(scans, upload->offer.scene);
    reason why;
    if (known) {
        finish(upload, known, peer);
    } else if (!scans_have_room_for(scans, upload->offer.scene, upload->offer.size, &why)) {
        finish(upload, scans_add_refusal(scans, &why), peer); /* others took it since the offer */
    } else if (*upload->slots_used + scans_loading_count(scans) < UPLOAD_SLOTS) {
        upload->has_slot = true;
        scans->bytes_arriving += upload->offer.size;
        ++*upload->slots_used;
        buffer_reserve(&upload->bytes, upload->offer.size);
    }
}

void upload_tick(upload *upload, peer *peer) {
    if (upload->target && !upload->has_slot) {
        wait_for_slot(upload, peer);
    }
    if (!upload->target || !upload->has_slot) {
        return;
    }
    uint32_t received = (uint32_t)upload->bytes.size;
    if (received == upload->offer.size) {
        finish(upload, scans_add_upload(upload->target->scans, upload->offer.scene, &upload->bytes), peer);
    } else if (upload->allowed - received <= UPLOAD_WINDOW_SIZE / 2) {
        upload->allowed = received + UPLOAD_WINDOW_SIZE;
        upload->ticks_stalled = 0;
        report(upload, received, peer);
    } else if (++upload->ticks_stalled > UPLOAD_STALL_TICKS) {
        peer_close(peer, CLOSE_TOO_SLOW);
    }
}
