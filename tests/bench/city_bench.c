/* What a tick of the city costs, what it sends to each client, and what a judge finds in hours of it. */
#include <stdio.h>

#include "common/base/memory.h"
#include "server/games/city/generator.h"
#include "server/room/control.h"
#include "server/spaces/scan_file.h"
#include "server/venue/admin/room_admin.h"
#include "tests/bench/figures.h"
#include "tests/support/arcade.h"
#include "tests/support/test_city.h"

enum {
    SEEDS = 20,
    TIMED_TICKS = 30 * TICKS_PER_SECOND,
    REPEATS = 5,
    HOUR = 3600,
    SCAN_SECONDS = 600,
    LINK_SECONDS = 30
};

#define SAMPLE_ROOM "deploy/sample-room.json"

static scene load(const char *path) {
    scene scene = {0};
    reason why = {0};
    require(scan_file_load(&(scan_file_def){.path = path}, &scene, NULL, &why), "%s", why.text);
    return scene;
}

/* The computer drives first, and its frames are then replayed, so that only the steps are timed. */
static void time_ticks(const scene *scene, int32_t cars, uint32_t seats) {
    test_city *city =
        test_city_begin((test_city_def){.scene = scene, .seed = 2, .seats = seats, .cars = cars, .goal = 24});
    city->piloted = seats;
    test_city_step(city, 10 * TICKS_PER_SECOND);
    city_state first = city->state;
    game_frame *frames = memory_new(TIMED_TICKS, sizeof *frames);
    for (int tick = 0; tick < TIMED_TICKS; tick++) {
        test_city_step(city, 1);
        frames[tick] = city->frame;
    }
    figures costs = {0};
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        city->state = first;
        double started = cpu_ms();
        for (int tick = 0; tick < TIMED_TICKS; tick++) {
            city_game.step(city->world, (game_state *)&city->state, &frames[tick]);
        }
        figures_add(&costs, (cpu_ms() - started) * 1000 / TIMED_TICKS);
    }
    printf("  %3u cars, %d vans: %5.1f us a tick\n", first.car_count, __builtin_popcount(seats),
           figures_at(&costs, 0.5));
    figures_free(&costs);
    free(frames);
    test_city_free(city);
}

static void measure_link(void) {
    reason why = {0};
    arcade *arcade = arcade_open((arcade_def){.seed = 1});
    room *room = room_admin_create(arcade->venue, "town", "city", "", &why);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        arcade_admit(arcade, "town", (guest_def){.wifi = WIFI_BUSY});
    }
    client_build(arcade->guests[0]->client, &(layout){.seed = 1});
    arcade_settle(arcade, arcade->guests[0]);
    control_set_option(room, CITY_OPTION_CARS, CITY_MAX_CARS, &why);
    arcade_start_match(arcade, room);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        arcade->guests[seat]->wifi.down.bytes = 0;
    }
    arcade_run(arcade, LINK_SECONDS);
    uint64_t most = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        most = arcade->guests[seat]->wifi.down.bytes > most ? arcade->guests[seat]->wifi.down.bytes : most;
    }
    printf("  %u cars, 8 players on busy Wi-Fi: at most %.1f kB/s to each; a state is %zu bytes\n",
           city_state_of(room->match->state)->car_count, (double)most / LINK_SECONDS / 1000,
           city_game.state_size);
    arcade_close(arcade);
}

/* Returns the number of faults. */
static uint32_t judge_town(const char *name, const scene *scene, uint32_t seed, float seconds) {
    double started = cpu_ms();
    test_city *city = test_city_begin((test_city_def){.scene = scene, .seed = seed, .cars = CITY_MAX_CARS});
    double build_ms = cpu_ms() - started;
    traffic_verdict verdict = test_city_judge(city, seconds);
    uint32_t faults = 0;
    for (int fault = 0; fault < TRAFFIC_FAULT_COUNT; fault++) {
        faults += verdict.faults[fault];
    }
    printf("  %-28s %4u %5.1f %8.0f %5u %7u %6.0f%% %6.0f %8.2f %6u  %s\n", name, seed,
           100.0 * city->town->plan.tile_size, build_ms, city->state.car_count, verdict.stops,
           100 * verdict.moving_seconds / verdict.car_seconds, (double)verdict.longest_wait,
           (double)verdict.hardest_acceleration, faults, verdict.first_fault.text);
    fflush(stdout);
    test_city_free(city);
    return faults;
}

static uint32_t judge_real_scans(void) {
    glob_t paths = find_shared("rooms/scans/*.json");
    printf("%d minutes in each of %zu real scans\n", SCAN_SECONDS / 60, paths.gl_pathc);
    uint32_t faults = 0;
    for (size_t i = 0; i < paths.gl_pathc; i++) {
        scene scene = load(paths.gl_pathv[i]);
        faults += judge_town(basename(paths.gl_pathv[i]), &scene, 1, SCAN_SECONDS);
        scene_free(&scene);
    }
    globfree(&paths);
    return faults;
}

int main(void) {
    scene scene = load(SAMPLE_ROOM);
    puts("city");
    time_ticks(&scene, 50, 0);
    time_ticks(&scene, CITY_MAX_CARS, 0);
    time_ticks(&scene, CITY_MAX_CARS, (1U << MAX_SEATS) - 1);
    void *folder = NULL;
    scratch_enter(&folder);
    measure_link();
    scratch_leave(&folder);

    printf("an hour on each seed\n  %-28s seed  tile build ms  cars   stops  moving wait s tiles/s2 faults\n",
           "");
    uint32_t faults = 0;
    for (uint32_t seed = 1; seed <= SEEDS; seed++) {
        faults += judge_town(basename(SAMPLE_ROOM), &scene, seed, HOUR);
    }
    scene_free(&scene);
    faults += judge_real_scans();
    puts("");
    return faults == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
