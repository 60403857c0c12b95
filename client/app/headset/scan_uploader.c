#include "client/app/headset/scan_uploader.h"

#include "client/app/editor/surfaces.h"
#include "common/scene/scene_check.h"
#include "proto/stored/scene_codec.h"

#define BARE_FLOOR_HALF_SIZE 2.0f

static bool copy_scan(const scene *scan, const aligner *aligner, scene *copy, reason *why) {
    buffer bytes = {0};
    scene_encode(scan, SCENE_WHOLE, &bytes);
    bool is_copied = scene_decode(bytes.data, bytes.size, copy, why);
    buffer_free(&bytes);
    alignment_move_scene(aligner_to_scene(aligner), copy);
    return is_copied && scene_check(copy, why);
}

static void send_scan(scan_uploader *scan_uploader, const app_frame *frame, client *client,
                      const aligner *aligner, messages *messages) {
    scene scan = {0};
    reason why;
    if (copy_scan(frame->input->headset.scan.scene, aligner, &scan, &why)) {
        scan_uploader->sent = client_upload(client, &scan);
    } else {
        reason_prefix(&why, "this headset's scan cannot be used: ");
        messages_refuse(messages, frame, &why);
    }
    scene_free(&scan);
    scan_uploader->has_sent_scan = true;
    scan_uploader->is_wanted = false;
}

static void send_bare_floor(scan_uploader *scan_uploader, const app_frame *frame, client *client) {
    vec3 middle = marks_middle(&client->bay.frame.marks);
    middle.y = app_frame_to_scene(frame, (vec3){0.0f, app_frame_floor_y(frame), 0.0f}).y;
    scene floor = scene_of_bare_floor(middle, BARE_FLOOR_HALF_SIZE);
    client_upload(client, &floor);
    scene_free(&floor);
    scan_uploader->has_sent_floor = true;
    scan_uploader->is_wanted = false;
}

static void report_outcome(scan_uploader *scan_uploader, const app_frame *frame, const bay_status *bay,
                           messages *messages) {
    if (bay->is_refused) {
        messages_refuse(messages, frame, &bay->why);
    } else {
        messages_tell(messages, "The server has the room.");
    }
    scan_uploader->sent = (content_id){0};
}

static void follow_capture(scan_uploader *scan_uploader, const app_frame *frame) {
    const scan_input *scan = &frame->input->headset.scan;
    if (scan_uploader->wants_capture) {
        frame->output->requests.scans_room = true;
        scan_uploader->wants_capture = false;
        scan_uploader->has_asked = scan_uploader->is_capturing = true;
        scan_uploader->stale_revision = scan->revision;
    } else if (scan_uploader->is_capturing && scan->state == SCAN_READY &&
               scan->revision != scan_uploader->stale_revision) {
        scan_uploader->is_capturing = false;
        scan_uploader->is_wanted = true;
    }
}

static bool has_only_a_floor(const client *client) {
    const scene *scene = &client->scene;
    return !client->is_in_room && scene->floor_count > 0 && scene->wall_count == 0 && scene->box_count == 0 &&
           scene->mesh.triangle_count == 0;
}

void scan_uploader_update(scan_uploader *scan_uploader, const app_frame *frame, client *client,
                          aligner *aligner, messages *messages) {
    follow_capture(scan_uploader, frame);
    scan_uploader->is_wanted |= aligner->has_new_space;
    aligner->has_new_space = false;
    if (!client || !client->has_bay || !client_is_settled(client) || client->bay.is_busy) {
        return;
    }
    if (!content_id_is_none(scan_uploader->sent)) {
        report_outcome(scan_uploader, frame, &client->bay, messages);
    }
    bool may_send = bay_takes_scan(&client->bay, client_has_leave(client));
    if (!frame->is_seen || !aligner_is_aligned(aligner) || !may_send) {
        scan_uploader->is_wanted &= may_send;
        return;
    }
    bool lacks_scene = content_id_is_none(client->bay.scene);
    scan_state state = frame->input->headset.scan.state;
    if (state == SCAN_READY) {
        if (scan_uploader->is_wanted ||
            (!scan_uploader->has_sent_scan && (lacks_scene || has_only_a_floor(client)))) {
            send_scan(scan_uploader, frame, client, aligner, messages);
        }
    } else if (state != SCAN_PENDING &&
               (scan_uploader->is_wanted || (lacks_scene && !scan_uploader->has_sent_floor))) {
        scan_uploader->wants_capture = state == SCAN_MISSING && !scan_uploader->has_asked;
        send_bare_floor(scan_uploader, frame, client);
    }
}
