/* The two messages that open a connection, before anything is numbered or sealed.
 * A hello starts the same way in every protocol version, so that any server can say which side to update. */
#pragma once

#include "proto/content_id.h"
#include "proto/limits.h"
#include "proto/net/protocol_version.h"
#include "proto/net/seal.h"

/* What a client offers to prove: either, both or neither. These bits travel on the wire. */
typedef enum {
    CREDENTIAL_NONE = 0,
    CREDENTIAL_JOIN_KEY = 1,
    CREDENTIAL_STATION = 2,
    CREDENTIAL_COUNT = 4
} credential;

typedef struct {
    credential credential;
    seal_key public_key;
    seal_key station_key; /* the public half, with CREDENTIAL_STATION */
} hello;

typedef struct {
    seal_key public_key;
    seal_key server_key; /* the public half of its lasting key; zeros unless the client is a station */
} challenge;

/* What a station knows its server by. */
content_id server_id_of(const seal_key *public_key);

void wire_hello(wire *wire, hello *hello);
void wire_challenge(wire *wire, challenge *challenge);

/* Reads a hello, or gives the reason to close: it is malformed, or one side needs an update. */
bool hello_accept(byte_span packet, hello *hello, close_code *refusal);
