/* The crowd for watch_bench.py: real client cores, each on a WebSocket of its own, updated as a page is.
 *
 *     watch_bench HTTP_PORT ROOM COUNT
 *
 * It prints a line once all are watching, and its totals as JSON when its input ends. */

#include <poll.h>
#include <sodium.h>
#include <unistd.h>

#include "client/core/client.h"
#include "client/platform/clock.h"
#include "common/base/memory.h"
#include "tests/support/web_line.h"

enum { FRAME_MS = 16 };

typedef struct {
    client *client;
    web_line line;
    double listed_at;
} viewer;

/* True if it is watching a match. A page also lists the rooms every second. */
static bool update(viewer *viewer, double now) {
    client *client = viewer->client;
    web_line_receive(&viewer->line);
    client_update(client, now);
    if (client_is_settled(client) && now - viewer->listed_at >= 1) {
        client_list_rooms(client);
        viewer->listed_at = now;
    }
    web_line_send(&viewer->line, now);
    return client->play && client->play->has_begun;
}

static void print_totals(const viewer *viewers, size_t count) {
    double checks = 0, mismatches = 0, connections = 0;
    for (const viewer *viewer = viewers; viewer < viewers + count; viewer++) {
        checks += (double)viewer->client->stats.hash_checks;
        mismatches += (double)viewer->client->stats.hash_mismatches;
        connections += viewer->client->connection.open_count;
    }
    printf("{\"checks\": %.0f, \"mismatches\": %.0f, \"connections\": %.0f}\n", checks, mismatches,
           connections);
}

int main(int argc, char **argv) {
    if (argc != 4 || sodium_init() < 0) {
        fputs("usage: watch_bench HTTP_PORT ROOM COUNT\n", stderr);
        return 2;
    }
    size_t count = strtoul(argv[3], NULL, 10);
    viewer *viewers = memory_new(count, sizeof *viewers);
    for (viewer *viewer = viewers; viewer < viewers + count; viewer++) {
        viewer->line =
            (web_line){.dialer = web_dialer_create(), .port = (uint16_t)strtoul(argv[1], NULL, 10)};
        viewer->client = client_create(&(client_def){.dialer = viewer->line.dialer});
        client_enter(viewer->client, argv[2], NULL, false);
    }
    bool has_told = false;
    while (poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, FRAME_MS) == 0) {
        size_t watching = 0;
        for (size_t i = 0; i < count; i++) {
            watching += update(&viewers[i], seconds_now());
        }
        if (watching == count && !has_told) {
            has_told = puts("watching") >= 0 && fflush(stdout) == 0;
        }
    }
    print_totals(viewers, count);
    for (size_t i = 0; i < count; i++) {
        client_free(viewers[i].client);
    }
    free(viewers);
    return 0;
}
