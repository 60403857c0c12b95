/* Numbers every packet after the handshake. If the client has a key, it also seals them: encrypts and
 * authenticates them, with ChaCha20-Poly1305.
 *
 * The join key never travels. Each end makes an X25519 key pair for the connection, and the connection's keys
 * are a hash of their shared secret, the join key and both handshake messages. So opening the first sealed
 * packet proves the key, a listener learns nothing to guess it from, and an edited handshake fails.
 *
 * A station has a lasting key pair too. The secret that it shares with the server's pair goes into the same
 * hash, so only the holder of the station's secret half can use the connection. The server proves itself to a
 * station in the same way, with a lasting pair of its own. */
#pragma once

#include "proto/net/link.h"

enum { SEAL_KEY_SIZE = 32, SEAL_OVERHEAD = 2 + 16 };

typedef struct {
    uint8_t bytes[SEAL_KEY_SIZE];
} seal_key;

typedef struct {
    seal_key public, secret;
} seal_key_pair;

/* A zeroed seal numbers packets and leaves them open, which is what a spectator's connection uses. */
typedef struct {
    bool is_keyed;
    seal_key send_key, receive_key;
    uint64_t sent[CHANNEL_COUNT];
    uint64_t expected[CHANNEL_COUNT]; /* one past the newest number received */
    uint64_t seen[CHANNEL_COUNT];     /* a bit for each of the newest numbers, from the newest back */
    uint64_t skipped;                 /* stream packets that were lost, or overtaken */
} seal;

typedef struct {
    bool is_server;
    const seal_key *join_key;    /* or NULL */
    const seal_key *station_key; /* or NULL: the secret half on the client, and the public on the server */
    const seal_key_pair *own;
    const seal_key *their_public;
    byte_span hello, challenge; /* as they travelled */
    const seal_key
        *server_key; /* with a station key: the secret half on the server, and the public on the client */
} seal_def;

/* From the text of join.key, ignoring white space around it. */
seal_key seal_key_from_text(const char *text);
seal_key_pair seal_new_key_pair(void);
seal_key seal_public_half(const seal_key *secret);

/* False for a public key that no honest peer would send. */
bool seal_agree(seal *seal, const seal_def *def);

/* `packet` needs SEAL_OVERHEAD bytes more than the message. Returns the packet's size. */
size_t seal_wrap(seal *seal, link_channel channel, byte_span message, uint8_t *packet);

typedef enum { SEAL_OPENED, SEAL_OVERTAKEN, SEAL_STALE, SEAL_BROKEN } seal_result;

/* `storage` needs the packet's size. A stream packet that is a little older than the newest is overtaken, and
 * opened. One that is much older, or a copy, is stale: ignore it. */
seal_result seal_unwrap(seal *seal, link_channel channel, byte_span packet, uint8_t *storage,
                        byte_span *message);
