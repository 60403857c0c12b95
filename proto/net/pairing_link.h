/* What a link that pairs once carries, as the TOKEN of /play#pair=TOKEN. It names the server as well, so a
 * station gives the secret to no other. */
#pragma once

#include "proto/content_id.h"

typedef struct {
    uint8_t bytes[16];
} pairing_secret;

typedef struct {
    content_id server;
    pairing_secret secret;
} pairing_link;

enum { PAIRING_TOKEN_SIZE = 2 * sizeof(pairing_link) + 1 };

void pairing_link_write(const pairing_link *link, char token[PAIRING_TOKEN_SIZE]);
bool pairing_link_read(const char *token, pairing_link *link);
