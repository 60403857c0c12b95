/* Curveball through the real server and clients, on simulated Wi-Fi. */

#include <stdio.h>

#include "common/base/memory.h"
#include "common/games/curveball/claim.h"
#include "proto/stored/frame_codec.h"
#include "tests/support/line_judge.h"

typedef struct {
    arcade *arcade;
    room *room;
    guest *players[COURT_SEATS];
    const curveball_state *state; /* the server's */
} duel;

static duel open_duel(wifi wifi) {
    duel duel = {.arcade = arcade_open((arcade_def){.seed = 1})};
    duel.room = line_judge_open_court(duel.arcade, "court", (guest_def){.wifi = wifi, .skill = SKILL_ACE},
                                      duel.players);
    return duel;
}

static duel start_duel(wifi wifi) {
    duel duel = open_duel(wifi);
    arcade_start_match(duel.arcade, duel.room);
    duel.state = curveball_state_of(duel.room->match->state);
    return duel;
}

static void close_duel(duel *duel) {
    for (int seat = 0; seat < COURT_SEATS; seat++) {
        assert_int_equal(duel->players[seat]->client->stats.hash_mismatches, 0);
        assert_between(duel->players[seat]->wifi.up.largest, 1, DATAGRAM_MAX_SIZE);
        assert_between(duel->players[seat]->wifi.down.largest, 1, DATAGRAM_MAX_SIZE);
    }
    arcade_close(duel->arcade);
}

TEST(on_busy_wifi_every_hit_stands_and_the_ball_is_true_by_the_time_it_is_in_reach) {
    duel duel = open_duel(WIFI_BUSY);
    line_calls *calls = memory_new(1, sizeof *calls);
    line_judge_watch(duel.arcade, duel.room, duel.players, calls);
    assert_between(calls->hits_seen, 40, 400);
    assert_int_equal(calls->verdicts[VERDICT_ACCEPTED], calls->hits_seen);
    assert_int_equal(calls->goals_withdrawn + calls->replays, 0);
    assert_between(line_calls_share_within(calls, 0.01f), 0.99, 1);
    assert_between(calls->overshoots, 0, 0.05 * calls->hits_seen);
    assert_between(calls->longest_match_ticks, 0, 180 * TICKS_PER_SECOND);
    free(calls);

    client *viewer = duel.players[0]->client;
    client_fetch_replay(viewer, 0);
    arcade_await(duel.arcade, 30, viewer->replay.replay);
    assert_granted(replay_verify(viewer->replay.replay, &why));
    close_duel(&duel);
}

TEST(on_awful_wifi_late_hits_stand_and_no_goal_is_withdrawn) {
    duel duel = open_duel(WIFI_AWFUL);
    line_calls *calls = memory_new(1, sizeof *calls);
    line_judge_watch(duel.arcade, duel.room, duel.players, calls);
    assert_between(calls->late_claims, 1, calls->hits_seen);
    assert_between(calls->verdicts[VERDICT_ACCEPTED], 0.95 * calls->hits_seen, calls->hits_seen);
    assert_int_equal(calls->goals_withdrawn, 0);
    free(calls);
    close_duel(&duel);
}

TEST(a_state_of_several_slices_arrives_though_they_overtake_each_other) {
    duel duel = start_duel((wifi){.round_trip = 0.04, .jitter = 0.015});
    assert_between(curveball_game.state_size, 3 * PIECE_SIZE, GAME_MAX_STATE_SIZE);
    assert_between(duel.state->players[0].absent_ticks + duel.state->players[1].absent_ticks, 0, 10);
    close_duel(&duel);
}

/* Cuts the first player's link just as they return a ball, before the claim has been sent. */
static void cut_at_hit(guest *guest) {
    const play *play = guest->client->play;
    const curveball_state *state =
        curveball_state_of(timeline_state(&play->timeline, play->timeline.present));
    float distance = -court_to_seat(court_of(play->def.world), 0, state->ball.position).z;
    if (state->phase == POINT_RALLY && state->receiver == 0 && distance < 0.8f) {
        guest->wifi.is_cut = true;
        guest->on_frame = NULL;
    }
}

