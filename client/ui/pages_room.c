/* The pages of a room. Whatever changes in height comes after the buttons, so that none moves under a finger.
 */

#include <stdio.h>

#include "client/ui/pages.h"
#include "common/base/memory.h"
#include "common/games/games.h"

static void set_ready(app *app, int is_ready) {
    client_set_ready(app->reception.client, is_ready);
}

static void change_goal(app *app, int step) {
    room_settings settings = app->reception.client->room.settings;
    settings.goal += (uint32_t)step;
    client_configure(app->reception.client, settings);
}

static void change_rivals(app *app, int step) {
    room_settings settings = app->reception.client->room.settings;
    settings.rival_count += (uint32_t)step;
    client_configure(app->reception.client, settings);
}

static void set_skill(app *app, int skill) {
    room_settings settings = app->reception.client->room.settings;
    settings.rival_skill = (game_skill)skill;
    client_configure(app->reception.client, settings);
}

/* The same checkpoints, and another road through them. */
static void rebuild(app *app, int style) {
    layout layout = app->reception.client->layout.layout;
    layout.style = (layout_style)style;
    layout.seed = rng_next(&app->rng);
    layout.marker_count = layout.marker_count < EDITOR_FEWEST_MARKERS ? 0 : layout.marker_count;
    client_build(app->reception.client, &layout);
}

static void choose_checkpoints(app *app, UNUSED int unused) {
    client *client = app->reception.client;
    client_build(client, &(layout){.seed = rng_next(&app->rng), .style = client->layout.layout.style});
    app->editor.is_laying = false;
}

static void open_editor(app *app, UNUSED int unused) {
    editor_open(&app->editor);
}

static void close_editor(app *app, UNUSED int unused) {
    editor_close(&app->editor);
}

static void clear(app *app, UNUSED int unused) {
    editor_clear(&app->editor, app->reception.client);
}

static void remove_checkpoint(app *app, int marker) {
    editor_remove(&app->editor, app->reception.client, marker);
}

static void leave(app *app, UNUSED int unused) {
    client_leave(app->reception.client);
    app->first_room[0] = '\0';
}

static void take_seat(app *app, UNUSED int unused) {
    const room_status *room = &app->reception.client->room;
    app_enter(app, room->name, room->game, true);
}

static void watch_replay(app *app, UNUSED int unused) {
    app_watch_replay(app, app->reception.client->match.saved_id);
}

static void dismiss(app *app, UNUSED int unused) {
    app->is_menu_called = false;
    app->seconds_parked = 0.0f;
}

static void add_person(menu *menu, const room_status *room, int index) {
    const seat_status *seat = &room->seats[index];
    char name[MENU_LABEL_SIZE];
    snprintf(name, sizeof name, "%s%s", seat->name, index == room->own_seat ? " (you)" : "");
    color swatch = color_of_seat(index);
    if (!seat->is_connected) {
        menu_person(menu, swatch, name, TONE_MUTED, "away");
    } else if (seat->is_ready) {
        menu_person(menu, swatch, name, TONE_GOOD, "ready");
    } else {
        menu_person(menu, swatch, name, seat->is_unaligned ? TONE_BAD : TONE_MUTED,
                    seat->is_unaligned ? "not lined up" : "not ready");
    }
}

static void add_people(menu *menu, const room_status *room) {
    for (int i = 0; i < MAX_SEATS; i++) {
        if (room->seats[i].is_taken) {
            add_person(menu, room, i);
        }
    }
}

static void add_settings(menu *menu, const room_status *room) {
    const room_settings *settings = &room->settings;
    const game *game = game_find(room->game, NEWEST_RULES);
    char text[MENU_LABEL_SIZE];
    snprintf(text, sizeof text, "%u lap%s", settings->goal, settings->goal == 1 ? "" : "s");
    menu_stepper(
        menu, text,
        (button_def){"Fewer laps", .act = change_goal, .value = -1, .is_disabled = settings->goal <= 1},
        (button_def){"More laps", .act = change_goal, .value = 1,
                     .is_disabled = !game || settings->goal >= game->max_goal});
    uint32_t rivals = settings->rival_count;
    snprintf(text, sizeof text, "%u rival%s", rivals, rivals == 1 ? "" : "s");
    menu_stepper(menu, text,
                 (button_def){"Fewer rivals", .act = change_rivals, .value = -1, .is_disabled = rivals == 0},
                 (button_def){"More rivals", .act = change_rivals, .value = 1,
                              .is_disabled = rivals >= MAX_SEATS - 1});
    static const char *const labels[SKILL_COUNT] = {"Novice", "Club", "Ace"};
    button_def skills[SKILL_COUNT];
    for (int i = 0; i < SKILL_COUNT; i++) {
        skills[i] = (button_def){labels[i], .act = set_skill, .value = i,
                                 .is_chosen = (int)settings->rival_skill == i, .is_disabled = rivals == 0};
    }
    menu_buttons(menu, skills, SKILL_COUNT);
}

