/* Keeps one client in step with a match.
 *
 * Every client runs the same step to the same bits, so a snapshot need not carry the state: it carries the
 * frames that the client has not acknowledged, and a hash of the state that they lead to. The state itself
 * travels, as a keyframe, only to a client that has none, has fallen too far behind, or found a hash that
 * differs. */
#pragma once

#include "server/net/peer.h"
#include "server/room/match.h"

typedef struct {
    uint32_t match_number; /* of the match that the client has asked for; nothing flows before it asks */
    bool has_state;
    uint32_t confirmed;
    bool has_sent_keyframe;
    uint32_t keyframe_tick;
} snapshot_feed;

void snapshot_feed_acknowledge(snapshot_feed *feed, const match *match, const inputs_message *inputs);

/* `seat` is NO_SEAT for one who only watches. */
void snapshot_feed_send(snapshot_feed *feed, match *match, int seat, peer *peer);
