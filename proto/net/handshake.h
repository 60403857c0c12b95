/* The two messages that open a connection, before anything is numbered or sealed.
 * A hello starts the same way in every protocol version, so that any server can say which side to update. */
#pragma once

#include "common/games/game.h"
#include "proto/limits.h"
#include "proto/net/seal.h"

enum { PROTOCOL_OLDEST = 1, PROTOCOL_NEWEST = 1, HELLO_MAX_RULES = 32 };

/* What a client offers to prove: either, both or neither. These bits travel on the wire. */
typedef enum {
    CREDENTIAL_NONE = 0,
    CREDENTIAL_JOIN_KEY = 1,
    CREDENTIAL_STATION = 2,
    CREDENTIAL_COUNT = 4
} credential;

typedef struct {
    char game[GAME_NAME_SIZE];
    uint32_t version;
} rules_id;

typedef struct {
    uint32_t oldest_protocol, newest_protocol;
    credential credential;
    seal_key public_key;
    seal_key station_key;            /* the public half, with CREDENTIAL_STATION */
    rules_id rules[HELLO_MAX_RULES]; /* that the client can step */
    uint32_t rules_count;
} hello;

typedef struct {
    uint32_t protocol;
    seal_key public_key;
} challenge;

/* Both leave later versions room to add fields at the end. */
void wire_hello(wire *wire, hello *hello);
void wire_challenge(wire *wire, challenge *challenge);

/* Reads a hello and picks the newest protocol that both sides speak; or gives the reason to close. */
bool hello_accept(byte_span packet, hello *hello, uint32_t *protocol, close_code *refusal);

/* Whether the client can step this game; if not, says which side to update. */
bool hello_knows_rules(const hello *hello, const game *game, reason *why);
