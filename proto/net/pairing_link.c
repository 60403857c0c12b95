#include "proto/net/pairing_link.h"

#include <sodium.h>
#include <string.h>

void pairing_link_write(const pairing_link *link, char token[PAIRING_TOKEN_SIZE]) {
    sodium_bin2hex(token, PAIRING_TOKEN_SIZE, (const uint8_t *)link, sizeof *link);
}

bool pairing_link_read(const char *token, pairing_link *link) {
    return strlen(token) == PAIRING_TOKEN_SIZE - 1 &&
           sodium_hex2bin((uint8_t *)link, sizeof *link, token, strlen(token), NULL, NULL, NULL) == 0;
}
