#include "proto/net/handshake.h"

#include <string.h>

enum { HELLO_MAGIC = 'C' | 'H' << 8 | 'C' << 16 | 'N' << 24, VERSION_BITS = 16 };

static void wire_versions(wire *wire, hello *hello) {
    uint32_t magic = HELLO_MAGIC;
    wire_bits(wire, &magic, 32);
    wire_bits(wire, &hello->oldest_protocol, VERSION_BITS);
    wire_bits(wire, &hello->newest_protocol, VERSION_BITS);
    wire_require(wire, magic == HELLO_MAGIC && hello->oldest_protocol <= hello->newest_protocol);
}

void wire_hello(wire *wire, hello *hello) {
    wire_versions(wire, hello);
    wire_enum(wire, &hello->credential, CREDENTIAL_COUNT);
    wire_bytes(wire, hello->public_key.bytes, SEAL_KEY_SIZE);
    if (hello->credential & CREDENTIAL_STATION) {
        wire_bytes(wire, hello->station_key.bytes, SEAL_KEY_SIZE);
    }
    wire_count(wire, &hello->rules_count, HELLO_MAX_RULES);
    for (uint32_t i = 0; i < hello->rules_count; i++) {
        wire_text(wire, hello->rules[i].game, GAME_NAME_SIZE);
        wire_count(wire, &hello->rules[i].version, UINT16_MAX);
    }
}

void wire_challenge(wire *wire, challenge *challenge) {
    wire_bits(wire, &challenge->protocol, VERSION_BITS);
    wire_bytes(wire, challenge->public_key.bytes, SEAL_KEY_SIZE);
}

bool hello_accept(byte_span packet, hello *hello, uint32_t *protocol, close_code *refusal) {
    wire reader = wire_reader(packet.data, packet.size);
    wire_versions(&reader, hello);
    bool is_too_old = hello->newest_protocol < PROTOCOL_OLDEST;
    if (!reader.failed && (is_too_old || hello->oldest_protocol > PROTOCOL_NEWEST)) {
        *refusal = is_too_old ? CLOSE_UPDATE_CLIENT : CLOSE_UPDATE_SERVER;
        return false;
    }
    reader = wire_reader(packet.data, packet.size);
    wire_hello(&reader, hello);
    *protocol = hello->newest_protocol < PROTOCOL_NEWEST ? hello->newest_protocol : PROTOCOL_NEWEST;
    *refusal = CLOSE_MALFORMED;
    return !reader.failed;
}

bool hello_knows_rules(const hello *hello, const game *game, reason *why) {
    bool knows_newer = false;
    for (uint32_t i = 0; i < hello->rules_count; i++) {
        if (strcmp(hello->rules[i].game, game->name) != 0) {
            continue;
        }
        if (hello->rules[i].version == game->rules_version) {
            return true;
        }
        knows_newer |= hello->rules[i].version > game->rules_version;
    }
    return refuse(why, "this room plays %s with rules version %u, which the app lacks; update the %s",
                  game->name, game->rules_version, knows_newer ? "server" : "app");
}
