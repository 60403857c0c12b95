/* The daemon's routes on real sockets, over the simulated arcade. Its jobs run only when the test steps it,
 * so the queue of queries stays full for as long as the test likes. */
#include "server/api/request/async_request.h"

#include <poll.h>
#include <signal.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "server/api/api.h"
#include "tests/support/arcade.h"
#include "tests/support/web_client.h"

#define OPERATOR_KEY "the key of the desk"
#define PHONE "127.0.0.2"
#define NEIGHBOUR "127.0.0.3"
#define KIOSK "127.0.0.1"

typedef struct {
    arcade *arcade;
    api_context served;
    web_site site;
    int waiting[ASYNC_MAX_PUBLIC + ASYNC_MAX_FOR_OPERATOR];
    int waiting_count;
} counter;

static counter *counter_open(void) {
    counter *counter = memory_new(1, sizeof *counter);
    counter->arcade = arcade_open((arcade_def){.seed = 1});
    counter->served = (api_context){.venue = counter->arcade->venue,
                                    .gate = gate_make(&(gate_def){OPERATOR_KEY, "", false})};
    web_site_open(&counter->site, (http_def){.routes = routes,
                                             .route_count = route_count,
                                             .context = &counter->served,
                                             .admit_operator = routes_admit_operator});
    return counter;
}

static void counter_close(counter *counter) {
    web_site_close(&counter->site);
    arcade_close(counter->arcade);
    free(counter);
}

static void expect_answer(counter *counter, int client, const char *status) {
    buffer head = {0};
    web_read_head(&counter->site, client, &head);
    assert_contains(buffer_text(&head), status);
    buffer_free(&head);
    close(client);
}

/* Whether the request joins the queue. One that does not must be refused at once. */
static bool is_queued(counter *counter, const char *source, const char *path, const char *headers) {
    const async_request *newest = counter->served.async_requests;
    int client = web_dial_from(source, "127.0.0.1", http_port(counter->site.server));
    web_send_get(client, path, headers);
    while (counter->served.async_requests == newest) {
        uv_run(&counter->site.loop, UV_RUN_NOWAIT);
        if (poll(&(struct pollfd){.fd = client, .events = POLLIN}, 1, 1) > 0) {
            expect_answer(counter, client, " 503 ");
            return false;
        }
    }
    require(counter->waiting_count < (int)COUNT_OF(counter->waiting), "the queue has no end");
    counter->waiting[counter->waiting_count++] = client;
    return true;
}

static bool guest_asks(counter *counter, const char *source) {
    return is_queued(counter, source, "/api/leaderboards", "");
}

static bool operator_asks(counter *counter) {
    return is_queued(counter, KIOSK, "/api/usage", "Authorization: Bearer " OPERATOR_KEY "\r\n");
}

static void serve_all(counter *counter) {
    arcade_await(counter->arcade, 10, !counter->served.async_requests);
    while (counter->waiting_count > 0) {
        expect_answer(counter, counter->waiting[--counter->waiting_count], " 200 ");
    }
}

TEST(one_phone_cannot_fill_the_queue_of_queries) {
    counter *counter = counter_open();
    for (int i = 0; i < ASYNC_MAX_PER_ADDRESS; i++) {
        assert_true(guest_asks(counter, PHONE));
    }
    assert_false(guest_asks(counter, PHONE));
    assert_false(guest_asks(counter, PHONE));
    assert_true(guest_asks(counter, NEIGHBOUR));
    serve_all(counter);
    assert_true(guest_asks(counter, PHONE));
    serve_all(counter);
    counter_close(counter);
}

TEST(a_crowd_of_guests_does_not_have_the_operator_turned_away) {
    counter *counter = counter_open();
    for (int i = 0; i < ASYNC_MAX_PUBLIC; i++) {
        assert_true(guest_asks(counter, KIOSK));
    }
    assert_false(guest_asks(counter, NEIGHBOUR));
    for (int i = 0; i < ASYNC_MAX_FOR_OPERATOR; i++) {
        assert_true(operator_asks(counter));
    }
    assert_false(operator_asks(counter));
    serve_all(counter);
    counter_close(counter);
}

TEST(a_leaderboard_for_a_range_of_days_holds_up_no_other_query) {
    counter *counter = counter_open();
    counter->arcade->holds_long_reads = true;
    assert_true(is_queued(counter, PHONE, "/api/leaderboards?from=2000-01-01", ""));
    const async_request *slow = counter->served.async_requests;
    assert_true(guest_asks(counter, NEIGHBOUR) && operator_asks(counter));
    arcade_await(counter->arcade, 1, counter->served.async_requests == slow && !slow->next);
    counter->arcade->holds_long_reads = false;
    serve_all(counter);
    counter_close(counter);
}

int main(void) {
    signal(SIGPIPE, SIG_IGN);
    const struct CMUnitTest tests[] = {
        scratch_test(a_leaderboard_for_a_range_of_days_holds_up_no_other_query),
        scratch_test(one_phone_cannot_fill_the_queue_of_queries),
        scratch_test(a_crowd_of_guests_does_not_have_the_operator_turned_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
