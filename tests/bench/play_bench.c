/* The players for play_bench.py, updated 60 times a second as a page is. Each kind prints JSON when its input
 * ends.
 *
 *     play_bench pages HOST HTTP_PORT KEY ROOM COUNT     computer players, each on a WebSocket of its own
 *     play_bench native HOST PORT KEY ROOM 1             the app over ENet, with the throttle down
 *
 * The native app times its frames, and also reports and starts afresh at each newline.
 */

#include <EGL/egl.h>
#include <poll.h>
#include <sodium.h>
#include <string.h>
#include <unistd.h>

#include "client/app/app.h"
#include "client/bot/bot.h"
#include "client/net/udp_dialer.h"
#include "client/platform/clock.h"
#include "common/base/memory.h"
#include "common/games/curveball/curveball.h"
#include "tests/bench/figures.h"
#include "tests/render/offscreen.h"
#include "tests/support/web_line.h"

#define FRAME_SECONDS (1.0 / 60)

typedef struct {
    const char *host, *port, *key, *room;
} destination;

typedef struct {
    bot *bot;
    web_line line;
    uint32_t match_number, goals_shown, goals, goals_withdrawn;
} page;

static bool await_frame(void) {
    double wait = FRAME_SECONDS - fmod(seconds_now(), FRAME_SECONDS);
    return ppoll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1,
                 &(struct timespec){.tv_nsec = (long)(wait * 1e9)}, NULL) == 0;
}

static void count_goals(page *page, const play *play) {
    const curveball_state *shown = curveball_state_of(play_shown_state(play));
    uint32_t goals = shown->players[0].score + shown->players[1].score;
    if (page->match_number == play->def.match_number) {
        page->goals += goals > page->goals_shown;
        page->goals_withdrawn += goals < page->goals_shown;
    }
    page->match_number = play->def.match_number;
    page->goals_shown = goals;
}

static void update_page(page *page) {
    client *client = page->bot->client;
    web_line_receive(&page->line);
    bot_update(page->bot, seconds_now());
    const room_status *room = &client->room;
    if (client_is_settled(client) && room->own_seat != NO_SEAT && !room->seats[room->own_seat].is_ready) {
        client_set_ready(client, true);
    }
    web_line_send(&page->line, seconds_now());
    if (client->play && client->play->has_begun && client->game == &curveball_game) {
        count_goals(page, client->play);
    }
}

static void run_pages(destination to, size_t count) {
    page *pages = memory_new(count, sizeof *pages);
    for (size_t i = 0; i < count; i++) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "page-%zu", i + 1);
        pages[i].line = (web_line){
            .dialer = web_dialer_create(), .host = to.host, .port = (uint16_t)strtoul(to.port, NULL, 10)};
        pages[i].bot = bot_create(&(bot_def){.dialer = pages[i].line.dialer,
                                             .name = name,
                                             .join_key = to.key,
                                             .skill = (game_skill)((i + 1) % SKILL_COUNT),
                                             .seed = i + 1});
        client_enter(pages[i].bot->client, to.room, NULL, true);
    }
    while (await_frame()) {
        for (size_t i = 0; i < count; i++) {
            update_page(&pages[i]);
        }
    }
    for (page *page = pages; page < pages + count; page++) {
        const client *client = page->bot->client;
        printf("{\"own_p99_mm\": %.2f, \"rival_p99_mm\": %.2f, \"mismatches\": %.0f, \"connections\": %u, "
               "\"goals\": %u, \"goals_withdrawn\": %u}\n",
               1000.0 * histogram_percentile(&page->bot->record.own_corrections, 0.99),
               1000.0 * histogram_percentile(&page->bot->record.rival_corrections, 0.99),
               (double)client->stats.hash_mismatches, client->connection.open_count, page->goals,
               page->goals_withdrawn);
        bot_free(page->bot);
    }
    free(pages);
}

static void require_drawn(bool is_drawn, const reason *why) {
    if (!is_drawn) {
        fprintf(stderr, "play_bench: %s\n", why->text);
        exit(EXIT_FAILURE);
    }
}

/* As in the page's measurement, the renderer runs and GL's calls are empty: once the first frame has made its
 * buffers, the context is let go, and without one the GL loader returns from each call at once. */
static void draw(renderer *renderer, const app_output *output) {
    const render_eye eye = {output->viewer, output->fov};
    reason why;
    require_drawn(
        renderer_draw(renderer, output->list, eye, (render_target){.width = 1280, .height = 720}, &why),
        &why);
}

/* Until there is input. */
static void time_frames(app *app, renderer *renderer) {
    double spent_ms = 0, frames = 0;
    while (await_frame()) {
        const client *client = app_client(app);
        bool is_racing = client && client->room.phase == PHASE_PLAYING && client->room.is_entrant;
        const app_input input = {.now = seconds_now(), .window = {.size = {1280, 720}, .throttle = 1}};
        double started_ms = cpu_ms();
        draw(renderer, app_update(app, &input));
        spent_ms += is_racing ? cpu_ms() - started_ms : 0;
        frames += is_racing;
        if (eglGetCurrentContext() != EGL_NO_CONTEXT) {
            eglMakeCurrent(eglGetCurrentDisplay(), EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        }
    }
    printf("{\"frames\": %.0f, \"frame_ms\": %.4f}\n", frames, spent_ms / fmax(frames, 1));
    fflush(stdout);
}

static void run_native(destination to) {
    reason why;
    renderer *renderer = offscreen_open(&why) ? renderer_create(&(renderer_def){0}, &why) : NULL;
    require_drawn(renderer, &why);
    char address[64];
    snprintf(address, sizeof address, "%s:%s", to.host, to.port);
    app *app = app_create(
        &(app_def){.dial = udp_dialer_create, .server = address, .join_key = to.key, .room = to.room});
    do {
        time_frames(app, renderer);
    } while (getchar() != EOF);
    app_free(app);
    renderer_free(renderer);
}

int main(int argc, char **argv) {
    if (argc != 7 || sodium_init() < 0) {
        fputs("usage: play_bench pages|native HOST PORT KEY ROOM COUNT\n", stderr);
        return 2;
    }
    destination to = {argv[2], argv[3], argv[4], argv[5]};
    if (strcmp(argv[1], "native") == 0) {
        run_native(to);
    } else {
        run_pages(to, strtoul(argv[6], NULL, 10));
    }
    return 0;
}
