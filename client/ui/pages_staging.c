/* The list of rooms, and the controls of a replay. */

#include <stdio.h>
#include <string.h>

#include "client/ui/pages.h"
#include "common/base/memory.h"
#include "common/games/games.h"

enum { ROOMS_A_PAGE = 4, SKIP_SECONDS = 5, SLOWEST = -2, FASTEST = 2 };

static bool has_seat_for(const app *app, const room_summary *room) {
    return !app->spectates && reception_is_trusted(&app->reception) && room->players < room->seats;
}

static void enter_room(app *app, int index) {
    const room_summary *room = &app->reception.rooms[index];
    app_enter(app, room->name, room->game, has_seat_for(app, room));
}

static bool is_listed(const reception *reception, const char *name) {
    for (uint32_t i = 0; i < reception->room_count; i++) {
        if (strcmp(reception->rooms[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

/* Other bays' rooms are not listed, so the bay goes in the name, and no number is tried twice. */
static void make_room(app *app, int game) {
    char name[NAME_SIZE + 16];
    do {
        snprintf(name, sizeof name, "%s %u", strcmp(app->bay, DEFAULT_BAY) == 0 ? "Room" : app->bay,
                 ++app->rooms_made);
    } while (is_listed(&app->reception, name));
    app->detour = DETOUR_NONE;
    app_enter(app, name, game_at((size_t)game)->name, true);
}

static void turn_page(app *app, int step) {
    app->first_listed += (uint32_t)(step * ROOMS_A_PAGE);
}

static void watch_last_match(app *app, UNUSED int unused) {
    app_watch_replay(app, 0);
}

static void add_room(const app *app, menu *menu, uint32_t index) {
    const room_summary *room = &app->reception.rooms[index];
    bool is_on = room->phase == PHASE_COUNTDOWN || room->phase == PHASE_PLAYING;
    const game *game = game_find(room->game, NEWEST_RULES);
    const char *detail =
        LABEL("%s · %u of %u%s%s", game ? game->card->title : room->game, room->players, room->seats,
              is_on ? " · playing now" : "", has_seat_for(app, room) ? "" : " · watch");
    menu_button(menu, (button_def){.label = room->name,
                                   .detail = detail,
                                   .act = enter_room,
                                   .value = (int)index,
                                   .is_primary = app->reception.room_count == 1});
}

static void add_rooms(app *app, menu *menu) {
    uint32_t count = app->reception.room_count;
    uint32_t first = app->first_listed = app->first_listed < count ? app->first_listed : 0;
    for (uint32_t i = first; i < count && i < first + ROOMS_A_PAGE; i++) {
        add_room(app, menu, i);
    }
    if (count > ROOMS_A_PAGE) {
        char text[MENU_LABEL_SIZE];
        snprintf(text, sizeof text, "Page %u of %u", first / ROOMS_A_PAGE + 1,
                 (count - 1) / ROOMS_A_PAGE + 1);
        menu_stepper(
            menu, text,
            (button_def){"Previous rooms", "‹", .act = turn_page, .value = -1, .is_disabled = first == 0},
            (button_def){"More rooms", "›", .act = turn_page, .value = 1,
                         .is_disabled = first + ROOMS_A_PAGE >= count});
    }
}

void page_new_room(menu *menu) {
    menu_open(menu, "new room", "Choose a game");
    const game *game = NULL;
    for (int i = 0; (game = game_at((size_t)i)); i++) {
        if (game == game_find(game->name, NEWEST_RULES)) {
            menu_button(menu,
                        (button_def){game->card->title, .act = make_room, .value = i, .is_primary = i == 0});
        }
    }
    menu_button(menu, (button_def){"Back", .act = act_detour, .value = DETOUR_NONE});
}

static void practise(app *app, int game) {
    practice_choose(&app->practice, game_at((size_t)game));
}

/* One button goes round the games that have a practice. */
static void add_practice(const app *app, menu *menu) {
    int first = -1;
    int next = -1;
    bool is_past = false;
    const game *game = NULL;
    for (int i = 0; (game = game_at((size_t)i)); i++) {
        bool is_other = game != app->practice.game && game == game_find(game->name, NEWEST_RULES) &&
                        game_ui_for(game)->practice.lay;
        first = is_other && first < 0 ? i : first;
        next = is_other && is_past && next < 0 ? i : next;
        is_past |= game == app->practice.game;
    }
    next = next < 0 ? first : next;
    menu_button(menu, (button_def){LABEL("Practise %s", game_at((size_t)next)->card->title), .act = practise,
                                   .value = next});
}

void page_staging(app *app, menu *menu) {
    const reception *reception = &app->reception;
    bool is_empty = reception->has_rooms && reception->room_count == 0;
    menu_open(menu, "staging", is_empty ? "Welcome" : "Choose a room");
    add_rooms(app, menu);
    if (!app->spectates && reception_is_trusted(reception) && reception->has_rooms) {
        menu_button(menu, (button_def){"New room", .act = act_detour, .value = DETOUR_NEW_ROOM,
                                       .is_primary = is_empty});
    }
    add_practice(app, menu);
    button_def buttons[] = {{"Last match", .act = watch_last_match}, {"Quit", .act = act_quit}};
    if (reception->client->has_bay) {
        buttons[1] = (button_def){"Set up", .act = act_detour, .value = DETOUR_SETUP};
    }
    menu_buttons(menu, buttons, COUNT_OF(buttons));
    add_desk(app, menu);
    add_upload_progress(app, menu);
    if (reception->client->has_desk && !reception_is_trusted(reception)) {
        menu_text(menu, TONE_ACCENT, "To play, ask staff to approve the code %s.",
                  reception->client->desk.code);
    } else if (!reception_is_trusted(reception)) {
        menu_text(menu, TONE_ACCENT, "Without the server's join key you can watch, but not play.");
    }
    menu_text(menu, TONE_MUTED, "Practise here first. %s", app_hint(app));
}

static bool is_at_end(const app *app) {
    return app->watch.tick >= app->reception.client->replay.replay->tick_count;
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
    uint32_t tick_count = app->reception.client->replay.replay->tick_count;
    menu_open(menu, "replay", "Replay");
    menu_bar(menu, (float)(watch->tick / fmax(tick_count, 1.0)));
    menu_button(menu, (button_def){watch->is_paused || is_at_end(app) ? "Play" : "Pause",
                                   .act = play_or_pause, .is_primary = true});
    char text[MENU_LABEL_SIZE];
    snprintf(text, sizeof text, "%.0f of %.0f s", fmin(watch->tick, tick_count) / TICKS_PER_SECOND,
             (double)tick_count / TICKS_PER_SECOND);
    menu_stepper(menu, text, (button_def){"Rewind", "«", .act = skip, .value = -SKIP_SECONDS},
                 (button_def){"Skip", "»", .act = skip, .value = SKIP_SECONDS});
    snprintf(text, sizeof text, "Speed ×%g", ldexp(1.0, watch->speed));
    menu_stepper(
        menu, text,
        (button_def){"Slower", .act = change_speed, .value = -1, .is_disabled = watch->speed == SLOWEST},
        (button_def){"Faster", .act = change_speed, .value = 1, .is_disabled = watch->speed == FASTEST});
    const button_def buttons[] = {
        {LABEL("Next %s", app->reception.client->replay.replay->game->card->piece_name), .act = act_next_car},
        {"Close", .act = close_replay}};
    menu_buttons(menu, buttons, COUNT_OF(buttons));
}
