/* The clock, the inputs and the picture. What comes from the server is in play_receive.c. */

#include "client/core/play.h"

#include "common/base/memory.h"
#include "proto/stored/frame_codec.h"

enum { MAX_INPUTS_SENT = 48 }; /* older ones would be too late on any link that can be played on */

#define SHORTEST_UPDATE 1e-6
#define LONGEST_QUIET (2.0 * TICKS_PER_PACKET / TICKS_PER_SECOND)

play *play_create(const play_def *def) {
    play *play = memory_new(1, sizeof *play);
    play->def = *def;
    play->sent_at = -INFINITY;
    timeline_start(&play->timeline, def->game, def->world, def->seat);
    play->scratch = memory_new(1, def->game->state_size);
    play->foreseen = memory_new(1, def->game->state_size);
    play->keyframe = memory_new(1, def->game->state_size);
    return play;
}

void play_free(play *play) {
    if (play) {
        timeline_free(&play->timeline);
        free(play->scratch);
        free(play->foreseen);
        free(play->keyframe);
        free(play);
    }
}

/* `share` is where the tick falls between the last update and this one. */
static game_input own_input(const play *play, float share) {
    const play_hooks *hooks = play->def.hooks;
    if (hooks->drive && play->def.seat != NO_SEAT) {
        return input_limited(play->def.game, hooks->drive(hooks->context, &play->timeline));
    }
    return input_between(play->def.game, &play->last_controls, &play->controls, share);
}

static void run_clock(play *play, double now) {
    timeline *timeline = &play->timeline;
    double offset = clock_sync_update(&play->clock_sync, now * TICKS_PER_SECOND);
    double clock = now * TICKS_PER_SECOND + offset;
    while (timeline->present + 1.0 <= clock && timeline_can_predict(timeline)) {
        /* A tick that the clock jumped over could not have been sent before the last update. */
        double due_at = fmax(timeline->present + 1.0 - offset, play->now * TICKS_PER_SECOND);
        play->due_at[timeline->present % TIMELINE_TICKS] = due_at;
        double share = (due_at / TICKS_PER_SECOND - play->now) / fmax(now - play->now, SHORTEST_UPDATE);
        timeline_predict(timeline, own_input(play, (float)share));
    }
    double newest = nextafter(timeline->present + 1.0, 0.0);
    play->shown_tick = fmin(fmax(fmax(clock, play->shown_tick), timeline->oldest), newest);
    props_update(&play->props, timeline, now, play->shown_tick);
}

/* The newest `count` of them, if they fit. */
static bool pack_inputs(const play *play, inputs_message *inputs, uint8_t *bytes) {
    const timeline *timeline = &play->timeline;
    inputs->first_tick = timeline->present - inputs->count;
    wire writer = wire_writer(bytes, STREAM_RUN_MAX_SIZE);
    game_input previous = {0};
    for (uint32_t tick = inputs->first_tick; tick < timeline->present; tick++) {
        game_input input = timeline_own_input(timeline, tick);
        wire_input(&writer, play->def.game, &previous, &input);
        previous = input;
    }
    dated_claim claim = timeline->claim;
    wire_dated_claim(&writer, play->def.game, &claim);
    bool fits = wire_finish(&writer);
    inputs->inputs = (byte_span){bytes, writer.used};
    return fits;
}

static void write_inputs(const play *play, inputs_message *inputs, uint8_t *bytes) {
    const timeline *timeline = &play->timeline;
    uint32_t first = play->inputs_wanted > timeline->confirmed ? play->inputs_wanted : timeline->confirmed;
    if (play->def.seat != NO_SEAT && first < timeline->present) {
        inputs->count = (uint32_t)int_min((int)(timeline->present - first), MAX_INPUTS_SENT);
    }
    while (!pack_inputs(play, inputs, bytes) && inputs->count > 0) {
        inputs->count /= 2;
    }
}

static void send_inputs(play *play, connection *connection) {
    uint8_t bytes[STREAM_RUN_MAX_SIZE];
    message message = {.kind = MESSAGE_INPUTS};
    message.inputs.match = match_short_number(play->def.match_number);
    message.inputs.has_state = play->has_begun && !play->is_in_doubt;
    message.inputs.confirmed = play->timeline.confirmed;
    write_inputs(play, &message.inputs, bytes);
    connection_send(connection, &message);
    play->sent_through = play->timeline.present;
    play->sent_at = connection->now;
}

void play_update(play *play, game_input controls, connection *connection) {
    play->last_controls = play->controls;
    play->controls = input_limited(play->def.game, controls);
    play->is_foreseen = false;
    if (play->has_begun) {
        run_clock(play, connection->now);
    }
    play->now = connection->now;
    if (play->timeline.present - play->sent_through >= TICKS_PER_PACKET ||
        play->now - play->sent_at >= LONGEST_QUIET) {
        send_inputs(play, connection);
    }
}

const game_state *play_shown_state(const play *play) {
    return timeline_state(&play->timeline, (uint32_t)play->props.action_tick);
}

/* The tick under way is stepped afresh for each picture. So at any display rate, the controls show at once.
 */
static const game_state *state_after(play *play, double moment) {
    uint32_t tick = (uint32_t)moment + 1;
    if (tick <= play->timeline.present) {
        return timeline_state(&play->timeline, tick);
    }
    if (!play->is_foreseen) {
        bool is_driven = play->def.hooks->drive != NULL;
        game_input last = timeline_own_input(&play->timeline, play->timeline.present - 1);
        timeline_foresee(&play->timeline, is_driven ? last : play->controls, play->foreseen);
        play->is_foreseen = true;
    }
    return play->foreseen;
}

game_pose play_pose(play *play, int seat) {
    const play_def *def = &play->def;
    game_pose from =
        def->game->pose(def->world, timeline_state(&play->timeline, (uint32_t)play->shown_tick), seat);
    game_pose to = def->game->pose(def->world, state_after(play, play->shown_tick), seat);
    game_pose pose = pose_between(from, to, (float)(play->shown_tick - floor(play->shown_tick)));
    return pose_error_apply(&play->errors[seat], pose, play->now);
}

game_pose play_prop_pose(play *play, int prop) {
    const play_def *def = &play->def;
    double moment = props_moment(&play->props, &play->timeline, prop);
    game_pose from =
        def->game->prop_pose(def->world, timeline_state(&play->timeline, (uint32_t)moment), prop);
    game_pose to = def->game->prop_pose(def->world, state_after(play, moment), prop);
    game_pose pose = pose_between(from, to, (float)(moment - floor(moment)));
    return pose_error_apply(&play->props.errors[prop], pose, play->now);
}

bool play_next_event(play *play, game_event *event) {
    uint32_t shown_tick = (uint32_t)play->props.action_tick;
    uint32_t certain_tick = shown_tick < play->timeline.confirmed ? shown_tick : play->timeline.confirmed;
    const event_states states = {
        .game = play->def.game,
        .seats = play->seats,
        .shown = play_shown_state(play),
        .certain = timeline_state(&play->timeline, certain_tick),
        .shown_tick = shown_tick,
        .certain_tick = certain_tick,
    };
    return event_tracker_next(&play->event_tracker, &states, event);
}
