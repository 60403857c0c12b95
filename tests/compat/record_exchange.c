/* Writes today's exchange to standard output. It is linked so that every message passes through here on its
 * way to being sealed. */

#include <sodium.h>
#include <stdio.h>

#include "tests/compat/exchange.h"
#include "tests/support/arcade.h"

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
size_t __real_seal_wrap(seal *seal, link_channel channel, byte_span message, uint8_t *packet);
size_t __wrap_seal_wrap(seal *seal, link_channel channel, byte_span message, uint8_t *packet);

static buffer recording;
static const arcade *recorded_arcade;

static void record(entry_kind kind, byte_span bytes) {
    wire writer = wire_appender(&recording);
    uint32_t tick = recorded_arcade ? (uint32_t)recorded_arcade->venue->tick : 0;
    wire_exchange_entry(&writer, &(exchange_entry){kind, tick, bytes});
    wire_finish(&writer);
}

size_t __wrap_seal_wrap(seal *seal, link_channel channel, byte_span message, uint8_t *packet) {
    if (recorded_arcade) {
        bool is_clients = seal == &recorded_arcade->guests[0]->client->connection.seal;
        record(is_clients ? ENTRY_CLIENT_MESSAGE : ENTRY_SERVER_MESSAGE, message);
    }
    return __real_seal_wrap(seal, channel, message, packet);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void record_handshake(void) {
    const seal_key join_key = seal_key_from_text(EXCHANGE_KEY);
    const seal_key_pair client = seal_new_key_pair();
    const seal_key_pair server = seal_new_key_pair();
    const seal_key_pair station = seal_new_key_pair();
    uint8_t bytes[4][PACKET_MAX_SIZE];
    wire hello_writer = wire_writer(bytes[0], PACKET_MAX_SIZE);
    wire challenge_writer = wire_writer(bytes[1], PACKET_MAX_SIZE);
    wire_hello(&hello_writer, &(hello){PROTOCOL_OLDEST,
                                       PROTOCOL_NEWEST,
                                       CREDENTIAL_JOIN_KEY | CREDENTIAL_STATION,
                                       client.public,
                                       station.public,
                                       {{"race", 1}},
                                       1});
    wire_challenge(&challenge_writer, &(challenge){PROTOCOL_NEWEST, server.public});
    assert_true(wire_finish(&hello_writer) && wire_finish(&challenge_writer));
    const seal_def def = {false,
                          &join_key,
                          &station.secret,
                          &client,
                          &server.public,
                          {bytes[0], hello_writer.used},
                          {bytes[1], challenge_writer.used}};
    seal seal = {0};
    assert_true(seal_agree(&seal, &def));
    byte_span join = {bytes[2], message_encode(&(message){MESSAGE_JOIN, .join.name = "Zoë"}, bytes[2])};
    record(ENTRY_SERVER_SECRET, (byte_span){server.secret.bytes, SEAL_KEY_SIZE});
    record(ENTRY_HELLO, def.hello);
    record(ENTRY_CHALLENGE, def.challenge);
    record(ENTRY_SEALED_JOIN, (byte_span){bytes[3], seal_wrap(&seal, CHANNEL_RELIABLE, join, bytes[3])});
}

static void record_race(void) {
    arcade *arcade = arcade_open((arcade_def){.seed = 1});
    room *room = arcade_add_room(arcade, ARCADE_ROOM, SAMPLE_OVAL, 3);
    const wifi slow = {.round_trip = 0.05}; /* so that the inputs are sent well ahead of their ticks */
    guest *guest = arcade_add_guest(arcade, (guest_def){.name = "Zoë", .wifi = slow, .frame_rate = 30});
    recorded_arcade = arcade;
    client_report_station(guest->client, &(station_report){.is_worn = true, .battery = 80});
    client_enter(guest->client, ARCADE_ROOM, "race", true);
    arcade_settle(arcade, guest);
    client_list_rooms(guest->client);
    client_set_marks(guest->client, &(bay_frame){.marks = {{{0, 0, 0}, {2, 0, 0}, {1, 0, 1}}}});
    client_configure(guest->client, (room_settings){.goal = 1});
    arcade_settle(arcade, guest);
    arcade_start_match(arcade, room);
    arcade_finish_match(arcade, room);
    arcade_run(arcade, 0.5);
    client_fetch_replay(guest->client, 0);
    arcade_await(arcade, 5, guest->client->replay.replay);
    recorded_arcade = NULL;
    arcade_close(arcade);
}

int main(void) {
    void *scratch = NULL;
    assert_true(sodium_init() >= 0 && scratch_enter(&scratch) == 0);
    record_handshake();
    record_race();
    bool is_written = fwrite(recording.data, 1, recording.size, stdout) == recording.size;
    buffer_free(&recording);
    return scratch_leave(&scratch) == 0 && is_written ? EXIT_SUCCESS : EXIT_FAILURE;
}
