#include "client/core/connection.h"

#include <sodium.h>

#include "common/base/text.h"

/* Short, so that play resumes within a second of the link's return even if one attempt is lost. */
#define DIAL_SECONDS 0.3
#define HANDSHAKE_SECONDS 3.0
/* The server speaks at least 17 times a second, and Wi-Fi blackouts last about a third of one. */
#define SILENCE_SECONDS 1.0
#define REST_SECONDS 1.0
#define KEEPALIVE_SECONDS ((double)TICKS_PER_KEEPALIVE / TICKS_PER_SECOND)

void connection_start(connection *connection, dialer *dialer, const char *name, const char *join_key,
                      const seal_key *station_key) {
    connection->dialer = dialer;
    connection->deadline = -INFINITY;
    if (join_key) {
        connection->credential = CREDENTIAL_JOIN_KEY;
        connection->join_key = seal_key_from_text(join_key);
        randombytes_buf(&connection->identity.token, sizeof connection->identity.token);
    }
    if (station_key) {
        connection->credential |= CREDENTIAL_STATION;
        connection->station_key = *station_key;
    }
    text_copy(connection->identity.name, NAME_SIZE, name && text_is_printable(name) ? name : "");
}

void connection_set_server(connection *connection, known_server known, const char *pairing_token) {
    connection->known = known;
    pairing_link link;
    if (connection->credential & CREDENTIAL_STATION && pairing_token &&
        pairing_link_read(pairing_token, &link)) {
        connection->invited_by = link.server;
        connection->identity.has_link = true;
        connection->identity.link = link.secret;
    }
}

void connection_note_pairing(connection *connection, bool is_paired) {
    known_server *known = &connection->known;
    if (is_paired) {
        connection->identity.has_link = false;
        connection->invited_by = (content_id){0};
    }
    if (is_paired != content_id_equal(known->id, connection->server)) {
        known->id = is_paired ? connection->server : (content_id){0};
        if (known->keep) {
            known->keep(known->context, known->id);
        }
    }
}

void connection_free(connection *connection) {
    if (connection->link) {
        connection->link->close(connection->link, CLOSE_GOODBYE);
    }
    connection->dialer->free(connection->dialer);
    buffer_free(&connection->hello_bytes);
    sodium_memzero(connection, sizeof *connection);
}

static void enter_stage(connection *connection, connection_stage stage, double seconds) {
    connection->stage = stage;
    connection->deadline = connection->now + seconds;
}

static void lose(connection *connection, close_code code) {
    connection->link = NULL;
    connection->closed_for = code;
    if (close_code_is_final(code)) {
        enter_stage(connection, CONNECTION_FAILED, INFINITY);
    } else {
        enter_stage(connection, CONNECTION_RESTING, code == CLOSE_LOST ? 0.0 : REST_SECONDS);
    }
}

void connection_drop(connection *connection, close_code code) {
    if (connection->link) {
        connection->link->close(connection->link, code);
        lose(connection, code);
    }
}

static void send_hello(connection *connection, net_link *link) {
    hello hello = {.credential = connection->credential};
    if (connection->credential & CREDENTIAL_STATION) {
        hello.station_key = seal_public_half(&connection->station_key);
    }
    if (connection->credential != CREDENTIAL_NONE) {
        connection->key_pair = seal_new_key_pair();
        hello.public_key = connection->key_pair.public;
    }
    connection->hello_bytes.size = 0;
    wire writer = wire_appender(&connection->hello_bytes);
    wire_hello(&writer, &hello);
    wire_finish(&writer);
    link->send(link, CHANNEL_RELIABLE,
               (byte_span){connection->hello_bytes.data, connection->hello_bytes.size});
    connection->link = link;
    connection->seal = (seal){0};
    enter_stage(connection, CONNECTION_GREETING, HANDSHAKE_SECONDS);
}

