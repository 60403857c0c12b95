/* The one protocol that this build speaks. A client and a server with different numbers do not connect. */
#pragma once

#include "proto/wire.h"

/* Raise it with any change to a message, or to a game's step or state. */
enum { PROTOCOL_VERSION = 2 };

/* The number in a hello or a discovery answer, where a program of any release must find it in order to say
 * "update". It is written twice because 0.1.0 reads a range there, so this layout never changes. */
static inline void wire_protocol_version(wire *wire, uint32_t *version) {
    wire_bits(wire, version, 16);
    uint32_t repeated = *version;
    wire_bits(wire, &repeated, 16);
}
