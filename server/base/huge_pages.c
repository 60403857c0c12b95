#include "server/base/huge_pages.h"

#include <stdint.h>
#include <sys/mman.h>

void *huge_pages_within(void *block, size_t size) {
    size_t to_boundary = -(uintptr_t)block % HUGE_PAGE_SIZE;
    uint8_t *first = (uint8_t *)block + to_boundary;
    madvise(first, (size - to_boundary) / HUGE_PAGE_SIZE * HUGE_PAGE_SIZE, MADV_HUGEPAGE);
    return first;
}
