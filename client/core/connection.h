/* The client's end of the connection. It dials, shakes hands, and dials again whenever the link goes silent,
 * until the server gives a reason that trying again cannot mend. Times are seconds on a monotonic clock. */
#pragma once

#include "client/core/dialer.h"
#include "client/core/known_server.h"
#include "proto/net/handshake.h"
#include "proto/net/message.h"

typedef enum {
    CONNECTION_RESTING,
    CONNECTION_DIALING,
    CONNECTION_GREETING,
    CONNECTION_JOINING,
    CONNECTION_OPEN,
    CONNECTION_FAILED,
} connection_stage;

typedef struct {
    dialer *dialer;
    join_message identity;
    credential credential;
    seal_key join_key;
    seal_key station_key; /* the secret half */
    known_server known;
    content_id invited_by; /* the server of an unused pairing link, which is taken in place of that one */
    content_id server;     /* that the last handshake was with */

    connection_stage stage;
    close_code closed_for; /* the last time that it was */
    uint32_t open_count;
    net_link *link;
    seal seal;
    seal_key_pair key_pair;
    buffer hello_bytes;
    double now, deadline, streamed_at;
    uint8_t storage[PACKET_MAX_SIZE];
} connection;

/* With both keys NULL it can only watch. Takes the dialer. */
void connection_start(connection *connection, dialer *dialer, const char *name, const char *join_key,
                      const seal_key *station_key);

/* For a station, before its first update. A token that does not read is passed over. */
void connection_set_server(connection *connection, known_server known, const char *pairing_token);

/* What the server at the other end has said of this station. */
void connection_note_pairing(connection *connection, bool is_paired);
void connection_free(connection *connection);

/* An update is: begin, take messages until there are none, send, end. */
void connection_begin_update(connection *connection, double now);

/* The first of each connection is MESSAGE_WELCOME. A message's spans last until the next call. */
bool connection_next_message(connection *connection, message *message);
void connection_end_update(connection *connection);

/* False, and nothing is sent, unless it is open. */
bool connection_send(connection *connection, const message *message);

/* For a server that sent nonsense. */
void connection_drop(connection *connection, close_code code);

double connection_round_trip(const connection *connection);
