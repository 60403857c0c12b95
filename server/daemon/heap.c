#include "server/daemon/heap.h"

#include <malloc.h>

#include "common/base/memory.h"
#include "server/base/huge_pages.h"

enum {
    LOOP_HEAP_SIZE = 16 << 20, /* a full venue's rooms and connections */
    LARGE_BLOCK_SIZE = 256 * 1024,
};

/* A tick visits a few bytes in each of thousands of pages, and huge ones spare it a twentieth of its time.
 * The block is freed for malloc to hand out again, and only what is then used takes memory. */
static void ask_for_huge_pages(void) {
    mallopt(M_MMAP_THRESHOLD, 2 * LOOP_HEAP_SIZE);
    void *block = memory_resize(NULL, LOOP_HEAP_SIZE, 1);
    static void *volatile stopper; /* after the block, so that malloc cannot give that back to the kernel */
    stopper = memory_resize(stopper, LARGE_BLOCK_SIZE, 1);
    huge_pages_within(block, LOOP_HEAP_SIZE);
    free(block);
}

void heap_tune(void) {
    ask_for_huge_pages();
    /* Left to itself glibc raises this as it goes, and each worker's heap then keeps its largest scan for
     * good. */
    mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK_SIZE);
}
