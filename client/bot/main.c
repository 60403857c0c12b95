/* `chicane-bot`: runs groups of bots against the real clock. */

#include <signal.h>
#include <sodium.h>
#include <stdio.h>
#include <sys/resource.h>
#include <time.h>

#include "client/bot/commentary.h"
#include "client/bot/options.h"
#include "client/bot/report.h"
#include "client/net/finder.h"
#include "common/base/memory.h"

#define DISCOVERY_SECONDS 3.0

/* A few bots look at their sockets twice a tick, as a fast display would. A crowd shares a core, and looks
 * once. */
enum { CROWD = 32 };

static volatile sig_atomic_t is_interrupted;

static void on_signal(__attribute__((unused)) int number) {
    is_interrupted = 1;
}

static double seconds_on(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static double processor_seconds(void) {
    return seconds_on(CLOCK_THREAD_CPUTIME_ID);
}

static void sleep_to_next_frame(double period) {
    double wait = period - fmod(seconds_on(CLOCK_MONOTONIC), period);
    nanosleep(&(struct timespec){.tv_nsec = (long)(wait * 1e9)}, NULL);
}

static bool discover(bot_options *options, finder *finder, reason *why) {
    if (!finder_start(finder, (uint16_t)options->discover_port, why)) {
        return false;
    }
    double deadline = seconds_on(CLOCK_MONOTONIC) + DISCOVERY_SECONDS;
    while (finder->server_count == 0 && seconds_on(CLOCK_MONOTONIC) < deadline) {
        finder_update(finder, seconds_on(CLOCK_MONOTONIC));
        sleep_to_next_frame(TICK_SECONDS);
    }
    finder_stop(finder);
    if (finder->server_count == 0) {
        return refuse(why, "no server answered on port %u of this network", finder->port);
    }
    options->server = finder->servers[0].address;
    fprintf(stderr, "Found %s at %s.\n", finder->servers[0].answer.name, options->server);
    return true;
}

typedef struct {
    const bot_options *options;
    bot_group **bot_groups;
    int bot_group_count;
    double started_at;
    commentary commentary;
} run;

static bool gather(run *run, reason *why) {
    /* Each bot has a socket, and the usual limit is 1,024. */
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
    }
    int wanted = int_max((int)run->options->rooms, 1);
    run->bot_groups = memory_new((size_t)wanted, sizeof(bot_group *));
    for (; run->bot_group_count < wanted; run->bot_group_count++) {
        char name[NAME_SIZE];
        bot_group_def def = bot_options_group(run->options, run->bot_group_count, name);
        def.stopwatch = run->options->time_replays ? processor_seconds : NULL;
        run->bot_groups[run->bot_group_count] = bot_group_create(&def, run->started_at, why);
        if (!run->bot_groups[run->bot_group_count]) {
            return false;
        }
    }
    return true;
}

static void commentate(run *run) {
    buffer text = {0};
    for (int i = 0; i < run->bot_groups[0]->def.player_count; i++) {
        commentary_tell_pairing(&run->commentary, i, run->bot_groups[0]->bots[i]->client, &text);
    }
    commentary_update(&run->commentary, run->bot_groups[0]->bots[0]->client, &text);
    if (text.size > 0) {
        FILE *stream = run->options->json ? stderr : stdout;
        fputs(buffer_text(&text), stream);
        fflush(stream);
    }
    buffer_free(&text);
}

static bool play_out(run *run, reason *why) {
    int bot_count = run->bot_group_count * run->bot_groups[0]->bot_count;
    double deadline = run->options->seconds ? run->started_at + (double)run->options->seconds : INFINITY;
    bool has_failed = false;
    for (int present = run->bot_group_count; present > 0;) {
        sleep_to_next_frame(bot_count > CROWD ? 1.0 / TICKS_PER_SECOND : 0.5 / TICKS_PER_SECOND);
        present = 0;
        for (bot_group **bot_group = run->bot_groups; bot_group < run->bot_groups + run->bot_group_count;
             bot_group++) {
            double now = seconds_on(CLOCK_MONOTONIC);
            bot_group_update(*bot_group, now);
            if ((*bot_group)->has_failed && !has_failed) {
                has_failed = true;
                reason_set(why, "%s: %s", (*bot_group)->room, (*bot_group)->why.text);
            }
            if (has_failed || is_interrupted || now >= deadline) {
                bot_group_dismiss(*bot_group);
            }
            present += (*bot_group)->stage != BOT_GROUP_GONE;
        }
        commentate(run);
    }
    return !has_failed;
}

static bool has_met_server(const run *run, reason *why) {
    return run->bot_groups[0]->bots[0]->client->connection.open_count > 0 ||
           refuse(why, "no connection to %s; is chicane serve running there?", run->options->server);
}

static bool run_bots(const bot_options *options, reason *why) {
    run run = {.options = options, .started_at = seconds_on(CLOCK_MONOTONIC)};
    bool has_played = gather(&run, why) && play_out(&run, why) && has_met_server(&run, why);
    if (has_played && options->json) {
        buffer text = {0};
        report_json(run.bot_groups, run.bot_group_count, &text);
        fputs(buffer_text(&text), stdout);
        buffer_free(&text);
    }
    for (int i = 0; i < run.bot_group_count; i++) {
        bot_group_free(run.bot_groups[i]);
    }
    free(run.bot_groups);
    return has_played;
}

int main(int argc, char **argv) {
    if (sodium_init() < 0) {
        fputs("chicane-bot: libsodium could not start\n", stderr);
        return EXIT_REFUSED;
    }
    bot_options options;
    int exit_code = EXIT_DONE;
    if (!bot_options_accept(&options, argc - 1, argv + 1, &exit_code)) {
        return exit_code;
    }
    signal(SIGINT, on_signal);
    signal(SIGTERM, on_signal);
    reason why;
    finder finder;
    bool has_played = bot_options_read_files(&options, &why) &&
                      (options.server || discover(&options, &finder, &why)) && run_bots(&options, &why);
    if (!has_played) {
        fprintf(stderr, "chicane-bot: %s\n", why.text);
    }
    bot_options_free(&options);
    return has_played ? EXIT_DONE : EXIT_REFUSED;
}
