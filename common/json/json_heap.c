/* cJSON has one allocator for the whole process. This one is malloc, except on a thread that is parsing. */
#include "common/json/json_heap.h"

#include <locale.h>
#include <pthread.h>
#include <stdalign.h>

#include "common/base/memory.h"

enum { FIRST_BLOCK_SIZE = 4096 };

#ifdef FUZZING
enum { LARGEST_BLOCK_SIZE = 1 }; /* a block for each value, so that ASan sees a read past one */
#else
enum { LARGEST_BLOCK_SIZE = 1 << 20 };
#endif

struct json_block {
    json_block *older;
    size_t size;
    alignas(cJSON) uint8_t bytes[];
};

/* The heap that this thread is parsing into. A key needs nothing of Android but its C library. */
static pthread_key_t filling;

/* Blocks double, and a text that is longer than the next gets one of its own size. */
static void add_block(json_heap *heap, size_t least_size) {
    size_t size = heap->newest ? 2 * heap->newest->size : FIRST_BLOCK_SIZE;
    size = size < LARGEST_BLOCK_SIZE ? size : LARGEST_BLOCK_SIZE;
    size = size > least_size ? size : least_size;
    json_block *block = memory_resize(NULL, sizeof *block + size, 1);
    *block = (json_block){.older = heap->newest, .size = size};
    heap->newest = block;
}

static void *take(json_heap *heap, size_t size) {
    size_t start = heap->used + -heap->used % alignof(cJSON);
    if (!heap->newest || start + size > heap->newest->size) {
        add_block(heap, size);
        start = 0;
    }
    heap->used = start + size;
    return &heap->newest->bytes[start];
}

static void *allocate(size_t size) {
    json_heap *heap = pthread_getspecific(filling);
    return heap ? take(heap, size) : malloc(size);
}

static void release(void *memory) {
    if (!pthread_getspecific(filling)) {
        free(memory);
    }
}

/* Before there is a second thread to be reading the hooks. */
__attribute__((constructor)) static void install_hooks(void) {
    pthread_key_create(&filling, NULL);
    cJSON_InitHooks(&(cJSON_Hooks){allocate, release});
}

/* cJSON reads numbers with strtod, so this thread is put in the C locale meanwhile. */
const cJSON *json_heap_parse(json_heap *heap, const buffer *text, const char **end) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    locale_t previous = uselocale(plain);
    pthread_setspecific(filling, heap);
    const cJSON *root = cJSON_ParseWithLengthOpts(buffer_text(text), text->size + 1, end, true);
    pthread_setspecific(filling, NULL);
    uselocale(previous);
    freelocale(plain);
    return root;
}

void json_heap_free(json_heap *heap) {
    while (heap->newest) {
        json_block *block = heap->newest;
        heap->newest = block->older;
        free(block);
    }
}
