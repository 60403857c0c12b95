/* WebAssembly is little-endian, as the words of the hash are. */
#include "client/platform/web/blake2b.h"

#include <stdbool.h>
#include <string.h>

enum { BLOCK_SIZE = 128, ROUNDS = 12, SCHEDULES = 10 };

static const uint64_t FIRST_STATE[8] = {
    0x6A09E667F3BCC908, 0xBB67AE8584CAA73B, 0x3C6EF372FE94F82B, 0xA54FF53A5F1D36F1,
    0x510E527FADE682D1, 0x9B05688C2B3E6C1F, 0x1F83D9ABFB41BD6B, 0x5BE0CD19137E2179,
};

/* The order in which a round takes a block's words: a hexadecimal digit for each, from the left. */
static const uint64_t WORD_ORDERS[SCHEDULES] = {
    0x0123456789ABCDEF, 0xEA489FD61C02B753, 0xB8C052FDAE367194, 0x7931DCBE265A40F8, 0x905724AFE1BC683D,
    0x2C6A0B834D75FE19, 0xC51FED4A0763928B, 0xDB7EC13950F4862A, 0x6FE9B308C2D714A5, 0xA2847615FB9E3CD0,
};

/* The columns of the four-by-four work area, and then its diagonals. */
static const uint8_t LANES[8][4] = {{0, 4, 8, 12},  {1, 5, 9, 13},  {2, 6, 10, 14}, {3, 7, 11, 15},
                                    {0, 5, 10, 15}, {1, 6, 11, 12}, {2, 7, 8, 13},  {3, 4, 9, 14}};

static uint64_t rotated(uint64_t word, int bits) {
    return word >> bits | word << (64 - bits);
}

static void stir(uint64_t *work, const uint8_t lane[4], uint64_t word, int first_turn, int second_turn) {
    work[lane[0]] += work[lane[1]] + word;
    work[lane[3]] = rotated(work[lane[3]] ^ work[lane[0]], first_turn);
    work[lane[2]] += work[lane[3]];
    work[lane[1]] = rotated(work[lane[1]] ^ work[lane[2]], second_turn);
}

static void absorb(uint64_t state[8], const uint64_t words[16], uint64_t size_so_far, bool is_last) {
    uint64_t work[16];
    memcpy(work, state, sizeof FIRST_STATE);
    memcpy(work + 8, FIRST_STATE, sizeof FIRST_STATE);
    work[12] ^= size_so_far;
    work[14] ^= is_last ? UINT64_MAX : 0;
    for (int round = 0; round < ROUNDS; round++) {
        uint64_t order = WORD_ORDERS[round % SCHEDULES];
        for (int lane = 0; lane < 8; lane++, order <<= 8) {
            stir(work, LANES[lane], words[order >> 60], 32, 24);
            stir(work, LANES[lane], words[order >> 56 & 0xF], 16, 63);
        }
    }
    for (int i = 0; i < 8; i++) {
        state[i] ^= work[i] ^ work[i + 8];
    }
}

void blake2b(uint8_t *digest, size_t digest_size, const uint8_t *data, size_t size) {
    uint64_t state[8];
    memcpy(state, FIRST_STATE, sizeof state);
    state[0] ^= 0x01010000 | digest_size; /* no key, and no tree */
    size_t done = 0;
    do {
        uint64_t words[16] = {0};
        size_t part = size - done < BLOCK_SIZE ? size - done : BLOCK_SIZE;
        if (part > 0) {
            memcpy(words, data + done, part);
        }
        done += part;
        absorb(state, words, done, done == size);
    } while (done < size);
    memcpy(digest, state, digest_size);
}
