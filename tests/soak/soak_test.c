/* Hours of play in virtual time. Built optimised, since under the sanitizers it would take minutes. */

#include <malloc.h>

#include "tests/support/arcade.h"

enum { PLAYERS = 4 };

#define HOUR 3600.0

static wifi random_wifi(rng *rng) {
    double round_trip = rng_between(rng, 0.002f, 0.12f);
    return (wifi){
        .round_trip = round_trip,
        .jitter = round_trip * rng_between(rng, 0.0f, 0.25f),
        .loss = rng_between(rng, 0.0f, 0.1f),
        .duplication = rng_between(rng, 0.0f, 0.1f),
        .blackout = rng_below(rng, 3) == 0 ? 0.3 : 0.0,
    };
}

static void verify_newest_replay(const arcade *arcade) {
    stored_match match;
    buffer bytes = {0};
    reason why;
    assert_int_equal(store_load_match(arcade->store, 0, &match, &bytes, &why), STORE_FOUND);
    replay *replay = replay_open(&bytes, &why);
    require(replay && replay_verify(replay, &why), "%s", why.text);
    replay_free(replay);
}

static void cut_someone_off(arcade *arcade) {
    guest *victim = arcade->guests[rng_below(&arcade->rng, (uint32_t)arcade->guest_count)];
    victim->wifi.is_cut = true;
    arcade_run(arcade, rng_between(&arcade->rng, 0.1f, 6.0f));
    victim->wifi.is_cut = false;
}

static void play_match(arcade *arcade, room *room, bool has_outages) {
    for (int i = 0; i < arcade->guest_count; i++) {
        arcade->guests[i]->wifi = random_wifi(&arcade->rng);
    }
    arcade_start_match(arcade, room);
    arcade_run(arcade, rng_between(&arcade->rng, 0.0f, 10.0f));
    if (has_outages) {
        cut_someone_off(arcade);
    }
    arcade_finish_match(arcade, room);
    verify_newest_replay(arcade);
}

static void assert_agreement(const arcade *arcade, uint32_t matches, bool has_outages) {
    for (int i = 0; i < arcade->guest_count; i++) {
        const bot *bot = arcade->guests[i]->bot;
        assert_between(bot->client->stats.hash_checks, 30 * HOUR, INFINITY);
        assert_int_equal(bot->client->stats.hash_mismatches, 0);
        assert_int_equal(bot->record.result_checks, matches);
        assert_int_equal(bot->record.result_mismatches, 0);
        assert_int_equal(bot->record.finishes, i < PLAYERS ? matches : 0);
        assert_int_equal(bot->client->connection.open_count > 1, has_outages);
    }
}

static void soak(uint64_t seed, sample_track_kind kind, bool has_outages) {
    arcade *arcade = arcade_open((arcade_def){.seed = seed});
    room *room = arcade_add_room(arcade, ARCADE_ROOM, kind, 8);
    for (int i = 0; i <= PLAYERS; i++) {
        arcade_admit(arcade, ARCADE_ROOM,
                     (guest_def){.frame_rate = i % 2 ? 72 : 90,
                                 .skew = rng_between(&arcade->rng, -200e-6f, 200e-6f),
                                 .has_no_key = i == PLAYERS,
                                 .skill = (game_skill)(i % SKILL_COUNT)});
    }
    uint32_t matches = 0;
    size_t memory_halfway = 0;
    for (; arcade->now < HOUR; matches++) {
        play_match(arcade, room, has_outages);
        memory_halfway = arcade->now < HOUR / 2 ? mallinfo2().uordblks : memory_halfway;
    }
    assert_agreement(arcade, matches, has_outages);
    /* SQLite's page cache is still filling, up to its 2 MB. */
    assert_between(mallinfo2().uordblks, 0, memory_halfway + 2000000);
    print_message("an hour: %u matches, %.2f%% of inputs late\n", matches,
                  100.0 * (double)arcade->venue->services.inputs.late /
                      (double)arcade->venue->services.inputs.due);
    arcade_close(arcade);
}

TEST(an_hour_of_loss_reordering_duplication_and_skew_drops_nobody) {
    soak(1, SAMPLE_EIGHT, false);
}

TEST(an_hour_with_an_outage_in_every_match_loses_no_seat_or_result) {
    soak(2, SAMPLE_HELIX, true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(an_hour_of_loss_reordering_duplication_and_skew_drops_nobody),
        scratch_test(an_hour_with_an_outage_in_every_match_loses_no_seat_or_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
