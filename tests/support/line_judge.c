#include "tests/support/line_judge.h"

#include "common/base/memory.h"

#define LONGEST_MATCH 900.0

typedef struct {
    line_calls *calls;
    uint32_t scores[COURT_SEATS]; /* the highest that it has been shown */
    uint32_t claim_tick;
    bool was_in_reach;
    float furthest; /* of the ball as shown, in this shot */

    bool has_arrival; /* waiting for the server's last word on its moment */
    double arrival_tick;
    vec3 arrival;
} player_watch;

room *line_judge_open_court(arcade *arcade, const char *name, guest_def def, guest *players[COURT_SEATS]) {
    for (int seat = 0; seat < COURT_SEATS; seat++) {
        players[seat] = arcade_add_guest(arcade, def);
        client_enter(players[seat]->client, name, curveball_game.name, true);
        arcade_settle(arcade, players[seat]);
        if (!client_has_room_world(players[seat]->client)) {
            client_build(players[seat]->client, &(layout){0});
            arcade_settle(arcade, players[seat]);
        }
    }
    return arcade_visitor_of(arcade, players[0])->room;
}

static void watch_scores(player_watch *watch, const curveball_state *shown) {
    for (int seat = 0; seat < COURT_SEATS; seat++) {
        watch->calls->goals_withdrawn += shown->players[seat].score < watch->scores[seat];
        watch->scores[seat] = shown->players[seat].score;
    }
}

static void watch_ball(player_watch *watch, play *play, const curveball_state *shown) {
    const court *court = court_of(play->def.world);
    int seat = play->def.seat;
    vec3 position = play_prop_pose(play, CURVEBALL_PROP_BALL).position;
    float distance = -court_to_seat(court, seat, position).z;
    bool is_coming = shown->phase == POINT_RALLY && shown->receiver == (uint32_t)seat;
    bool is_in_reach = is_coming && distance < court->arm;
    if (is_in_reach && !watch->was_in_reach) {
        watch->has_arrival = true;
        watch->arrival_tick = play->shown_tick;
        watch->arrival = position;
        float paddle = -court_to_seat(court, seat, shown->last_hit).z;
        watch->calls->overshoots += watch->furthest > paddle + 0.1f;
    }
    watch->was_in_reach = is_in_reach;
    watch->furthest =
        is_in_reach || shown->phase != POINT_RALLY ? 0.0f : float_max(watch->furthest, distance);
}

static void watch_frame(guest *guest) {
    player_watch *watch = guest->context;
    play *play = guest->client->play;
    if (!play || !play->has_begun) {
        return;
    }
    const curveball_state *shown = curveball_state_of(play_shown_state(play));
    watch_scores(watch, shown);
    watch_ball(watch, play, shown);
    if (play->timeline.claim.tick != watch->claim_tick) {
        watch->claim_tick = play->timeline.claim.tick;
        watch->calls->hits_seen++;
    }
}

/* By the end of the history, no claim can move the ball of that moment. */
static void settle_arrival(player_watch *watch, const curveball_state *state) {
    uint32_t tick = (uint32_t)watch->arrival_tick;
    line_calls *calls = watch->calls;
    if (!watch->has_arrival || state->tick != tick + CURVEBALL_HISTORY_TICKS) {
        return;
    }
    vec3 truth = vec3_lerp(state->history[tick % CURVEBALL_HISTORY_TICKS].ball.position,
                           state->history[(tick + 1) % CURVEBALL_HISTORY_TICKS].ball.position,
                           (float)(watch->arrival_tick - tick));
    require(calls->arrival_count < JUDGE_MAX_ARRIVALS, "too many arrivals to keep");
    calls->arrival_errors[calls->arrival_count++] = vec3_distance(truth, watch->arrival);
    watch->has_arrival = false;
}

static void add_result(line_calls *calls, const curveball_state *state) {
    for (const curveball_player *player = state->players; player < state->players + COURT_SEATS; player++) {
        for (int verdict = 0; verdict < VERDICT_COUNT; verdict++) {
            calls->verdicts[verdict] += player->verdicts[verdict];
        }
        calls->goals += player->score;
        calls->replays += player->replays;
    }
    calls->matches++;
    calls->longest_match_ticks = (uint32_t)int_max((int)calls->longest_match_ticks, (int)state->tick);
}

void line_judge_watch(arcade *arcade, room *room, guest *players[COURT_SEATS], line_calls *calls) {
    arcade_start_match(arcade, room);
    const match *match = room->match;
    const curveball_state *state = curveball_state_of(match->state);
    player_watch watches[COURT_SEATS] = {{.calls = calls}, {.calls = calls}};
    for (int i = 0; i < COURT_SEATS; i++) {
        players[i]->context = &watches[i];
        players[i]->on_frame = watch_frame;
    }
    for (double deadline = arcade->now + LONGEST_MATCH; state->phase != POINT_OVER;) {
        require(arcade->now < deadline, "the match does not end");
        uint32_t tick = match->tick;
        arcade_step(arcade);
        const game_frame *frame = &match->history[tick % SNAPSHOT_MAX_FRAMES];
        calls->late_claims += match->tick > tick && frame->claim_count > 0 && frame->claims[0].age > 0;
        settle_arrival(&watches[0], state);
        settle_arrival(&watches[1], state);
    }
    add_result(calls, state);
    arcade_finish_match(arcade, room);
    players[0]->on_frame = players[1]->on_frame = NULL;
    players[0]->context = players[1]->context = NULL;
}

double line_calls_share_within(const line_calls *calls, float distance) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < calls->arrival_count; i++) {
        count += calls->arrival_errors[i] <= distance;
    }
    return (double)count / calls->arrival_count;
}
