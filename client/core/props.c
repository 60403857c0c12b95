#include "client/core/props.h"

/* On a slower link, catching up would make a fast ball too fast to follow. The rest is left to the fade. */
#define LONGEST_DELAY_TICKS (0.2 * TICKS_PER_SECOND)

#define LONGEST_FADE 4.0f /* how far a fast ball goes astray while a claim is late */

static bool has_far_clock(const timeline *timeline) {
    return timeline->game->remoteness && timeline->seat != NO_SEAT;
}

void props_restart_clock(props *props, double now_ticks, double offset) {
    props->far_clock_sync = clock_sync_start(CLOCK_SYNC_BEHIND, now_ticks, offset);
}

void props_measure_link(props *props, const timeline *timeline, double now) {
    if (has_far_clock(timeline)) {
        clock_sync_measure(&props->far_clock_sync, timeline->confirmed - now * TICKS_PER_SECOND);
    }
}

/* How much later than `tick` the action should be shown, if it is where it was at that tick. */
static double time_to_spare(const props *props, const timeline *timeline, uint32_t tick) {
    float remoteness =
        timeline->game->remoteness(timeline->world, timeline_state(timeline, tick), timeline->seat);
    return props->near_tick - remoteness * (props->near_tick - props->far_tick) - tick;
}

/* The delay depends on where the action is, and that on the delay. This is the latest moment that fits both.
 */
static double find_action_tick(const props *props, const timeline *timeline) {
    uint32_t tick = (uint32_t)props->near_tick;
    double spare = time_to_spare(props, timeline, tick);
    if (spare >= 0) {
        return tick + spare;
    }
    for (; tick > (uint32_t)props->far_tick; tick--) {
        double earlier = time_to_spare(props, timeline, tick - 1);
        if (earlier >= 0) {
            return tick - 1 + earlier / (earlier - spare);
        }
        spare = earlier;
    }
    return props->far_tick;
}

void props_update(props *props, const timeline *timeline, double now, double shown_tick) {
    props->near_tick = shown_tick;
    if (!has_far_clock(timeline)) {
        props->action_tick = props->far_tick = shown_tick;
        return;
    }
    double far_clock =
        now * TICKS_PER_SECOND + clock_sync_update(&props->far_clock_sync, now * TICKS_PER_SECOND);
    double earliest = fmax(fmax(props->far_tick, timeline->oldest), shown_tick - LONGEST_DELAY_TICKS);
    props->far_tick = fmin(fmax(far_clock, earliest), shown_tick);
    double action_tick = fmax(find_action_tick(props, timeline), props->far_tick);
    props->action_tick = fmin(fmax(props->action_tick, action_tick), shown_tick);
}

double props_moment(const props *props, const timeline *timeline, int prop) {
    int seat = timeline->game->props[prop].seat;
    if (seat == PROP_LOOSE) {
        return props->action_tick;
    }
    return seat == timeline->seat ? props->near_tick : props->far_tick;
}

/* A keyframe may have taken away the state that was on show. */
static game_pose pose_on_show(const props *props, const timeline *timeline, int prop) {
    double moment = fmin(fmax(props_moment(props, timeline, prop), timeline->oldest), timeline->present);
    return timeline->game->prop_pose(timeline->world, timeline_state(timeline, (uint32_t)moment), prop);
}

void props_remember(props *props, const timeline *timeline) {
    for (int prop = 0; prop < timeline->game->prop_count; prop++) {
        props->remembered[prop] = pose_on_show(props, timeline, prop);
    }
}

void props_fade(props *props, const timeline *timeline, double now) {
    for (int prop = 0; prop < timeline->game->prop_count; prop++) {
        game_pose after = pose_on_show(props, timeline, prop);
        pose_error_add(&props->errors[prop], props->remembered[prop], after, LONGEST_FADE, now);
    }
}