static uint32_t black_out_a_hit(duel *duel, double seconds) {
    guest *player = duel->players[0];
    player->on_frame = cut_at_hit;
    arcade_await(duel->arcade, 30, player->wifi.is_cut);
    uint32_t hits = duel->state->players[0].hits.count;
    arcade_run(duel->arcade, seconds);
    assert_true(player->client->play->timeline.claim.is_made);
    assert_int_equal(duel->state->players[0].hits.count, hits);
    player->wifi.is_cut = false;
    return hits;
}

TEST(a_save_in_a_short_blackout_stays_in_sight_and_counts) {
    duel duel = start_duel((wifi){.round_trip = 0.02});
    uint32_t hits = black_out_a_hit(&duel, 0.2);
    uint32_t score = duel.state->players[1].score;
    for (double end = duel.arcade->now + 0.2; duel.arcade->now < end; arcade_step(duel.arcade)) {
        assert_int_equal(curveball_state_of(play_shown_state(duel.players[0]->client->play))->receiver, 1);
    }
    assert_int_equal(duel.state->players[0].verdicts[VERDICT_ACCEPTED], hits + 1);
    assert_int_equal(duel.state->players[1].score, score);
    close_duel(&duel);
}

TEST(a_longer_blackout_replays_the_point) {
    duel duel = start_duel((wifi){.round_trip = 0.02});
    black_out_a_hit(&duel, 0.6);
    uint32_t score = duel.state->players[1].score;
    arcade_await(duel.arcade, 3, duel.state->phase == POINT_SERVE);
    assert_int_equal(duel.state->players[0].replays, 1);
    assert_int_equal(duel.state->players[1].score, score);
    close_duel(&duel);
}

/* A client that claims a smash on every frame, each dated a tick after the last. */
static void claim_falsely(guest *guest) {
    timeline *timeline = &guest->client->play->timeline;
    timeline->claim = (dated_claim){.is_made = true, .tick = timeline->present - 1};
    claim_set_hit(&timeline->claim.claim, &(hit_claim){.ball.velocity.z = INT16_MIN});
}

TEST(a_flood_of_false_claims_wins_nothing_and_costs_the_other_player_nothing) {
    duel duel = start_duel(WIFI_GOOD);
    uint64_t keyframes = duel.players[1]->client->stats.keyframes;
    duel.players[0]->on_frame = claim_falsely;
    arcade_run(duel.arcade, 10);
    const uint32_t *verdicts = duel.state->players[0].verdicts;
    assert_int_equal(verdicts[VERDICT_ACCEPTED] + verdicts[VERDICT_CORRECTED], 0);
    assert_between(verdicts[VERDICT_OUT_OF_REACH] + verdicts[VERDICT_OUT_OF_TURN], 50, 101);
    assert_between(duel.state->players[1].score, 1, 5);
    assert_int_equal(duel.players[1]->client->stats.keyframes, keyframes);
    close_duel(&duel);
}

static void flail(guest *guest) {
    rng *rng = guest->context;
    for (int i = 0; i < BODY_AXES; i++) {
        guest->client->controls.axes[i] = (int16_t)rng_next(rng);
    }
}

static void sweep_hand(guest *guest) {
    const double *now = guest->context;
    guest->client->controls.axes[0] = (int16_t)lround(fmod(*now, 3.0) * 1200);
}

static guest *play_alone(arcade *arcade, guest_def def) {
    def.is_driven_by_test = true;
    guest *guest = arcade_add_guest(arcade, def);
    client_enter(guest->client, "court", "curveball", true);
    arcade_settle(arcade, guest);
    client_build(guest->client, &(layout){0});
    arcade_settle(arcade, guest);
    arcade_start_match(arcade, arcade_visitor_of(arcade, guest)->room);
    return guest;
}

