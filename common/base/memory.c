#include "common/base/memory.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static void *checked(void *block, size_t count, size_t size) {
    if (!block) {
        fprintf(stderr, "out of memory: asked for %zu items of %zu bytes\n", count, size);
        abort();
    }
    return block;
}

void *memory_new(size_t count, size_t size) {
    return checked(count && size ? calloc(count, size) : calloc(1, 1), count, size);
}

void *memory_resize(void *block, size_t count, size_t size) {
    size_t bytes = 0;
    bool overflows = __builtin_mul_overflow(count, size, &bytes);
    return checked(overflows ? NULL : realloc(block, bytes ? bytes : 1), count, size);
}

void *memory_copy(const void *block, size_t count, size_t size) {
    void *copy = memory_resize(NULL, count, size);
    return count && size ? memcpy(copy, block, count * size) : copy;
}

void *memory_grow(void *block, size_t count, size_t size) {
    bool is_full = (count & (count - 1)) == 0;
    return is_full ? memory_resize(block, count ? 2 * count : 1, size) : block;
}
