#include "proto/net/seal.h"

#include <ctype.h>
#include <sodium.h>
#include <string.h>

enum { NUMBER_SIZE = 2, SEEN_BITS = 64, TAG_SIZE = crypto_aead_chacha20poly1305_ietf_ABYTES };
_Static_assert(SEAL_OVERHEAD == NUMBER_SIZE + TAG_SIZE, "the overhead is the number and the tag");

typedef struct {
    uint8_t bytes[crypto_aead_chacha20poly1305_ietf_NPUBBYTES];
} nonce;

seal_key seal_key_from_text(const char *text) {
    while (isspace((uint8_t)*text)) {
        text++;
    }
    size_t length = strlen(text);
    while (length > 0 && isspace((uint8_t)text[length - 1])) {
        length--;
    }
    seal_key key;
    crypto_generichash(key.bytes, sizeof key.bytes, (const uint8_t *)text, length, NULL, 0);
    return key;
}

seal_key_pair seal_new_key_pair(void) {
    seal_key_pair pair;
    crypto_box_keypair(pair.public.bytes, pair.secret.bytes);
    return pair;
}

seal_key seal_public_half(const seal_key *secret) {
    seal_key public;
    crypto_scalarmult_base(public.bytes, secret->bytes);
    return public;
}

enum { SHARED_SECRETS = 3 };

/* Of one end's lasting key and the other's pair for this connection. */
static bool share_lasting(const seal_def *def, const seal_key *lasting, bool is_own, seal_key *shared) {
    const seal_key *secret = is_own ? lasting : &def->own->secret;
    const seal_key *public = is_own ? def->their_public : lasting;
    return !lasting || crypto_scalarmult(shared->bytes, secret->bytes, public->bytes) == 0;
}

static bool share_secrets(const seal_def *def, seal_key shared[SHARED_SECRETS]) {
    return crypto_scalarmult(shared[0].bytes, def->own->secret.bytes, def->their_public->bytes) == 0 &&
           share_lasting(def, def->station_key, !def->is_server, &shared[1]) &&
           share_lasting(def, def->server_key, def->is_server, &shared[2]);
}

bool seal_agree(seal *seal, const seal_def *def) {
    seal_key shared[SHARED_SECRETS] = {0};
    if (!share_secrets(def, shared)) {
        return false;
    }
    const seal_key *join_key = def->join_key ? def->join_key : &(seal_key){0};
    struct {
        seal_key to_server, to_client;
    } keys;
    crypto_generichash_state hash;
    crypto_generichash_init(&hash, join_key->bytes, SEAL_KEY_SIZE, sizeof keys);
    crypto_generichash_update(&hash, (const uint8_t *)shared, sizeof shared);
    crypto_generichash_update(&hash, def->hello.data, def->hello.size);
    crypto_generichash_update(&hash, def->challenge.data, def->challenge.size);
    crypto_generichash_final(&hash, (uint8_t *)&keys, sizeof keys);

    seal->is_keyed = true;
    seal->send_key = def->is_server ? keys.to_client : keys.to_server;
    seal->receive_key = def->is_server ? keys.to_server : keys.to_client;
    sodium_memzero(shared, sizeof shared);
    sodium_memzero(&keys, sizeof keys);
    return true;
}

static nonce nonce_of(link_channel channel, uint64_t number) {
    nonce nonce = {{(uint8_t)channel}};
    memcpy(nonce.bytes + 4, &number, sizeof number);
    return nonce;
}

size_t seal_wrap(seal *seal, link_channel channel, byte_span message, uint8_t *packet) {
    uint64_t number = seal->sent[channel]++;
    memcpy(packet, &number, NUMBER_SIZE);
    if (!seal->is_keyed) {
        memcpy(packet + NUMBER_SIZE, message.data, message.size);
        return NUMBER_SIZE + message.size;
    }
    crypto_aead_chacha20poly1305_ietf_encrypt(packet + NUMBER_SIZE, NULL, message.data, message.size, NULL, 0,
                                              NULL, nonce_of(channel, number).bytes, seal->send_key.bytes);
    return message.size + SEAL_OVERHEAD;
}

seal_result seal_unwrap(seal *seal, link_channel channel, byte_span packet, uint8_t *storage,
                        byte_span *message) {
    if (packet.size <= (seal->is_keyed ? SEAL_OVERHEAD : NUMBER_SIZE)) {
        return SEAL_BROKEN;
    }
    /* Only the number's low bits travel: the whole is the nearest one that ends in them. */
    uint16_t ahead = (uint16_t)((uint64_t)(packet.data[0] | packet.data[1] << 8) - seal->expected[channel]);
    if (channel == CHANNEL_RELIABLE && ahead != 0) {
        return SEAL_BROKEN;
    }
    uint16_t behind = UINT16_MAX - ahead; /* the newest */
    bool is_overtaken = ahead > INT16_MAX;
    if (is_overtaken &&
        (behind >= SEEN_BITS || behind >= seal->expected[channel] || seal->seen[channel] >> behind & 1U)) {
        return SEAL_STALE;
    }
    uint64_t number = is_overtaken ? seal->expected[channel] - 1 - behind : seal->expected[channel] + ahead;
    *message = (byte_span){packet.data + NUMBER_SIZE, packet.size - NUMBER_SIZE};
    if (seal->is_keyed) {
        if (crypto_aead_chacha20poly1305_ietf_decrypt(storage, NULL, NULL, message->data, message->size, NULL,
                                                      0, nonce_of(channel, number).bytes,
                                                      seal->receive_key.bytes)) {
            return SEAL_BROKEN;
        }
        *message = (byte_span){storage, packet.size - SEAL_OVERHEAD};
    }
    if (is_overtaken) {
        seal->seen[channel] |= UINT64_C(1) << behind;
        return SEAL_OVERTAKEN;
    }
    seal->seen[channel] = (ahead + 1 < SEEN_BITS ? seal->seen[channel] << (ahead + 1) : 0) | 1U;
    seal->expected[channel] = number + 1;
    seal->skipped += ahead;
    return SEAL_OPENED;
}
