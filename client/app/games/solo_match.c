#include "client/app/games/solo_match.h"

#include <string.h>

#include "common/base/memory.h"

#define SECONDS_TO_RESTART 3.0f

static void remember_poses(solo_match *match, const game *game, const game_world *world) {
    match->before = game->pose(world, match->state, match->seat);
    for (int prop = 0; prop < game->prop_count; prop++) {
        match->props_before[prop] = game->prop_pose(world, match->state, prop);
    }
}

static void start(solo_match *match, const game *game, const game_world *world, const game_setup *setup) {
    solo_match_stop(match);
    match->state = memory_new(1, game->state_size);
    game->start(world, match->state, setup);
    while (game->stage(world, match->state) == STAGE_COUNTDOWN) {
        game->step(world, match->state, &(game_frame){0});
    }
    event_tracker_skip(&match->event_tracker, game, 1U << match->seat, match->state);
    remember_poses(match, game, world);
    match->seconds_over = 0.0f;
}

static void step(solo_match *match, const game *game, const game_world *world, const solo_player *player,
                 float elapsed) {
    match->ticks_owed += elapsed * TICKS_PER_SECOND;
    int ticks = (int)match->ticks_owed;
    match->ticks_owed -= (float)ticks;
    game_input last = player->pilot ? match->controls : player->controls;
    for (int i = 0; i < ticks; i++) {
        float share = 1.0f - ((float)(ticks - 1 - i) + match->ticks_owed) / (elapsed * TICKS_PER_SECOND);
        if (player->pilot) {
            last = match->controls = game->pilot(world, match->state, match->seat, player->pilot);
        }
        game_frame next = {0};
        next.inputs[match->seat] = input_between(game, &match->controls, &last, share);
        frame_add_claim(&next, game, world, match->state, match->seat);
        remember_poses(match, game, world);
        game->step(world, match->state, &next);
        match->tick++;
    }
    match->controls = last;
    if (game->stage(world, match->state) == STAGE_OVER) {
        match->seconds_over += elapsed;
    }
}

static void describe(solo_match *match, view_input *view_input) {
    const game *game = view_input->game;
    game_pose pose = game->pose(view_input->world, match->state, match->seat);
    view_input->state = match->state;
    view_input->own_seat = match->seat;
    view_input->is_playing = true;
    view_input->has_ghost = false;
    view_input->result = NULL;
    memset(view_input->seats, 0, sizeof view_input->seats);
    view_input->seats[match->seat] =
        (view_input_seat){true, pose_between(match->before, pose, match->ticks_owed), "You"};
    for (int prop = 0; prop < game->prop_count; prop++) {
        game_pose after = game->prop_pose(view_input->world, match->state, prop);
        view_input->props[prop] = pose_between(match->props_before[prop], after, match->ticks_owed);
    }
    const event_states seen = {game, 1U << match->seat, match->state, match->state, match->tick, match->tick};
    view_input->event_count = 0;
    while (view_input->event_count < VIEW_INPUT_MAX_EVENTS &&
           event_tracker_next(&match->event_tracker, &seen, &view_input->events[view_input->event_count])) {
        view_input->event_count++;
    }
}

void solo_match_update(solo_match *match, uint32_t goal, const solo_player *player, float elapsed,
                       view_input *view_input) {
    if (!match->state || match->seconds_over > SECONDS_TO_RESTART || match->seat != player->seat ||
        match->has_assist != player->has_assist) {
        match->seat = player->seat;
        match->has_assist = player->has_assist;
        match->controls = player->controls;
        game_setup setup = {
            .seats = 1U << player->seat, .goal = goal, .seed = match->tick, .options = view_input->options};
        setup.aids[player->seat].has_assist = player->has_assist;
        start(match, view_input->game, view_input->world, &setup);
    }
    step(match, view_input->game, view_input->world, player, elapsed);
    describe(match, view_input);
}

void solo_match_stop(solo_match *match) {
    free(match->state);
    match->state = NULL;
}
