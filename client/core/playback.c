#include "client/core/playback.h"

#include "client/core/pose.h"

static void load_tick(playback *playback, uint32_t tick) {
    replay *replay = playback->replay;
    replay_seek(replay, tick);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (replay->entrants[seat].plays) {
            playback->before[seat] = replay->game->pose(replay->world, replay->state, seat);
        }
    }
    for (int prop = 0; prop < replay->game->prop_count; prop++) {
        playback->props_before[prop] = replay->game->prop_pose(replay->world, replay->state, prop);
    }
    playback->before_tick = tick;
    replay_seek(replay, tick + 1);
}

bool playback_open(playback *playback, buffer *bytes, reason *why) {
    playback_close(playback);
    playback->replay = replay_open(bytes, why);
    if (playback->replay) {
        load_tick(playback, 0);
    }
    return playback->replay != NULL;
}

void playback_close(playback *playback) {
    replay_free(playback->replay);
    playback->replay = NULL;
    playback->share = 0.0f;
}

void playback_seek(playback *playback, double tick) {
    tick = fmin(fmax(tick, 0.0), playback->replay->tick_count);
    if ((uint32_t)tick != playback->before_tick) {
        load_tick(playback, (uint32_t)tick);
    }
    playback->share = (float)(tick - floor(tick));
}

game_pose playback_pose(const playback *playback, int seat) {
    const replay *replay = playback->replay;
    game_pose after = replay->game->pose(replay->world, replay->state, seat);
    return pose_between(playback->before[seat], after, playback->share);
}

game_pose playback_prop_pose(const playback *playback, int prop) {
    const replay *replay = playback->replay;
    game_pose after = replay->game->prop_pose(replay->world, replay->state, prop);
    return pose_between(playback->props_before[prop], after, playback->share);
}
