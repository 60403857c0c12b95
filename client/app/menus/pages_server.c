/* The pages before there is a connection. */

#include <string.h>

#include "client/app/menus/pages.h"
#include "common/base/memory.h"
#include "proto/net/handshake.h"

#define PATIENT_SECONDS 4.0 /* then the player is told what to check */

enum { MOST_SERVERS_SHOWN = 5, ERASE = '\b' };

static void choose_server(app *app, int index) {
    app_connect(app, app->frame.input->servers[index].address);
}

static void search_again(app *app, UNUSED int unused) {
    app_disconnect(app);
}

static void try_again(app *app, UNUSED int unused) {
    app_connect(app, app->server_link.address);
}

static void add_server(menu *menu, const found_server *server, int index) {
    const discovery_answer *answer = &server->answer;
    bool is_spoken = answer->protocol == PROTOCOL_VERSION;
    const char *detail = LABEL("%s · %s", server->address, is_spoken ? "ready" : "needs an update");
    menu_button(menu, (button_def){.label = server->address,
                                   .face = answer->name,
                                   .detail = detail,
                                   .act = choose_server,
                                   .value = index});
}

void page_servers(app *app, menu *menu) {
    const app_input *input = app->frame.input;
    menu_open(menu, "servers", input->server_count > 0 ? "Choose a server" : "Finding the server…");
    for (int i = 0; i < input->server_count && i < MOST_SERVERS_SHOWN; i++) {
        add_server(menu, &input->servers[i], i);
    }
    add_with_quit(app, menu, (button_def){"Type an address", .act = act_open_page, .value = SUBPAGE_ADDRESS});
    if (input->server_count == 0 && app->frame.now - app->server_link.since > PATIENT_SECONDS) {
        menu_text(menu, TONE_ACCENT,
                  "Nothing has answered. Check that the server is running, on this network.");
    }
    menu_text(menu, TONE_MUTED, "Practise while you wait. %s", app_hint(app));
}

static void type(app *app, int character) {
    char *text = app->typed_address;
    size_t length = strlen(text);
    if (character == ERASE && length > 0) {
        text[length - 1] = '\0';
    } else if (character > ' ' && character <= '~' && length + 1 < sizeof app->typed_address) {
        text[length] = (char)character;
        text[length + 1] = '\0';
    }
}

static void connect_to_typed(app *app, UNUSED int unused) {
    app_connect(app, app->typed_address);
}

void page_address_take_keys(app *app) {
    const window_input *window = &app->frame.input->window;
    for (const char *typed = window->typed; typed && *typed != '\0'; typed++) {
        type(app, *typed);
    }
    if (window->pressed[PRESS_ERASE]) {
        type(app, ERASE);
    }
}

void page_address(app *app, menu *menu) {
    static const char *const keys[][3] = {{"1", "2", "3"}, {"4", "5", "6"}, {"7", "8", "9"}, {".", "0", ":"}};
    bool is_empty = app->typed_address[0] == '\0';
    menu_open(menu, "address", "Server address");
    menu_field(menu, is_empty ? TONE_MUTED : TONE_PLAIN,
               is_empty ? "such as 192.168.1.20" : app->typed_address);
    for (size_t row = 0; row < COUNT_OF(keys); row++) {
        button_def buttons[COUNT_OF(keys[0])];
        for (size_t i = 0; i < COUNT_OF(buttons); i++) {
            buttons[i] = (button_def){keys[row][i], .act = type, .value = keys[row][i][0]};
        }
        menu_buttons(menu, buttons, COUNT_OF(buttons));
    }
    const button_def buttons[] = {{"Back", .act = act_open_page, .value = SUBPAGE_NONE},
                                  {"Erase", .act = type, .value = ERASE, .is_disabled = is_empty}};
    menu_buttons(menu, buttons, COUNT_OF(buttons));
    menu_button(
        menu, (button_def){"Connect", .act = connect_to_typed, .is_primary = true, .is_disabled = is_empty});
}

static void add_ways_out(const app *app, menu *menu) {
    if (!app->server_link.is_tied) {
        add_with_quit(app, menu, (button_def){"Another server", .act = search_again});
    }
}

void page_connecting(app *app, menu *menu) {
    const server_link *server_link = &app->server_link;
    menu_open(menu, "connecting",
              server_link->client->connection.open_count > 0 ? "Reconnecting…" : "Connecting…");
    add_ways_out(app, menu);
    if (app->frame.now - server_link->since > PATIENT_SECONDS) {
        reason delay = server_link_waiting_reason(server_link);
        menu_reason(menu, TONE_ACCENT, &delay);
    }
    if (app->practice.world) {
        menu_text(menu, TONE_MUTED, "Practise while you wait. %s", app_hint(app));
    }
}

void page_failed(app *app, menu *menu, const reason *why) {
    menu_open(menu, "failed", "Cannot join");
    menu_reason(menu, TONE_BAD, why);
    if (app->frame.is_headset) {
        menu_text(menu, TONE_MUTED, "Please show this to a member of staff.");
    }
    menu_button(menu, (button_def){"Try again", .act = try_again, .is_primary = true});
    add_ways_out(app, menu);
}
