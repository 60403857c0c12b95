/* The race on its own: lap times by skill, what a tick costs, and how far prediction misses when rivals'
 * inputs are held. Times are of the thread's own CPU. */
#include <stdio.h>

#include "common/base/memory.h"
#include "tests/bench/figures.h"
#include "tests/support/test_race.h"

enum { SEEDS = 10, LAPS = 3, SHORT_PREDICTION = 4, LONG_PREDICTION = 10 };

/* A race of eight, tick by tick: each state, and the frame that was applied to it. */
typedef struct {
    test_race race;
    race_state *states;
    game_frame *frames;
    size_t count;
} recording;

static double best_lap(test_race *race) {
    double seconds = (double)test_race_standing(race, 0).best_us / 1e6;
    test_race_free(race);
    return seconds;
}

static double driver_lap(sample_track_kind kind, game_skill skill) {
    test_race race = test_race_begin((test_race_definition){.kind = kind, .skill = skill});
    test_race_finish(&race, 1);
    return best_lap(&race);
}

static double guest_lap(sample_track_kind kind, bool steers) {
    test_race race = test_race_begin((test_race_definition){.kind = kind});
    test_guest guest = {0};
    while (!test_race_is_over(&race)) {
        test_race_hold(&race, 0, 0.0f, 1.0f);
        if (steers) {
            test_race_guest(&race, 0, &guest);
        }
        test_race_step(&race, 1);
    }
    return best_lap(&race);
}

static void print_lap_times(void) {
    printf("best lap alone, s      ace   club novice   keys  no steering\n");
    for (sample_track_kind kind = 0; kind < SAMPLE_TRACK_COUNT; kind++) {
        printf("  %-17s %6.2f %6.2f %6.2f %6.2f %6.2f\n", sample_track_name(kind),
               driver_lap(kind, SKILL_ACE), driver_lap(kind, SKILL_CLUB), driver_lap(kind, SKILL_NOVICE),
               guest_lap(kind, true), guest_lap(kind, false));
    }
}

/* Equal drivers stay close together. It stops at the first finish, after which there is less to do. */
static recording record(sample_track_kind kind, uint32_t seed) {
    recording made = {
        .race = test_race_begin((test_race_definition){
            .kind = kind, .seats = ALL_SEATS, .laps = LAPS, .seed = seed, .skill = SKILL_CLUB})};
    uint32_t limit = made.race.state.end_tick;
    do {
        test_race_pilot(&made.race, ALL_SEATS);
        made.states = memory_grow(made.states, made.count, sizeof *made.states);
        made.frames = memory_grow(made.frames, made.count, sizeof *made.frames);
        made.states[made.count] = made.race.state;
        made.frames[made.count++] = made.race.frame;
        test_race_step(&made.race, 1);
    } while (made.race.state.end_tick == limit && !test_race_is_over(&made.race));
    return made;
}

static void recording_free(recording *recording) {
    test_race_free(&recording->race);
    free(recording->states);
    free(recording->frames);
}

static double car_tick_ns(const recording *recording) {
    race_state state = recording->states[0];
    double started = cpu_ms();
    for (size_t tick = 0; tick < recording->count; tick++) {
        race_game.step(recording->race.world, (game_state *)&state, &recording->frames[tick]);
    }
    return 1e6 * (cpu_ms() - started) / (double)(recording->count * MAX_SEATS);
}

static double driver_tick_ns(const recording *recording) {
    test_race race = recording->race;
    double started = cpu_ms();
    for (size_t tick = 0; tick < recording->count; tick++) {
        for (int seat = 0; seat < MAX_SEATS; seat++) {
            race_game.pilot(race.world, (game_state *)&recording->states[tick], seat, &race.pilots[seat]);
        }
    }
    return 1e6 * (cpu_ms() - started) / (double)(recording->count * MAX_SEATS);
}

/* Uses the misses up. */
static double p99_mm(figures *misses) {
    double metres = figures_at(misses, 0.99);
    figures_free(misses);
    return metres * 1000;
}

/* From every tick, one seat in turn predicts: with its own true inputs, and everyone else's last ones. */
static void predict(const recording *recording, size_t ticks, figures *own, figures *rivals) {
    const game_world *world = recording->race.world;
    for (size_t from = 1; from + ticks < recording->count; from++) {
        int me = (int)(from % MAX_SEATS);
        race_state guess = recording->states[from];
        game_frame frame = recording->frames[from - 1];
        for (size_t tick = from; tick < from + ticks; tick++) {
            frame.inputs[me] = recording->frames[tick].inputs[me];
            race_game.step(world, (game_state *)&guess, &frame);
        }
        for (int seat = 0; seat < MAX_SEATS; seat++) {
            vec3 truth = race_game.pose(world, (game_state *)&recording->states[from + ticks], seat).position;
            vec3 guessed = race_game.pose(world, (game_state *)&guess, seat).position;
            figures_add(seat == me ? own : rivals, (double)vec3_distance(truth, guessed));
        }
    }
}

static void print_pack(sample_track_kind kind) {
    figures own[2] = {0};
    figures rivals[2] = {0};
    double car_ns = 0.0;
    double driver_ns = 0.0;
    uint32_t contacts = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        recording recording = record(kind, seed);
        car_ns += car_tick_ns(&recording) / SEEDS;
        driver_ns += driver_tick_ns(&recording) / SEEDS;
        predict(&recording, SHORT_PREDICTION, &own[0], &rivals[0]);
        predict(&recording, LONG_PREDICTION, &own[1], &rivals[1]);
        for (int seat = 0; seat < MAX_SEATS; seat++) {
            contacts += recording.race.state.cars[seat].contacts.tally.count;
        }
        recording_free(&recording);
    }
    printf("  %-9s %7.0f %10.0f %13.2f %10.2f %6.2f %10.2f %6.2f\n", sample_track_name(kind), car_ns,
           driver_ns, (double)contacts / (SEEDS * MAX_SEATS * LAPS), p99_mm(&own[0]), p99_mm(&rivals[0]),
           p99_mm(&own[1]), p99_mm(&rivals[1]));
}

int main(void) {
    print_lap_times();
    printf("\n8 club drivers                    contacts a p99 miss in mm, when predicting\n"
           "            car, ns driver, ns   car and lap 33 ms: own  rival 83 ms: own  rival\n");
    for (sample_track_kind kind = 0; kind < SAMPLE_TRACK_COUNT; kind++) {
        print_pack(kind);
    }
    return 0;
}