static void add_ready(menu *menu, const room_status *room) {
    if (room->seats[room->own_seat].is_ready) {
        menu_button(menu, (button_def){"Not ready", .detail = "Waiting for the others", .act = set_ready});
    } else {
        menu_button(menu, (button_def){room->phase == PHASE_RESULTS ? "Rematch" : "Ready", .act = set_ready,
                                       .value = true, .is_primary = true,
                                       .is_disabled = content_id_is_none(room->world)});
    }
}

static void add_track_state(const app *app, menu *menu) {
    const client *client = app->reception.client;
    add_upload_progress(app, menu);
    if (layout_has_problem(&client->layout)) {
        menu_reason(menu, TONE_BAD, &client->layout.refusal.why);
    } else if (client->room.is_busy && app->editor.held == NO_MARKER) {
        menu_text(menu, TONE_ACCENT, "Building the track…");
    }
    if (!app->editor.is_open && client->layout.is_refused && !content_id_is_none(client->room.world)) {
        menu_text(menu, TONE_MUTED, "You will race on the last track that worked.");
    }
}

void page_room(app *app, menu *menu) {
    const client *client = app->reception.client;
    const room_status *room = &client->room;
    bool has_replay = room->phase == PHASE_RESULTS && client->match.saved_id != 0;
    menu_open(menu, "room", room->name);
    if (room->own_seat != NO_SEAT) {
        add_ready(menu, room);
        add_settings(menu, room);
        const button_def track[] = {{"New track", .act = choose_checkpoints},
                                    {"Edit track", .act = open_editor}};
        menu_buttons(menu, track, COUNT_OF(track));
    } else if (reception_has_key(&app->reception)) {
        menu_button(menu, (button_def){"Take a seat", .act = take_seat, .is_primary = true});
    }
    const button_def buttons[] = {{"Watch replay", .act = watch_replay, .is_disabled = !has_replay},
                                  {"Leave", .act = leave}};
    menu_buttons(menu, buttons, COUNT_OF(buttons));
    add_people(menu, room);
    add_track_state(app, menu);
}

static void add_editing_help(const app *app, menu *menu) {
    const layout_status *status = &app->reception.client->layout;
    uint32_t count = status->layout.marker_count;
    if (count < EDITOR_FEWEST_MARKERS) {
        menu_text(menu, TONE_ACCENT, "Place %u more, in the order that you want to drive them.",
                  EDITOR_FEWEST_MARKERS - count);
    } else if (status->moved != 0 && !status->is_refused) {
        int moved = __builtin_popcount(status->moved);
        menu_text(menu, TONE_ACCENT, "%d checkpoint%s moved a little, to where the road fits.", moved,
                  moved == 1 ? " was" : "s were");
    }
    menu_text(menu, TONE_MUTED, "%s",
              app->frame.is_headset
                  ? "Pinch, or pull a trigger, where you want a checkpoint. Hold one to move it."
                  : "Click to place a checkpoint, and drag one to move it. Scroll over one, or drag it with "
                    "Shift, for height. Right-click removes it.");
}

void page_track(app *app, menu *menu) {
    const layout *layout = &app->reception.client->layout.layout;
    int selected = app->editor.selected;
    menu_open(menu, "track", "Edit the track");
    menu_button(menu, (button_def){"Done", .act = close_editor, .is_primary = true});
    static const char *const labels[STYLE_COUNT] = {"Flowing", "Flat", "Wild"};
    button_def styles[STYLE_COUNT];
    for (int i = 0; i < STYLE_COUNT; i++) {
        styles[i] = (button_def){labels[i], .act = rebuild, .value = i, .is_chosen = (int)layout->style == i};
    }
    menu_buttons(menu, styles, STYLE_COUNT);
    const button_def builds[] = {
        {"Another route", .act = rebuild, .value = (int)layout->style,
         .is_disabled = layout->marker_count < EDITOR_FEWEST_MARKERS},
        {"Place for me", .act = choose_checkpoints},
    };
    menu_buttons(menu, builds, COUNT_OF(builds));
    char face[MENU_LABEL_SIZE];
    snprintf(face, sizeof face, "Remove %d", selected + 1);
    const button_def removals[] = {
        {"Remove", selected == NO_MARKER ? NULL : face, .act = remove_checkpoint, .value = selected,
         .is_disabled = selected == NO_MARKER},
        {"Clear", .act = clear, .is_disabled = layout->marker_count == 0},
    };
    menu_buttons(menu, removals, COUNT_OF(removals));
    add_track_state(app, menu);
    add_editing_help(app, menu);
}

void page_match(app *app, menu *menu) {
    const room_status *room = &app->reception.client->room;
    menu_open(menu, "match", room->name);
    if (room->is_entrant) {
        menu_button(menu, (button_def){"Keep racing", .act = dismiss, .is_primary = true});
        menu_button(menu, (button_def){"Leave", .act = leave});
        menu_text(menu, TONE_MUTED, "%s", driving_hint(&app->frame));
        return;
    }
    const button_def buttons[] = {{"Next car", .act = act_next_car}, {"Leave", .act = leave}};
    menu_buttons(menu, buttons, COUNT_OF(buttons));
    if (room->own_seat != NO_SEAT) {
        menu_text(menu, TONE_ACCENT, "A race is on. You have a seat in the next one.");
    }
}
