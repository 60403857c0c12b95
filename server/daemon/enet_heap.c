#include "server/daemon/enet_heap.h"

#include <enet/enet.h>
#include <stdalign.h>
#include <stdint.h>

enum {
    BLOCK_SIZE = 128, /* holds any of ENet's commands, and a usual snapshot */
    BLOCK_COUNT = 4096,
    CACHE_LINE_SIZE = 64,
};

typedef struct {
    alignas(CACHE_LINE_SIZE) uint8_t bytes[BLOCK_SIZE];
} block;

static block blocks[BLOCK_COUNT];

/* A stack apart from the blocks: a list through them would wait on memory at every link. */
static block *unused[BLOCK_COUNT];
static size_t unused_count;

static void *allocate(size_t size) {
    return size <= BLOCK_SIZE && unused_count > 0 ? unused[--unused_count] : malloc(size);
}

static void release(void *memory) {
    if ((uintptr_t)memory - (uintptr_t)blocks < sizeof blocks) {
        unused[unused_count++] = memory;
    } else {
        free(memory);
    }
}

void enet_heap_install(void) {
    for (unused_count = 0; unused_count < BLOCK_COUNT; unused_count++) {
        unused[unused_count] = &blocks[unused_count];
    }
    enet_initialize_with_callbacks(ENET_VERSION, &(ENetCallbacks){.malloc = allocate, .free = release});
}
