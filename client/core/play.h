/* One match as a client follows it.
 *
 * A player runs ahead of the server, just far enough for its inputs to arrive in time, and predicts every
 * seat up to that moment. A spectator runs a little behind, and shows only what has happened. Both take the
 * server's frames, check the hash that they lead to, and fade out whatever that moves. */
#pragma once

#include "client/core/clock_sync.h"
#include "client/core/connection.h"
#include "client/core/event_tracker.h"
#include "client/core/pose.h"
#include "client/core/props.h"
#include "client/core/timeline.h"

/* Every member may be NULL. */
typedef struct {
    void *context;

    /* Asked once for each tick, in place of the held controls: for computer players. */
    game_input (*drive)(void *context, const timeline *timeline);

    /* For each seat and snapshot: how far the prediction of the present moved, before any fading. */
    void (*corrected)(void *context, bool is_own, float distance);

    /* Seconds on any clock, to time replays by. */
    double (*stopwatch)(void);
} play_hooks;

typedef struct {
    uint64_t snapshots, keyframes;
    uint64_t hash_checks, hash_mismatches;
    uint32_t deepest_replay_ticks;
    double slowest_replay;
} play_stats;

typedef struct {
    const game *game;
    const game_world *world; /* must outlive the play, as must the hooks and the stats */
    uint32_t match_number;
    int seat; /* or NO_SEAT */
    const play_hooks *hooks;
    play_stats *stats;
} play_def;

typedef struct {
    play_def def;
    bool has_begun;   /* there is something to show */
    bool is_in_doubt; /* a hash differed, and a keyframe has been asked for */
    uint32_t seats;   /* a bit for each that plays */
    timeline timeline;
    game_state *scratch;

    clock_sync clock_sync;
    double now;                    /* seconds */
    double shown_tick;             /* never goes back */
    double due_at[TIMELINE_TICKS]; /* when each own input fell due, in ticks of the client's clock */
    uint32_t first_due;            /* the first tick that has one */

    game_input controls, last_controls; /* of this update, and the one before */
    game_state *foreseen;               /* one tick past the present, with the controls as they are now */
    bool is_foreseen;
    pose_error errors[MAX_SEATS];
    props props;
    event_tracker event_tracker;

    uint32_t inputs_wanted, sent_through;
    double sent_at;

    game_state *keyframe;
    uint32_t keyframe_tick, slices_missing;
} play;

play *play_create(const play_def *def);

/* Accepts NULL. */
void play_free(play *play);

/* These two return false for one that is malformed. */
bool play_receive_keyframe(play *play, const keyframe_message *keyframe, const connection *connection);
bool play_receive_snapshot(play *play, const snapshot_message *snapshot, const connection *connection);

/* Predicts up to the connection's time, and sends the inputs. */
void play_update(play *play, game_input controls, connection *connection);

/* The rest need `has_begun`. This is the state to draw laps, places and effects from. */
const game_state *play_shown_state(const play *play);

/* Between ticks, and with corrections faded. The newest controls already show in it. */
game_pose play_pose(play *play, int seat);

/* Likewise, but each at its own moment: see props.h. */
game_pose play_prop_pose(play *play, int prop);

bool play_next_event(play *play, game_event *event);
