#include "client/net/web_dialer.h"

#include <math.h>

#include "common/base/memory.h"
#include "proto/net/bundle.h"

/* A spectator's stream only acknowledges, so it waits for company and saves the server five reads in six. */
#define STREAM_WAIT_SECONDS 0.1

typedef enum { CALL_NONE, CALL_RINGING, CALL_ANSWERED, CALL_OPEN } call_stage;

typedef struct {
    dialer dialer;
    net_link link;
    call_stage stage;
    uint32_t call_count;
    uint32_t round_trip_ms;

    buffer incoming;
    size_t delivered;
    bool has_ended;
    close_code ended_for;

    buffer outgoing;
    size_t taken;
    bool is_urgent;
    double sent_at;
} web_dialer;

static web_dialer *dialer_of(net_link *link) {
    return (web_dialer *)((char *)link - offsetof(web_dialer, link));
}

static void hang_up(web_dialer *web) {
    web->stage = CALL_NONE;
    web->incoming.size = web->delivered = web->outgoing.size = web->taken = 0;
    web->has_ended = false;
}

static void link_send(net_link *link, link_channel channel, byte_span packet) {
    web_dialer *web = dialer_of(link);
    bundle_add(&web->outgoing, channel, packet);
    web->is_urgent |= channel == CHANNEL_RELIABLE || link->is_prompt;
}

static void link_close(net_link *link, __attribute__((unused)) close_code code) {
    hang_up(dialer_of(link));
}

static uint32_t link_round_trip_ms(const net_link *link) {
    return ((const web_dialer *)((const char *)link - offsetof(web_dialer, link)))->round_trip_ms;
}

/* TCP tries again by itself, so a call that is still ringing is left to ring. */
static void dial(dialer *dialer) {
    web_dialer *web = (web_dialer *)dialer;
    if (web->stage != CALL_RINGING) {
        hang_up(web);
        web->stage = CALL_RINGING;
        web->call_count++;
    }
}

static bool next_event(dialer *dialer, link_event *event) {
    web_dialer *web = (web_dialer *)dialer;
    *event = (link_event){.kind = LINK_OPENED, .link = &web->link};
    if (web->stage == CALL_ANSWERED) {
        web->stage = CALL_OPEN;
        return true;
    }
    byte_span rest = {(const uint8_t *)buffer_text(&web->incoming) + web->delivered,
                      web->incoming.size - web->delivered};
    while (bundle_take_round_trip(&rest, &web->round_trip_ms)) {
    }
    if (bundle_take(&rest, event)) {
        web->delivered = web->incoming.size - rest.size;
        return true;
    }
    web->incoming.size = web->delivered = 0;
    if (rest.size == 0 && !web->has_ended) {
        return false;
    }
    event->kind = LINK_CLOSED;
    event->code = rest.size > 0 ? CLOSE_MALFORMED : web->ended_for;
    hang_up(web);
    return true;
}

static void leave_to_holder(__attribute__((unused)) dialer *dialer) {
}

static void destroy(dialer *dialer) {
    web_dialer *web = (web_dialer *)dialer;
    buffer_free(&web->incoming);
    buffer_free(&web->outgoing);
    free(web);
}

dialer *web_dialer_create(void) {
    const web_dialer web = {
        .dialer = {dial, leave_to_holder, next_event, leave_to_holder, destroy},
        .link = {.send = link_send,
                 .close = link_close,
                 .round_trip_ms = link_round_trip_ms,
                 .can_stall = true},
        .sent_at = -INFINITY,
    };
    return memory_copy(&web, 1, sizeof web);
}

uint32_t web_dialer_call(const dialer *dialer) {
    const web_dialer *web = (const web_dialer *)dialer;
    return web->stage == CALL_NONE ? 0 : web->call_count;
}

void web_dialer_opened(dialer *dialer) {
    ((web_dialer *)dialer)->stage = CALL_ANSWERED;
}

void web_dialer_received(dialer *dialer, byte_span message) {
    buffer_append(&((web_dialer *)dialer)->incoming, message.data, message.size);
}

void web_dialer_closed(dialer *dialer, uint32_t websocket_code) {
    web_dialer *web = (web_dialer *)dialer;
    uint32_t code = websocket_code - BUNDLE_FIRST_CLOSE_CODE;
    web->has_ended = true;
    web->ended_for = code < CLOSE_CODE_COUNT ? (close_code)code : CLOSE_LOST;
}

/* As many whole packets as one message may hold. */
static byte_span first_message(byte_span waiting) {
    byte_span rest = waiting;
    size_t size = 0;
    for (link_event event; bundle_take(&rest, &event) && waiting.size - rest.size <= BUNDLE_MAX_FROM_PAGE;) {
        size = waiting.size - rest.size;
    }
    return (byte_span){waiting.data, size};
}

byte_span web_dialer_take_message(dialer *dialer, double now) {
    web_dialer *web = (web_dialer *)dialer;
    if (web->outgoing.size == 0 || (!web->is_urgent && now - web->sent_at < STREAM_WAIT_SECONDS)) {
        return (byte_span){0};
    }
    byte_span message =
        first_message((byte_span){web->outgoing.data + web->taken, web->outgoing.size - web->taken});
    web->taken += message.size;
    web->is_urgent = web->taken < web->outgoing.size;
    if (!web->is_urgent) {
        web->outgoing.size = web->taken = 0;
    }
    web->sent_at = now;
    return message;
}
