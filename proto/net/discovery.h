/* Finding servers on the LAN: a client broadcasts a question to the game port, and each server answers it.
 * The question is padded to the size of the longest answer, so a forged sender gains no amplification.
 * Both are the same in every protocol, so that a client finds a server of another one and can say so. */
#pragma once

#include "proto/limits.h"
#include "proto/net/protocol_version.h"

enum { DISCOVERY_SIZE = 128 };

typedef struct {
    uint32_t nonce; /* the question's, so that an answer to an older search is not mistaken for a new one */
    uint32_t protocol;
    uint32_t http_port;
    uint32_t room_count, player_count;
    char name[NAME_SIZE];
} discovery_answer;

void discovery_write_question(uint32_t nonce, uint8_t datagram[DISCOVERY_SIZE]);
bool discovery_read_question(byte_span datagram, uint32_t *nonce);

/* Returns the size. */
size_t discovery_write_answer(const discovery_answer *answer, uint8_t datagram[DISCOVERY_SIZE]);
bool discovery_read_answer(byte_span datagram, discovery_answer *answer);