TEST(the_wildest_hands_still_fit_their_packets_after_a_blackout) {
    arcade *arcade = arcade_open((arcade_def){.seed = 1});
    guest *guest = play_alone(arcade, (guest_def){.wifi = WIFI_AWFUL, .frame_rate = 120});
    rng rng = rng_seeded(1);
    guest->context = &rng;
    guest->on_frame = flail;
    arcade_run(arcade, 12);
    assert_int_equal(guest->client->connection.open_count, 1);
    assert_between(guest->wifi.up.largest, 600, DATAGRAM_MAX_SIZE);
    input_counts counts = arcade_visitor_of(arcade, guest)->room->match->seats[0].counts;
    assert_between(counts.late, 0, 0.2 * (double)counts.due);
    arcade_close(arcade);
}

TEST(a_hand_that_is_tracked_72_times_a_second_moves_evenly_from_tick_to_tick) {
    arcade *arcade = arcade_open((arcade_def){.seed = 1});
    guest *guest = play_alone(arcade, (guest_def){.wifi = {.round_trip = 0.02}, .frame_rate = 72});
    guest->context = &arcade->now;
    guest->on_frame = sweep_hand;
    arcade_await(arcade, 10, arcade->now > 6 && fmod(arcade->now, 3.0) > 2);
    const match *match = arcade_visitor_of(arcade, guest)->room->match;
    for (uint32_t tick = match->tick - 60; tick < match->tick; tick++) {
        int before = match->history[(tick - 1) % SNAPSHOT_MAX_FRAMES].inputs[0].axes[0];
        assert_near(match->history[tick % SNAPSHOT_MAX_FRAMES].inputs[0].axes[0] - before, 10, 2);
    }
    arcade_close(arcade);
}

TEST(four_courts_run_beside_a_race) {
    arcade *arcade = arcade_open((arcade_def){.seed = 2});
    room *rooms[5] = {arcade_add_room(arcade, ARCADE_ROOM, SAMPLE_OVAL, 3)};
    for (int i = 0; i < 4; i++) {
        arcade_admit(arcade, ARCADE_ROOM, (guest_def){.wifi = WIFI_BUSY, .skill = SKILL_CLUB});
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "court %d", i + 1);
        guest *players[COURT_SEATS];
        rooms[i + 1] = line_judge_open_court(arcade, name, (guest_def){.wifi = WIFI_BUSY}, players);
        room_settings settings = rooms[i + 1]->settings;
        settings.goal = 2;
        client_configure(players[0]->client, settings);
        arcade_settle(arcade, players[0]);
    }
    for (int i = 0; i < arcade->guest_count; i++) {
        client_set_ready(arcade->guests[i]->client, true);
    }
    arcade_run(arcade, 5);
    for (size_t i = 0; i < COUNT_OF(rooms); i++) {
        assert_int_equal(rooms[i]->phase, PHASE_PLAYING);
    }
    for (int i = 0; i < arcade->guest_count; i++) {
        const bot *bot = arcade->guests[i]->bot;
        arcade_await(arcade, 120, bot->record.finishes == 1 && bot->client->match.saved_id != 0);
        assert_int_equal(bot->client->stats.hash_mismatches + bot->record.result_mismatches, 0);
    }
    arcade_close(arcade);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(on_busy_wifi_every_hit_stands_and_the_ball_is_true_by_the_time_it_is_in_reach),
        scratch_test(on_awful_wifi_late_hits_stand_and_no_goal_is_withdrawn),
        scratch_test(a_state_of_several_slices_arrives_though_they_overtake_each_other),
        scratch_test(a_save_in_a_short_blackout_stays_in_sight_and_counts),
        scratch_test(a_longer_blackout_replays_the_point),
        scratch_test(a_flood_of_false_claims_wins_nothing_and_costs_the_other_player_nothing),
        scratch_test(the_wildest_hands_still_fit_their_packets_after_a_blackout),
        scratch_test(a_hand_that_is_tracked_72_times_a_second_moves_evenly_from_tick_to_tick),
        scratch_test(four_courts_run_beside_a_race),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
