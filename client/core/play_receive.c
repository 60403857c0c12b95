/* Keyframes and snapshots: what they do to the timeline, the picture and the clock. */

#include <string.h>

#include "client/core/play.h"
#include "proto/stored/frame_codec.h"

/* Until there are measurements: a packet's worth of ticks, and some for jitter. */
#define FIRST_MARGIN_TICKS (TICKS_PER_PACKET + 3.0)

static void restart_clock(play *play, const connection *connection) {
    double now = connection->now * TICKS_PER_SECOND;
    double server_offset = play->timeline.confirmed - now;
    double lead = connection_round_trip(connection) * TICKS_PER_SECOND + FIRST_MARGIN_TICKS;
    play->clock_sync = play->def.seat == NO_SEAT
                           ? clock_sync_start(CLOCK_SYNC_BEHIND, now, server_offset - FIRST_MARGIN_TICKS)
                           : clock_sync_start(CLOCK_SYNC_AHEAD, now, server_offset + lead);
    props_restart_clock(&play->props, now, server_offset - FIRST_MARGIN_TICKS);
    play->first_due = play->timeline.present;
}

/* The present as it was predicted, to compare with afterwards. */
typedef struct {
    uint32_t tick;
    double started_at;
} correction;

static correction begin_correction(play *play) {
    const timeline *timeline = &play->timeline;
    memcpy(play->scratch, timeline_state(timeline, timeline->present), play->def.game->state_size);
    props_remember(&play->props, timeline);
    return (correction){timeline->present, play->def.hooks->stopwatch ? play->def.hooks->stopwatch() : 0.0};
}

static float fade_seat(play *play, uint32_t tick, int seat, double now) {
    const play_def *def = &play->def;
    game_pose before = def->game->pose(def->world, play->scratch, seat);
    game_pose after = def->game->pose(def->world, timeline_state(&play->timeline, tick), seat);
    pose_error_add(&play->errors[seat], before, after, POSE_JUMP_DISTANCE, now);
    return vec3_distance(before.position, after.position);
}

static void end_correction(play *play, correction correction, uint32_t replayed_ticks, double now) {
    const play_hooks *hooks = play->def.hooks;
    play_stats *stats = play->def.stats;
    if (hooks->stopwatch) {
        stats->slowest_replay = fmax(stats->slowest_replay, hooks->stopwatch() - correction.started_at);
    }
    if (replayed_ticks > stats->deepest_replay_ticks) {
        stats->deepest_replay_ticks = replayed_ticks;
    }
    props_fade(&play->props, &play->timeline, now);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (!seats_contain(play->seats, seat)) {
            continue;
        }
        float distance = replayed_ticks > 0 ? fade_seat(play, correction.tick, seat, now) : 0.0f;
        if (hooks->corrected) {
            hooks->corrected(hooks->context, seat == play->def.seat, distance);
        }
    }
}

static uint32_t seats_in(const play_def *def, const game_state *state) {
    game_standing standings[MAX_SEATS] = {0};
    def->game->standings(def->world, state, standings);
    uint32_t seats = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        seats |= (uint32_t)(standings[seat].place > 0) << seat;
    }
    return seats;
}

static bool adopt_keyframe(play *play, const connection *connection) {
    const play_def *def = &play->def;
    if (!def->game->state_is_sound(def->world, play->keyframe)) {
        return false;
    }
    play->seats = seats_in(def, play->keyframe);
    if (def->seat != NO_SEAT && !seats_contain(play->seats, def->seat)) {
        return false;
    }
    if (play->has_begun && play->keyframe_tick < play->timeline.present) {
        correction correction = begin_correction(play);
        uint32_t replayed = timeline_restore(&play->timeline, play->keyframe_tick, play->keyframe);
        end_correction(play, correction, replayed, connection->now);
    } else {
        timeline_restore(&play->timeline, play->keyframe_tick, play->keyframe);
        restart_clock(play, connection);
    }
    if (!play->has_begun && def->game->stage(def->world, play->keyframe) != STAGE_COUNTDOWN) {
        event_tracker_skip(&play->event_tracker, def->game, play->seats, play->keyframe);
    }
    play->has_begun = true;
    play->is_in_doubt = false;
    def->stats->keyframes++;
    return true;
}

