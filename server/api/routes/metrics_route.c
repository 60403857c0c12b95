/* /metrics, in Prometheus's text format. */

#include <inttypes.h>

#include "common/base/memory.h"
#include "server/api/routes/routes.h"

static void describe(buffer *text, const char *name, const char *type, const char *help) {
    buffer_printf(text, "# HELP chicane_%s %s\n# TYPE chicane_%s %s\n", name, help, name, type);
}

static void write_total(buffer *text, const char *name, const char *type, const char *help, uint64_t value) {
    describe(text, name, type, help);
    buffer_printf(text, "chicane_%s %" PRIu64 "\n", name, value);
}

static void write_tick_times(buffer *text, const ticker_stats *ticks) {
    describe(text, "tick_seconds", "histogram", "How long a tick takes: reading, every room, and sending.");
    for (int i = 0; i < TICKER_BUCKET_COUNT; i++) {
        buffer_printf(text, "chicane_tick_seconds_bucket{le=\"%g\"} %" PRIu64 "\n", ticker_bucket_seconds[i],
                      ticks->buckets[i]);
    }
    buffer_printf(text, "chicane_tick_seconds_bucket{le=\"+Inf\"} %" PRIu64 "\n", ticks->ticks);
    buffer_printf(text, "chicane_tick_seconds_sum %.6f\n", ticks->busy_seconds);
    buffer_printf(text, "chicane_tick_seconds_count %" PRIu64 "\n", ticks->ticks);
}

typedef enum {
    ROUND_TRIP,
    LOSS,
    INPUTS,
    LATE_INPUTS,
    BYTES_RECEIVED,
    BYTES_SENT,
    CLIENT_METRIC_COUNT
} client_metric;

static const struct {
    const char *name, *type, *help;
} client_metrics[CLIENT_METRIC_COUNT] = {
    [ROUND_TRIP] = {"client_round_trip_ms", "gauge", "The smoothed round trip."},
    [LOSS] = {"client_loss_ppm", "gauge", "Stream packets from the client lost or overtaken, per million."},
    [INPUTS] = {"client_inputs_total", "counter", "Inputs due in the present match."},
    [LATE_INPUTS] = {"client_inputs_late_total", "counter",
                     "Inputs that missed their tick in the present match."},
    [BYTES_RECEIVED] = {"client_received_bytes_total", "counter", "From the client, without ENet's headers."},
    [BYTES_SENT] = {"client_sent_bytes_total", "counter", "To the client, without ENet's headers."},
};

/* Anyone may scrape this as often as they like, on the thread that ticks: so whole numbers, and labels made
 * once. */
typedef struct {
    buffer labels;
    uint64_t values[CLIENT_METRIC_COUNT];
} client_row;

static void append_label(buffer *labels, const char *name, const char *value) {
    buffer_printf(labels, "%s%s=\"", labels->size ? "," : "", name);
    for (; *value; value++) {
        buffer_append(labels, "\\", *value == '"' || *value == '\\');
        buffer_append(labels, value, 1);
    }
    buffer_append(labels, "\"", 1);
}

static client_row measure_client(const visitor *visitor) {
    const peer *peer = &visitor->peer;
    int seat = visitor_playing_seat(visitor);
    input_counts inputs = seat == NO_SEAT ? (input_counts){0} : visitor->room->match->seats[seat].counts;
    uint64_t streamed = peer->seal.expected[CHANNEL_STREAM];
    client_row row = {.values = {
                          [ROUND_TRIP] = peer->link->round_trip_ms(peer->link),
                          [LOSS] = streamed ? peer->seal.skipped * 1000000 / streamed : 0,
                          [INPUTS] = inputs.due,
                          [LATE_INPUTS] = inputs.late,
                          [BYTES_RECEIVED] = peer->bytes_received,
                          [BYTES_SENT] = peer->bytes_sent,
                      }};
    /* A number and not the address, which would tell a stranger whom to imitate. */
    buffer_printf(&row.labels, "client=\"%" PRIu64 "\"", visitor->number);
    const room *room = visitor->room;
    append_label(&row.labels, "room", room ? room->name : "");
    buffer_printf(&row.labels, ",seat=\"%.0d\"", visitor->seat + 1); /* empty for a spectator */
    return row;
}

static void write_clients(buffer *text, const venue *venue) {
    client_row *rows = memory_new(venue->visitor_count, sizeof *rows);
    size_t count = 0;
    for (uint32_t i = 0; i < venue->visitor_count; i++) {
        if (venue->visitors[i]->peer.stage == PEER_OPEN) {
            rows[count++] = measure_client(venue->visitors[i]);
        }
    }
    for (int metric = 0; metric < CLIENT_METRIC_COUNT; metric++) {
        const char *name = client_metrics[metric].name;
        describe(text, name, client_metrics[metric].type, client_metrics[metric].help);
        for (size_t i = 0; i < count; i++) {
            buffer_printf(text, "chicane_%s{%s} %" PRIu64 "\n", name, buffer_text(&rows[i].labels),
                          rows[i].values[metric]);
        }
    }
    for (size_t i = 0; i < count; i++) {
        buffer_free(&rows[i].labels);
    }
    free(rows);
}

void route_metrics(void *context, http_exchange *exchange) {
    const venue *venue = venue_of(context);
    const ticker_stats *ticks = ((api_context *)context)->ticks;
    const input_counts *inputs = &venue->services.inputs;
    buffer text = {0};
    write_total(&text, "ticks_total", "counter", "Ticks of the server, each stepping every room.",
                ticks->ticks);
    write_total(&text, "ticks_late_total", "counter", "Ticks that started over a tick late.", ticks->late);
    write_total(&text, "inputs_total", "counter", "One for each connected seat and tick of play.",
                inputs->due);
    write_total(&text, "inputs_late_total", "counter", "Inputs that missed their tick.", inputs->late);
    write_total(&text, "rooms", "gauge", "Open rooms.", venue->room_count);
    write_total(&text, "clients", "gauge", "Connected players and spectators.", venue->visitor_count);
    write_tick_times(&text, ticks);
    write_clients(&text, venue);
    http_respond(exchange, 200, "text/plain; version=0.0.4; charset=utf-8", &text);
}
