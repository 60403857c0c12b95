#include "server/games/race/search/bucket_queue.h"

#include <string.h>

#include "common/base/memory.h"

enum { LEAST_CAPACITY = 1024 };

void bucket_queue_clear(bucket_queue *queue) {
    if (queue->count > 0) {
        memset(&queue->heads[queue->lowest], 0, (queue->highest - queue->lowest + 1) * sizeof *queue->heads);
    }
    queue->count = queue->used = queue->highest = 0;
}

void bucket_queue_free(bucket_queue *queue) {
    free(queue->heads);
    free(queue->entries);
    memset(queue, 0, sizeof *queue);
}

void bucket_queue_reserve(bucket_queue *queue, uint32_t key) {
    if (key >= queue->key_capacity) {
        uint32_t capacity = 2 * key + LEAST_CAPACITY;
        queue->heads = memory_resize(queue->heads, capacity, sizeof *queue->heads);
        memset(&queue->heads[queue->key_capacity], 0,
               (capacity - queue->key_capacity) * sizeof *queue->heads);
        queue->key_capacity = capacity;
    }
    if (queue->used == queue->entry_capacity) {
        queue->entry_capacity = 2 * queue->used + LEAST_CAPACITY;
        queue->entries = memory_resize(queue->entries, queue->entry_capacity, sizeof *queue->entries);
    }
}
