/* The pages that a station shows for the front desk. */

#include "client/app/menus/pages.h"

static void call(app *app, int is_calling) {
    client_call_for_help(app->server_link.client, is_calling);
}

static void only_watch(app *app, UNUSED int unused) {
    app->is_pairing_put_off = true;
}

void add_desk(const app *app, menu *menu) {
    const desk_status *desk = &app->server_link.client->desk;
    if (!desk->is_paired) {
        return;
    }
    menu_button(menu, desk->is_calling
                          ? (button_def){"Cancel the call", .detail = "Staff have been called", .act = call}
                          : (button_def){"Call staff", .act = call, .value = true});
    char storage[MENU_LABEL_SIZE];
    const char *clock = desk_notices_clock(&app->desk_notices, storage);
    if (clock) {
        menu_text(menu, TONE_ACCENT, "%s%s%s", desk->guest, desk->guest[0] != '\0' ? " · " : "", clock);
    } else if (desk->time == TIME_NEEDS_BOOKING) {
        menu_text(menu, TONE_ACCENT, "Ask a member of staff to book you in.");
    }
}

void page_pairing(app *app, menu *menu) {
    const client *client = app->server_link.client;
    const char *code = client->desk.code;
    menu_open(menu, "pairing", app->frame.is_headset ? "Pair this headset" : "Pair this screen");
    menu_field(menu, TONE_ACCENT, code[0] != '\0' ? code : "Waiting its turn…");
    menu_button(menu, (button_def){"Only watch", .act = only_watch});
    if (client_has_stale_link(client)) {
        menu_text(menu, TONE_BAD, "That pairing link has been used, or is too old.");
    }
    menu_text(menu, TONE_PLAIN, "Staff: open the console of %s, and approve this code under Headsets.",
              client->server_name);
}

void page_time_up(app *app, menu *menu) {
    menu_open(menu, "time up", "Thanks for playing!");
    add_desk(app, menu);
    menu_text(menu, TONE_PLAIN,
              app->frame.is_headset
                  ? "Your time is up. Please take the headset off, and hand it to a member of staff."
                  : "Your time is up. Ask the staff if you would like more.");
}
