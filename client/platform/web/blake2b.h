/* BLAKE2b with no key, as RFC 7693 gives it: what names content, where there is no libsodium. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { BLAKE2B_MAX_SIZE = 64 };

void blake2b(uint8_t *digest, size_t digest_size, const uint8_t *data, size_t size);
