/* Stands in for libsodium, which Debian does not build for WebAssembly. A page never holds a key, so all that
 * it uses is the hash that names content. web.mk deals with the rest. */
#include <sodium.h>
#include <string.h>

#include "client/platform/web/blake2b.h"

int crypto_generichash(unsigned char *out, size_t outlen, const unsigned char *in, unsigned long long inlen,
                       const unsigned char *key, size_t keylen) {
    if (key || keylen > 0 || outlen > BLAKE2B_MAX_SIZE) {
        abort();
    }
    blake2b(out, outlen, in, (size_t)inlen);
    return 0;
}

void sodium_memzero(void *const pnt, const size_t len) {
    memset(pnt, 0, len);
}
