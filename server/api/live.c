#include "server/api/live.h"

#include <string.h>
#include <time.h>

#include "server/api/json/venue_json.h"

enum {
    LOOK_TICKS = TICKS_PER_SECOND / 4,
    /* A page can tell a quiet venue from a dead link only by hearing it. */
    PULSE_TICKS = 5 * TICKS_PER_SECOND,
    MAX_BACKLOG = 4 << 20,
};

static int admit(void *context, const http_request *request, reason *why) {
    return gate_admit(&((live_feed *)context)->api->gate, request, true, time(NULL), why);
}

static void *add_console(void *context, websocket *socket, const http_request *request) {
    live_feed *live = context;
    live_console *console = live->consoles;
    while (console->socket) {
        console++;
    }
    content_id session = gate_session_of(&live->api->gate, request);
    *console = (live_console){.socket = socket};
    if (gate_has_session(&live->api->gate, session, time(NULL))) {
        console->session = session;
    }
    return console;
}

static void remove_console(void *owner) {
    *(live_console *)owner = (live_console){0};
}

websocket_route live_route(live_feed *live) {
    return (websocket_route){
        .path = "/api/live",
        .context = live,
        .admit = admit,
        .opened = add_console,
        .closed = remove_console,
        .sends_text = true,
        .max_connections = LIVE_MAX_CONSOLES,
        .max_backlog = MAX_BACKLOG,
    };
}

/* Returns whether any are left. */
static bool dismiss_signed_out(live_feed *live) {
    bool has_any = false;
    for (int i = 0; i < LIVE_MAX_CONSOLES; i++) {
        const live_console *console = &live->consoles[i];
        if (!content_id_is_none(console->session) &&
            !gate_has_session(&live->api->gate, console->session, time(NULL))) {
            websocket_close(console->socket, LIVE_SIGNED_OUT);
        }
        has_any |= console->socket != NULL;
    }
    return has_any;
}

static void send_to_those_behind(live_feed *live, byte_span state, uint64_t tick) {
    content_id id = content_id_of(state.data, state.size);
    bool is_news = !content_id_equal(id, live->last_state) || tick - live->last_change_tick >= PULSE_TICKS;
    if (is_news) {
        live->last_state = id;
        live->last_change_tick = tick;
    }
    for (live_console *console = live->consoles; console < live->consoles + LIVE_MAX_CONSOLES; console++) {
        console->is_up_to_date &= !is_news;
        if (console->socket && !console->is_up_to_date && websocket_backlog(console->socket) == 0) {
            console->is_up_to_date = websocket_send(console->socket, state);
        }
    }
}

void live_tick(live_feed *live) {
    if (live->api->venue->tick % LOOK_TICKS != 0 || !dismiss_signed_out(live)) {
        return;
    }
    cJSON *state = venue_json(live->api->venue);
    char *text = cJSON_PrintUnformatted(state);
    if (text) {
        send_to_those_behind(live, (byte_span){(const uint8_t *)text, strlen(text)}, live->api->venue->tick);
    }
    cJSON_free(text);
    cJSON_Delete(state);
}
