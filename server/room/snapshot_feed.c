#include "server/room/snapshot_feed.h"

enum { KEYFRAME_RETRY_TICKS = TICKS_PER_SECOND / 4 }; /* a little over the worst round trip */

void snapshot_feed_acknowledge(snapshot_feed *feed, const match *match, const inputs_message *inputs) {
    if (feed->match_number != match->number) {
        feed->match_number = match->number;
        feed->has_sent_keyframe = false;
    }
    feed->has_state = inputs->has_state;
    feed->confirmed = inputs->confirmed;
}

static void send_keyframe(snapshot_feed *feed, const match *match, peer *peer) {
    message message = {.kind = MESSAGE_KEYFRAME};
    message.keyframe = (keyframe_message){.match = match_short_number(match->number), .tick = match->tick};
    for (size_t offset = 0; offset < match->game->state_size; offset += PIECE_SIZE) {
        size_t left = match->game->state_size - offset;
        message.keyframe.bytes =
            (byte_span){(uint8_t *)match->state + offset, left < PIECE_SIZE ? left : PIECE_SIZE};
        peer_send(peer, &message);
        message.keyframe.slice++;
    }
    feed->has_sent_keyframe = true;
    feed->keyframe_tick = match->tick;
}

/* The tick that the next snapshot starts from. A recent keyframe is taken to have arrived. */
static bool find_base(const snapshot_feed *feed, const match *match, uint32_t *base) {
    bool is_keyframe_recent =
        feed->has_sent_keyframe && match->tick - feed->keyframe_tick < KEYFRAME_RETRY_TICKS;
    bool is_keyframe_newer = !feed->has_state || feed->confirmed < feed->keyframe_tick;
    *base = is_keyframe_recent && is_keyframe_newer ? feed->keyframe_tick : feed->confirmed;
    return feed->has_state || is_keyframe_recent;
}

void snapshot_feed_send(snapshot_feed *feed, match *match, int seat, peer *peer) {
    if (feed->match_number != match->number || !match_is_snapshot_due(match)) {
        return;
    }
    message message = {.kind = MESSAGE_SNAPSHOT};
    snapshot_message *snapshot = &message.snapshot;
    uint32_t base = 0;
    if (!find_base(feed, match, &base) || !match_frames_since(match, base, &snapshot->frames)) {
        send_keyframe(feed, match, peer);
        return;
    }
    snapshot->match = match_short_number(match->number);
    snapshot->tick = snapshot->inputs_wanted = match->tick;
    snapshot->hash = match->hash;
    snapshot->frame_count = match->tick - base;
    if (seat != NO_SEAT) {
        input_queue *queue = &match->seats[seat].inputs;
        snapshot->inputs_wanted = queue->wanted;
        snapshot->has_arrival = queue->has_arrival;
        snapshot->arrival = queue->arrival;
        queue->has_arrival = false;
    }
    peer_send(peer, &message);
}
