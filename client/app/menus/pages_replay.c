/* The controls of a replay. */
#include "client/app/menus/pages.h"
#include "common/base/memory.h"

enum { SKIP_SECONDS = 5, SLOWEST = -2, FASTEST = 2 };

static bool is_at_end(const app *app) {
    return app->watch.tick >= app->server_link.client->replay.replay->tick_count;
}

static void play_or_pause(app *app, UNUSED int unused) {
    app->watch.is_paused = !app->watch.is_paused && !is_at_end(app);
    app->watch.tick = is_at_end(app) ? 0.0 : app->watch.tick;
}

static void skip(app *app, int seconds) {
    app->watch.tick = fmax(app->watch.tick + seconds * TICKS_PER_SECOND, 0.0);
}

static void change_speed(app *app, int step) {
    app->watch.speed += step;
}

static void close_replay(app *app, UNUSED int unused) {
    app_stop_watching(app);
}

void page_replay(app *app, menu *menu) {
    const replay_watch *watch = &app->watch;
    uint32_t tick_count = app->server_link.client->replay.replay->tick_count;
    menu_open(menu, "replay", "Replay");
    menu_bar(menu, (float)(watch->tick / fmax(tick_count, 1.0)));
    menu_button(menu, (button_def){watch->is_paused || is_at_end(app) ? "Play" : "Pause",
                                   .act = play_or_pause, .is_primary = true});
    const char *position = LABEL("%.0f of %.0f s", fmin(watch->tick, tick_count) / TICKS_PER_SECOND,
                                 (double)tick_count / TICKS_PER_SECOND);
    menu_stepper(menu, position, (button_def){"Rewind", "«", .act = skip, .value = -SKIP_SECONDS},
                 (button_def){"Skip", "»", .act = skip, .value = SKIP_SECONDS});
    menu_stepper(
        menu, LABEL("Speed ×%g", ldexp(1.0, watch->speed)),
        (button_def){"Slower", .act = change_speed, .value = -1, .is_disabled = watch->speed == SLOWEST},
        (button_def){"Faster", .act = change_speed, .value = 1, .is_disabled = watch->speed == FASTEST});
    const button_def buttons[] = {
        {LABEL("Next %s", app->server_link.client->replay.replay->game->card->piece_name),
         .act = act_next_car},
        {"Close", .act = close_replay}};
    menu_buttons(menu, buttons, COUNT_OF(buttons));
}
