/* The simulated arcade, with browsers on real WebSockets beside it. The venue's time is virtual.
 */
#include "server/api/web_link.h"

#include <signal.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "proto/net/bundle.h"
#include "tests/support/arcade.h"
#include "tests/support/sample_scene.h"
#include "tests/support/web_client.h"
#include "tests/support/web_line.h"

enum { VIEWER_COUNT = 2 };

typedef struct {
    client *client; /* or NULL */
    web_line line;
    bool is_asleep;
} viewer;

typedef struct {
    arcade *arcade;
    room *room;
    guest *player;
    web_links links;
    websocket_route route;
    web_site site;
    viewer viewers[VIEWER_COUNT];
} stand;

static stand *stand_open(void) {
    stand *stand = memory_new(1, sizeof *stand);
    stand->arcade = arcade_open((arcade_def){.seed = 1});
    stand->room = arcade_add_room(stand->arcade, ARCADE_ROOM, SAMPLE_OVAL, 50);
    stand->player = arcade_admit(stand->arcade, ARCADE_ROOM, (guest_def){.name = "Ann"});
    arcade_start_match(stand->arcade, stand->room);
    stand->links.venue = stand->arcade->venue;
    stand->route = web_links_route(&stand->links, "/watch/socket");
    web_site_open(&stand->site, (http_def){.sockets = &stand->route, .socket_count = 1});
    return stand;
}

static void stand_close(stand *stand) {
    web_site_close(&stand->site);
    assert_int_equal(stand->links.count, 0);
    for (viewer *viewer = stand->viewers; viewer < stand->viewers + VIEWER_COUNT && viewer->client;
         viewer++) {
        web_line_close(&viewer->line);
        client_free(viewer->client);
    }
    arcade_close(stand->arcade);
    free(stand);
}

static void stand_tick(stand *stand) {
    arcade *arcade = stand->arcade;
    for (uint64_t tick = arcade->venue->tick; arcade->venue->tick == tick;) {
        arcade_step(arcade);
    }
    web_links_flush(&stand->links);
    uv_run(&stand->site.loop, UV_RUN_NOWAIT);
    uv_run(&stand->site.loop, UV_RUN_NOWAIT);
    for (viewer *viewer = stand->viewers; viewer < stand->viewers + VIEWER_COUNT && viewer->client;
         viewer++) {
        if (!viewer->is_asleep) {
            web_line_receive(&viewer->line);
            client_update(viewer->client, arcade->now);
            web_line_send(&viewer->line, arcade->now);
        }
    }
}

