#include "proto/net/discovery.h"

#include <string.h>

/* To ENet, two bytes of ones mean a compressed packet, which it drops: we never turn compression on. */
static const uint8_t question_magic[8] = {0xFF, 0xFF, 'C', 'H', 'C', 'N', '?', 1};
static const uint8_t answer_magic[8] = {0xFF, 0xFF, 'C', 'H', 'C', 'N', '!', 1};

static void wire_magic(wire *wire, const uint8_t magic[8]) {
    byte_span span = {magic, 8};
    wire_span(wire, &span, 8);
    wire_require(wire, span.size == 8 && memcmp(span.data, magic, 8) == 0);
}

void discovery_write_question(uint32_t nonce, uint8_t datagram[DISCOVERY_SIZE]) {
    memset(datagram, 0, DISCOVERY_SIZE);
    wire writer = wire_writer(datagram, DISCOVERY_SIZE);
    wire_magic(&writer, question_magic);
    wire_bits(&writer, &nonce, 32);
    wire_finish(&writer);
}

bool discovery_read_question(byte_span datagram, uint32_t *nonce) {
    wire reader = wire_reader(datagram.data, datagram.size);
    wire_magic(&reader, question_magic);
    wire_bits(&reader, nonce, 32);
    return !reader.failed && datagram.size == DISCOVERY_SIZE;
}

static void wire_answer(wire *wire, discovery_answer *answer) {
    wire_magic(wire, answer_magic);
    wire_bits(wire, &answer->nonce, 32);
    wire_protocol_version(wire, &answer->protocol);
    wire_bits(wire, &answer->http_port, 16);
    wire_count(wire, &answer->room_count, UINT32_MAX);
    wire_count(wire, &answer->player_count, UINT32_MAX);
    wire_text(wire, answer->name, NAME_SIZE);
}

size_t discovery_write_answer(const discovery_answer *answer, uint8_t datagram[DISCOVERY_SIZE]) {
    discovery_answer copy = *answer;
    wire writer = wire_writer(datagram, DISCOVERY_SIZE);
    wire_answer(&writer, &copy);
    wire_finish(&writer);
    return writer.used;
}

bool discovery_read_answer(byte_span datagram, discovery_answer *answer) {
    wire reader = wire_reader(datagram.data, datagram.size);
    wire_answer(&reader, answer);
    return wire_finish(&reader);
}