static bool is_expected(const connection *connection, content_id server) {
    content_id expected = connection->identity.has_link ? connection->invited_by : connection->known.id;
    return content_id_is_none(expected) || content_id_equal(expected, server);
}

static void answer_challenge(connection *connection, byte_span packet) {
    challenge challenge = {0};
    wire reader = wire_reader(packet.data, packet.size);
    wire_challenge(&reader, &challenge);
    const seal_def def = {
        .join_key = connection->credential & CREDENTIAL_JOIN_KEY ? &connection->join_key : NULL,
        .station_key = connection->credential & CREDENTIAL_STATION ? &connection->station_key : NULL,
        .own = &connection->key_pair,
        .their_public = &challenge.public_key,
        .hello = {connection->hello_bytes.data, connection->hello_bytes.size},
        .challenge = packet,
        .server_key = connection->credential & CREDENTIAL_STATION ? &challenge.server_key : NULL,
    };
    if (!wire_finish(&reader) ||
        (connection->credential != CREDENTIAL_NONE && !seal_agree(&connection->seal, &def))) {
        connection_drop(connection, CLOSE_MALFORMED);
        return;
    }
    connection->server = server_id_of(&challenge.server_key);
    if (!is_expected(connection, connection->server)) {
        connection_drop(connection, CLOSE_WRONG_SERVER);
        return;
    }
    message_send(connection->link, &connection->seal,
                 &(message){.kind = MESSAGE_JOIN, .join = connection->identity});
    enter_stage(connection, CONNECTION_JOINING, HANDSHAKE_SECONDS);
}

static bool read_message(connection *connection, const link_event *event, message *message) {
    bool is_first = connection->stage == CONNECTION_JOINING;
    if (is_first && event->channel == CHANNEL_STREAM) {
        return false; /* a keepalive that overtook the welcome */
    }
    seal_result result = message_receive(&connection->seal, event, connection->storage, message);
    if (result == SEAL_STALE) {
        return false;
    }
    if (result == SEAL_BROKEN || is_first != (message->kind == MESSAGE_WELCOME)) {
        connection_drop(connection, CLOSE_MALFORMED);
        return false;
    }
    connection->open_count += is_first;
    connection->identity.is_returning = true;
    enter_stage(connection, CONNECTION_OPEN,
                connection->link->can_stall ? LINK_STALL_SECONDS : SILENCE_SECONDS);
    return true;
}

void connection_begin_update(connection *connection, double now) {
    connection->now = now;
    connection->dialer->receive(connection->dialer);
}

bool connection_next_message(connection *connection, message *message) {
    for (link_event event; connection->dialer->next_event(connection->dialer, &event);) {
        if (event.kind == LINK_OPENED) {
            send_hello(connection, event.link);
        } else if (event.kind == LINK_CLOSED) {
            lose(connection, event.code);
        } else if (connection->stage == CONNECTION_GREETING) {
            answer_challenge(connection, event.packet);
        } else if (read_message(connection, &event, message)) {
            return true;
        }
    }
    return false;
}

bool connection_send(connection *connection, const message *message) {
    if (connection->stage != CONNECTION_OPEN) {
        return false;
    }
    if (message_channel(message->kind) == CHANNEL_STREAM) {
        connection->streamed_at = connection->now;
    }
    return message_send(connection->link, &connection->seal, message) > 0;
}

void connection_end_update(connection *connection) {
    if (connection->now >= connection->deadline) {
        connection_drop(connection, CLOSE_LOST);
        connection->dialer->dial(connection->dialer);
        enter_stage(connection, CONNECTION_DIALING, DIAL_SECONDS);
    } else if (connection->now - connection->streamed_at >= KEEPALIVE_SECONDS) {
        connection_send(connection, &(message){.kind = MESSAGE_KEEPALIVE});
    }
    connection->dialer->flush(connection->dialer);
}

double connection_round_trip(const connection *connection) {
    return connection->link ? connection->link->round_trip_ms(connection->link) / 1000.0 : 0.0;
}