#define stand_await(stand, seconds, condition)            \
    for (int ticks_ = 0; !(condition); stand_tick(stand)) \
    require(ticks_++ < (seconds)*TICKS_PER_SECOND, "still not so after %d s: %s", seconds, #condition)

static void stand_run(stand *stand, int seconds) {
    for (int tick = 0; tick < seconds * TICKS_PER_SECOND; tick++) {
        stand_tick(stand);
    }
}

static viewer *add_viewer(stand *stand, const char *key) {
    viewer *viewer = &stand->viewers[stand->viewers[0].client != NULL];
    viewer->line = (web_line){.dialer = web_dialer_create(), .port = http_port(stand->site.server)};
    viewer->client = client_create(&(client_def){.dialer = viewer->line.dialer, .join_key = key});
    client_enter(viewer->client, ARCADE_ROOM, NULL, key != NULL);
    return viewer;
}

static bool is_up_to_date(const stand *stand, const viewer *viewer) {
    const play *play = viewer->client->play;
    return play && play->has_begun && stand->room->match->tick - play->shown_tick < TICKS_PER_SECOND / 8.0;
}

static viewer *admit_viewer(stand *stand) {
    viewer *viewer = add_viewer(stand, NULL);
    stand_await(stand, 5, is_up_to_date(stand, viewer));
    return viewer;
}

TEST(a_browser_follows_a_match_to_the_bit_on_twenty_messages_a_second) {
    stand *stand = stand_open();
    uint32_t revision = room_revision(stand->room);
    viewer *viewer = admit_viewer(stand);
    stand_run(stand, 1);
    uint64_t messages = viewer->line.messages_received;
    play_stats before = viewer->client->stats;
    for (int tick = 0; tick < 5 * TICKS_PER_SECOND; tick++) {
        stand_tick(stand);
        const play *play = viewer->client->play;
        assert_true(is_up_to_date(stand, viewer));
        assert_true(play->shown_tick <= play->timeline.confirmed); /* nothing shown is a guess */
    }
    assert_near(viewer->line.messages_received - messages, 100, 2);
    assert_near(viewer->client->stats.hash_checks - before.hash_checks, 100, 2);
    assert_int_equal(viewer->client->stats.keyframes, before.keyframes);
    assert_int_equal(viewer->client->stats.hash_mismatches, 0);
    assert_int_equal(room_revision(stand->room), revision); /* the players have been told nothing */
    stand_close(stand);
}

TEST(a_browser_gets_a_seat_only_with_the_right_key) {
    stand *stand = stand_open();
    client *keyless = admit_viewer(stand)->client;
    client_enter(keyless, ARCADE_ROOM, NULL, true);
    answer_message refusal;
    stand_await(stand, 2, client_take_refusal(keyless, &refusal));
    assert_contains(refusal.why.text, "you can only watch");

    client *keyed = add_viewer(stand, "not " ARCADE_KEY)->client;
    stand_await(stand, 2, keyed->connection.stage == CONNECTION_FAILED);
    assert_int_equal(keyed->connection.closed_for, CLOSE_WRONG_KEY);
    assert_int_equal(room_summarise(stand->room).players, 1);
    stand_close(stand);
}

static viewer *seat_viewer(stand *stand) {
    viewer *viewer = add_viewer(stand, ARCADE_KEY);
    stand_await(stand, 5, viewer->client->is_in_room && viewer->client->room.own_seat != NO_SEAT);
    return viewer;
}

TEST(a_seated_browser_speaks_and_hears_at_the_native_rates_and_knows_its_round_trip) {
    stand *stand = stand_open();
    viewer *viewer = seat_viewer(stand);
    client *client = viewer->client;
    stand->room->cue = CUE_ABORT;
    stand_await(stand, 1, client->room.phase == PHASE_LOBBY);
    stand->room->cue = CUE_START;
    stand_await(stand, 10, client->room.phase == PHASE_PLAYING && client->room.is_entrant);
    input_counts inputs = stand->arcade->venue->services.inputs;
    uint64_t checks = client->stats.hash_checks;
    stand_run(stand, 5);
    assert_near(client->stats.hash_checks - checks, 5.0 * TICKS_PER_SECOND / TICKS_PER_PACKET, 2);
    assert_int_equal(client->stats.hash_mismatches, 0);
    assert_between(stand->arcade->venue->services.inputs.late - inputs.late, 0, 6);
    const net_link *link = stand->arcade->venue->visitors[1]->peer.link;
    assert_true(link->round_trip_ms(link) > 0);
    assert_true(connection_round_trip(&client->connection) > 0);
    stand_close(stand);
}

TEST(a_browser_uploads_more_than_one_message_holds) {
    stand *stand = stand_open();
    client *client = seat_viewer(stand)->client;
    stand->room->cue = CUE_ABORT;
    stand_await(stand, 1, client->room.phase == PHASE_LOBBY);
    scene scene = sample_scene(8000, 1);
    content_id id = client_upload(client, &scene);
    assert_true(client->upload.bytes.size > 4 * (size_t)BUNDLE_MAX_FROM_PAGE);
    stand_await(stand, 20, content_id_equal(client->room.scene, id));
    assert_int_equal(client->connection.open_count, 1);
    scene_free(&scene);
    stand_close(stand);
}

TEST(a_browser_that_floods_is_closed_as_any_peer_is) {
    stand *stand = stand_open();
    client *client = seat_viewer(stand)->client;
    for (int i = 0; i < 2 * PEER_MAX_CREDIT; i++) {
        connection_send(&client->connection, &(message){.kind = MESSAGE_KEEPALIVE});
    }
    stand_await(stand, 2, client->connection.closed_for == CLOSE_FLOOD);
    assert_int_equal(stand->player->bot->client->connection.open_count, 1);
    stand_close(stand);
}

TEST(a_stall_of_a_few_seconds_skips_ahead_on_the_same_connection) {
    stand *stand = stand_open();
    viewer *viewer = admit_viewer(stand);
    viewer->is_asleep = true;
    stand_run(stand, LINK_STALL_SECONDS - 2);
    viewer->is_asleep = false;
    stand_await(stand, 1, is_up_to_date(stand, viewer));
    assert_int_equal(viewer->client->connection.open_count, 1);
    assert_int_equal(viewer->client->stats.hash_mismatches, 0);
    stand_close(stand);
}

TEST(one_that_goes_silent_is_dropped_alone_and_comes_back_by_itself) {
    stand *stand = stand_open();
    viewer *sleeper = admit_viewer(stand), *other = admit_viewer(stand);
    sleeper->is_asleep = true;
    stand_await(stand, LINK_STALL_SECONDS + 1, stand->room->visitor_count == 2);
    assert_true(is_up_to_date(stand, other));
    sleeper->is_asleep = false;
    stand_await(stand, 3, sleeper->client->connection.open_count == 2 && is_up_to_date(stand, sleeper));
    assert_int_equal(other->client->connection.open_count, 1);
    stand_close(stand);
}

/* It keeps speaking, and asks for more than the kernel's buffers hold. */
TEST(one_that_stops_reading_is_sent_no_more_of_the_match) {
    stand *stand = stand_open();
    viewer *deaf = admit_viewer(stand), *other = admit_viewer(stand);
    visitor *visitor = stand->arcade->venue->visitors[1];
    buffer bytes = {.data = memory_new(1, 8 << 20), .size = 8 << 20};
    blob *large = blob_create(&bytes);
    downloads_start(&visitor->downloads, BLOB_REPLAY, large);
    blob_release(large);
    deaf->line.is_deaf = true;
    uint64_t sent_earlier = 0;
    for (int second = 0; second < 150 && visitor->peer.bytes_sent != sent_earlier; second++) {
        sent_earlier = visitor->peer.bytes_sent;
        deaf->client->connection.deadline = INFINITY;
        stand_run(stand, 1);
    }
    assert_int_equal(visitor->peer.bytes_sent, sent_earlier);
    assert_between(visitor->peer.link->backlog, 1, 32 * 1024);
    assert_true(is_up_to_date(stand, other));
    stand_close(stand);
}

TEST(a_message_that_is_no_bundle_closes_its_socket_with_the_cause) {
    static const byte_span messages[] = {{(const uint8_t *)"", 0},
                                         {(const uint8_t *)"x", 1},
                                         {(const uint8_t *)"\x09\x00short", 7},
                                         {(const uint8_t *)"\x00\x80", 2}};
    stand *stand = stand_open();
    for (size_t i = 0; i < COUNT_OF(messages); i++) {
        int client = web_connect(&stand->site, "/watch/socket");
        web_send_frame(client, WEB_BINARY, messages[i]);
        assert_int_equal(web_await_close_code(&stand->site, client),
                         BUNDLE_FIRST_CLOSE_CODE + CLOSE_MALFORMED);
        close(client);
    }
    stand_await(stand, 1, stand->links.count == 0 && stand->arcade->venue->visitor_count == 1);
    stand_close(stand);
}

int main(void) {
    signal(SIGPIPE, SIG_IGN);
    const struct CMUnitTest tests[] = {
        scratch_test(a_browser_follows_a_match_to_the_bit_on_twenty_messages_a_second),
        scratch_test(a_browser_gets_a_seat_only_with_the_right_key),
        scratch_test(a_seated_browser_speaks_and_hears_at_the_native_rates_and_knows_its_round_trip),
        scratch_test(a_browser_uploads_more_than_one_message_holds),
        scratch_test(a_browser_that_floods_is_closed_as_any_peer_is),
        scratch_test(a_stall_of_a_few_seconds_skips_ahead_on_the_same_connection),
        scratch_test(one_that_goes_silent_is_dropped_alone_and_comes_back_by_itself),
        scratch_test(one_that_stops_reading_is_sent_no_more_of_the_match),
        scratch_test(a_message_that_is_no_bundle_closes_its_socket_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
