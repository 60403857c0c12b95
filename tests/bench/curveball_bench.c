/* Curveball: what becomes of hits and goals on each kind of link, how the computer players fare against each
 * other, and what a tick costs. The links are the simulator's, so only the last depends on the machine. */

#include <stdio.h>

#include "common/base/memory.h"
#include "tests/bench/figures.h"
#include "tests/support/line_judge.h"
#include "tests/support/test_court.h"

enum { HITS = 1000, MATCHES = 200 };

static void print_calls(const char *link, const line_calls *calls, const wifi *wifi, double seconds) {
    figures errors = {0};
    for (uint32_t i = 0; i < calls->arrival_count; i++) {
        figures_add(&errors, 1000.0 * calls->arrival_errors[i]);
    }
    printf("%-6s %5u %5u %9.2f%% %9u %6u %9u %8u %7.2f %7.2f %9u %6.1f %6.1f\n", link, calls->hits_seen,
           calls->late_claims, 100.0 * calls->verdicts[VERDICT_ACCEPTED] / calls->hits_seen,
           calls->verdicts[VERDICT_CORRECTED], calls->goals, calls->goals_withdrawn, calls->replays,
           figures_at(&errors, 0.99), figures_at(&errors, 1.0), calls->overshoots,
           (double)wifi->up.bytes / seconds / 1000, (double)wifi->down.bytes / seconds / 1000);
    figures_free(&errors);
}

static void measure_link(const char *link, wifi wifi) {
    arcade *arcade = arcade_open((arcade_def){.seed = 1});
    guest *players[COURT_SEATS];
    room *room = line_judge_open_court(arcade, link, (guest_def){.wifi = wifi, .skill = SKILL_ACE}, players);
    line_calls *calls = memory_new(1, sizeof *calls);
    while (calls->hits_seen < HITS) {
        line_judge_watch(arcade, room, players, calls);
    }
    print_calls(link, calls, &players[0]->wifi, arcade->now);
    free(calls);
    arcade_close(arcade);
}

static void measure_pairing(game_skill first, game_skill second) {
    figures seconds = {0};
    uint32_t wins = 0;
    uint32_t hits = 0;
    uint32_t points = 0;
    uint64_t ticks = 0;
    double started = cpu_ms();
    for (uint32_t seed = 0; seed < MATCHES; seed++) {
        test_court match = test_court_begin(BOTH_SEATS, seed);
        match.pilots[0].skill = first;
        match.pilots[1].skill = second;
        while (match.state.phase != POINT_OVER) {
            test_court_pilot(&match, BOTH_SEATS);
        }
        const curveball_player *players = match.state.players;
        wins += test_court_standing(&match, 0).place == 1;
        hits += players[0].hits.count + players[1].hits.count;
        points += players[0].score + players[1].score;
        ticks += match.state.tick;
        figures_add(&seconds, (double)match.state.tick / TICKS_PER_SECOND);
    }
    printf("%-7s %-7s %9.0f%% %12.1f %9.0f %9.0f %10.2f\n", skill_names[first], skill_names[second],
           100.0 * wins / MATCHES, (double)hits / points, figures_at(&seconds, 0.5),
           figures_at(&seconds, 1.0), 1000.0 * (cpu_ms() - started) / (double)ticks);
    figures_free(&seconds);
}

int main(void) {
    void *scratch = NULL;
    scratch_enter(&scratch);
    puts("Two aces, on each link. Errors are of the ball as shown when it comes within reach.");
    puts("link    hits  late  unchanged corrected  goals withdrawn replayed  p99 mm  max mm overshoot   kB/s "
         "up, down");
    measure_link("good", WIFI_GOOD);
    measure_link("busy", WIFI_BUSY);
    measure_link("awful", WIFI_AWFUL);
    scratch_leave(&scratch);

    printf("\n%d matches to five for each pair. A tick includes both computer players.\n", MATCHES);
    puts("first   second  first wins  hits a point  median s  longest s  us a tick");
    for (game_skill first = 0; first < SKILL_COUNT; first++) {
        for (game_skill second = 0; second <= first; second++) {
            measure_pairing(first, second);
        }
    }
    return 0;
}
