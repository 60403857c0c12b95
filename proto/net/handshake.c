#include "proto/net/handshake.h"

enum { HELLO_MAGIC = 'C' | 'H' << 8 | 'C' << 16 | 'N' << 24 };

/* The eight bytes that start a hello in every protocol. Returns the protocol's number. */
static uint32_t wire_hello_start(wire *wire) {
    uint32_t magic = HELLO_MAGIC;
    uint32_t version = PROTOCOL_VERSION;
    wire_bits(wire, &magic, 32);
    wire_require(wire, magic == HELLO_MAGIC);
    wire_protocol_version(wire, &version);
    return version;
}

void wire_hello(wire *wire, hello *hello) {
    wire_require(wire, wire_hello_start(wire) == PROTOCOL_VERSION);
    wire_enum(wire, &hello->credential, CREDENTIAL_COUNT);
    wire_bytes(wire, hello->public_key.bytes, SEAL_KEY_SIZE);
    if (hello->credential & CREDENTIAL_STATION) {
        wire_bytes(wire, hello->station_key.bytes, SEAL_KEY_SIZE);
    }
}

void wire_challenge(wire *wire, challenge *challenge) {
    wire_bytes(wire, challenge->public_key.bytes, SEAL_KEY_SIZE);
    wire_bytes(wire, challenge->server_key.bytes, SEAL_KEY_SIZE);
}

content_id server_id_of(const seal_key *public_key) {
    return content_id_of(public_key->bytes, SEAL_KEY_SIZE);
}

bool hello_accept(byte_span packet, hello *hello, close_code *refusal) {
    wire reader = wire_reader(packet.data, packet.size);
    uint32_t version = wire_hello_start(&reader);
    if (!reader.failed && version != PROTOCOL_VERSION) {
        *refusal = version < PROTOCOL_VERSION ? CLOSE_UPDATE_CLIENT : CLOSE_UPDATE_SERVER;
        return false;
    }
    reader = wire_reader(packet.data, packet.size);
    wire_hello(&reader, hello);
    *refusal = CLOSE_MALFORMED;
    return wire_finish(&reader);
}