bool play_receive_keyframe(play *play, const keyframe_message *keyframe, const connection *connection) {
    if (keyframe->match != match_short_number(play->def.match_number) ||
        keyframe->tick < play->timeline.confirmed || keyframe->tick < play->keyframe_tick) {
        return true;
    }
    size_t size = play->def.game->state_size;
    size_t offset = (size_t)keyframe->slice * PIECE_SIZE;
    if (offset >= size || keyframe->bytes.size != (size - offset < PIECE_SIZE ? size - offset : PIECE_SIZE) ||
        keyframe->tick > INT32_MAX) {
        return false;
    }
    if (keyframe->tick != play->keyframe_tick || play->slices_missing == 0) {
        play->keyframe_tick = keyframe->tick;
        play->slices_missing = (1U << (size + PIECE_SIZE - 1) / PIECE_SIZE) - 1;
    }
    memcpy((uint8_t *)play->keyframe + offset, keyframe->bytes.data, keyframe->bytes.size);
    play->slices_missing &= ~(1U << keyframe->slice);
    return play->slices_missing != 0 || adopt_keyframe(play, connection);
}

static bool read_frames(const game *game, const snapshot_message *snapshot, game_frame *frames) {
    wire reader = wire_reader(snapshot->frames.data, snapshot->frames.size);
    const game_frame *previous = &(game_frame){0};
    for (uint32_t i = 0; i < snapshot->frame_count; i++) {
        wire_frame(&reader, game, previous, &frames[i]);
        previous = &frames[i];
    }
    return wire_finish(&reader);
}

/* TCP resends a packet once later ones have been acknowledged, and a quarter of a round trip more has passed.
 */
static double retransmission_ticks(const connection *connection) {
    bool can_stall = connection->link && connection->link->can_stall;
    return can_stall ? 1.25 * connection_round_trip(connection) * TICKS_PER_SECOND + 2 * TICKS_PER_PACKET
                     : 0.0;
}

static void measure_link(play *play, const snapshot_message *snapshot, const connection *connection) {
    double now = connection->now;
    const timeline *timeline = &play->timeline;
    uint32_t tick = snapshot->arrival.input_tick;
    if (play->def.seat == NO_SEAT) {
        clock_sync_measure(&play->clock_sync, timeline->confirmed - now * TICKS_PER_SECOND);
    } else if (snapshot->has_arrival && tick >= play->first_due && tick < timeline->present &&
               timeline->present - tick <= TIMELINE_TICKS) {
        play->clock_sync.longest_stall = retransmission_ticks(connection);
        /* An input falls due at the end of its tick, and is in time if the server has not yet stepped it. */
        clock_sync_measure(&play->clock_sync,
                           snapshot->arrival.arrived + 1.0 - play->due_at[tick % TIMELINE_TICKS]);
    }
    props_measure_link(&play->props, timeline, now);
    play->inputs_wanted = snapshot->inputs_wanted;
}

static void check_hash(play *play, uint32_t hash) {
    if (!play->is_in_doubt) {
        const game_state *state = timeline_state(&play->timeline, play->timeline.confirmed);
        play->is_in_doubt = state_hash(play->def.game, state) != hash;
        play->def.stats->hash_checks++;
        play->def.stats->hash_mismatches += play->is_in_doubt;
    }
}

bool play_receive_snapshot(play *play, const snapshot_message *snapshot, const connection *connection) {
    timeline *timeline = &play->timeline;
    if (snapshot->match != match_short_number(play->def.match_number) || !play->has_begun) {
        return true;
    }
    play->def.stats->snapshots++;
    uint32_t new_frames = snapshot->tick - timeline->confirmed;
    if (new_frames == 0 || new_frames > snapshot->frame_count) {
        return true; /* it builds on a keyframe that was lost; another will come */
    }
    game_frame frames[SNAPSHOT_MAX_FRAMES];
    if (!read_frames(play->def.game, snapshot, frames)) {
        return false;
    }
    measure_link(play, snapshot, connection);
    correction correction = begin_correction(play);
    uint32_t replayed = timeline_confirm(timeline, frames + snapshot->frame_count - new_frames, new_frames);
    end_correction(play, correction, replayed, connection->now);
    check_hash(play, snapshot->hash);

    /* After its clock has stalled, a player has no inputs that are worth sending, so none would be measured.
     */
    double lead = connection->now * TICKS_PER_SECOND + play->clock_sync.offset - snapshot->tick;
    if (play->def.seat != NO_SEAT && lead < 1.0) {
        restart_clock(play, connection);
    }
    return true;
}
