/* Saved states and frames: those that the server has confirmed, and predictions from there to the present.
 *
 * A prediction gives the client's own seat its real input and holds every other seat's last known one. When
 * the server's frames arrive they are compared with the predicted ones. If they are equal, so are the states,
 * and there is nothing to do. From the first that differs, the timeline steps again with the server's frames,
 * and then replays its own inputs up to the present.
 *
 * A claim is made once, when its tick is first predicted. Until it shows in one of the server's frames, every
 * replay puts it in the first frame that could still carry it, so a hit that the player saw stays in sight.
 */
#pragma once

#include "proto/net/status.h"
#include "proto/stored/frame_codec.h"

enum { TIMELINE_TICKS = 128 }; /* about a second: more than the longest lead */

typedef struct {
    const game *game;
    const game_world *world;
    int seat; /* or NO_SEAT */

    uint32_t oldest;    /* of the states that are kept */
    uint32_t confirmed; /* the newest state that follows from the server's frames alone */
    uint32_t present;   /* the newest state of all */

    uint8_t *states;
    game_frame frames[TIMELINE_TICKS]; /* frame t turns state t into state t + 1 */
    game_frame held;                   /* what other seats are assumed to go on doing */
    dated_claim claim;                 /* the own seat's, until the server has it or it is too old */
} timeline;

/* It has no state until its first timeline_restore. */
void timeline_start(timeline *timeline, const game *game, const game_world *world, int seat);
void timeline_free(timeline *timeline);

/* From `oldest` to `present`. */
const game_state *timeline_state(const timeline *timeline, uint32_t tick);

/* From `confirmed` to just before `present`. */
game_input timeline_own_input(const timeline *timeline, uint32_t tick);

static inline bool timeline_can_predict(const timeline *timeline) {
    return timeline->present - timeline->confirmed < MAX_LEAD_TICKS;
}

/* One tick past the present, into `state`, without keeping it. */
void timeline_foresee(const timeline *timeline, game_input own, game_state *state);

void timeline_predict(timeline *timeline, game_input own);

/* Takes the server's state for a tick no older than `confirmed`. Both return how many ticks were replayed. */
uint32_t timeline_restore(timeline *timeline, uint32_t tick, const game_state *state);

/* Takes the server's frames from `confirmed` on. */
uint32_t timeline_confirm(timeline *timeline, const game_frame *frames, uint32_t count);
