/* Each release's recorded exchange: today's server must take its client's half, and today's client the other.
 * If one fails, a released headset or server no longer works with this one. Never record a release again. */

#include <glob.h>
#include <sodium.h>

#include "client/core/client_receive.h"
#include "proto/stored/world_codec.h"
#include "tests/compat/exchange.h"
#include "tests/support/arcade.h"

static buffer recording;

static wire start_reading(void) {
    return wire_reader(recording.data, recording.size);
}

static bool next_of_kind(wire *reader, entry_kind kind, exchange_entry *entry) {
    while (wire_exchange_entry(reader, entry)) {
        if (entry->kind == kind) {
            return true;
        }
    }
    return false;
}

static exchange_entry first_of_kind(entry_kind kind) {
    wire reader = start_reading();
    exchange_entry entry = {0};
    require(next_of_kind(&reader, kind, &entry), "the recording has no entry of kind %d", kind);
    return entry;
}

TEST(a_released_clients_handshake_still_proves_its_keys) {
    const seal_key join_key = seal_key_from_text(EXCHANGE_KEY);
    seal_key_pair own = {0};
    memcpy(&own.secret, first_of_kind(ENTRY_SERVER_SECRET).bytes.data, SEAL_KEY_SIZE);
    hello hello = {0};
    const seal_def def = {true,
                          &join_key,
                          &hello.station_key,
                          &own,
                          &hello.public_key,
                          first_of_kind(ENTRY_HELLO).bytes,
                          first_of_kind(ENTRY_CHALLENGE).bytes};
    assert_true(hello_accept(def.hello, &hello, &(uint32_t){0}, &(close_code){0}));
    seal seal = {0};
    assert_true(seal_agree(&seal, &def));
    uint8_t storage[PACKET_MAX_SIZE];
    message join;
    const link_event event = {.channel = CHANNEL_RELIABLE, .packet = first_of_kind(ENTRY_SEALED_JOIN).bytes};
    assert_int_equal(message_receive(&seal, &event, storage, &join), SEAL_OPENED);
    assert_string_equal(join.join.name, "Zoë");
}

/* It is never connected: it is only told what the recorded server said. */
static client *hear_recorded_server(arcade *arcade) {
    guest *guest = arcade_add_guest(arcade, (guest_def){.is_driven_by_test = true});
    guest->is_asleep = true;
    client *client = guest->client;
    wire reader = start_reading();
    for (exchange_entry entry = {0}; next_of_kind(&reader, ENTRY_SERVER_MESSAGE, &entry);) {
        message message;
        client->unanswered = client->enters_unanswered = 1;
        require(message_decode(entry.bytes, &message) && client_receive(client, &message),
                "refused at tick %u", entry.tick);
    }
    return client;
}

TEST(a_released_servers_race_still_plays_to_the_same_bits) {
    arcade *arcade = arcade_open((arcade_def){.seed = 1});
    const client *client = hear_recorded_server(arcade);
    assert_true(client->match.entrants[0].standing.finished && client->has_bay && client->room_count == 1);
    assert_between(client->stats.hash_checks, 100, INFINITY);
    assert_int_equal(client->stats.hash_mismatches, 0);
    assert_granted(replay_verify(client->replay.replay, &why));
    arcade_close(arcade);
}

static room *set_up_as_recorded(arcade *arcade, const client *heard) {
    room *room = arcade_add_room(arcade, ARCADE_ROOM, SAMPLE_OVAL, 3);
    buffer bytes = {0};
    world_encode(heard->game, heard->world, &bytes);
    game_world *world = world_decode(bytes.data, bytes.size, &room->game, &(reason){0});
    workshop_restore(&room->workshop, world, blob_create(&bytes), &(layout){0}, room->workshop.world_scene);
    arcade->venue->services.last_match_number = heard->match.number - 1;
    return room;
}

TEST(a_released_clients_messages_still_drive_its_lap) {
    arcade *arcade = arcade_open((arcade_def){.seed = 1});
    const client *heard = hear_recorded_server(arcade);
    room *room = set_up_as_recorded(arcade, heard);
    guest *guest = arcade_add_guest(arcade, (guest_def){.is_driven_by_test = true});
    connection *connection = &guest->client->connection;
    arcade_await(arcade, 2, connection->stage == CONNECTION_OPEN);
    guest->is_asleep = true; /* from here on, only the recording speaks */
    wire reader = start_reading();
    exchange_entry entry = {0};
    next_of_kind(&reader, ENTRY_CLIENT_MESSAGE, &entry); /* its JOIN */
    uint64_t offset = arcade->venue->tick - entry.tick;
    while (next_of_kind(&reader, ENTRY_CLIENT_MESSAGE, &entry)) {
        arcade_await(arcade, 5, arcade->venue->tick >= entry.tick + offset);
        message message;
        assert_true(message_decode(entry.bytes, &message));
        link_channel channel = message_channel(message.kind);
        uint8_t packet[PACKET_MAX_SIZE];
        connection->link->send(
            connection->link, channel,
            (byte_span){packet, seal_wrap(&connection->seal, channel, entry.bytes, packet)});
        connection->dialer->receive(connection->dialer);
    }
    assert_int_equal(arcade_visitor_of(arcade, guest)->peer.stage, PEER_OPEN);
    assert_true(bay_has_marks(room->bay) && room->match_status.entrants[0].standing.finished);
    arcade_close(arcade);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_released_clients_handshake_still_proves_its_keys),
        scratch_test(a_released_servers_race_still_plays_to_the_same_bits),
        scratch_test(a_released_clients_messages_still_drive_its_lap),
    };
    glob_t files = {0};
    int failures = sodium_init() < 0 || glob("tests/compat/*/exchange.bin", 0, NULL, &files) != 0;
    for (size_t i = 0; i < files.gl_pathc; i++) {
        recording = scratch_read(files.gl_pathv[i]);
        failures += cmocka_run_group_tests(tests, NULL, NULL);
        buffer_free(&recording);
    }
    globfree(&files);
    return failures;
}
