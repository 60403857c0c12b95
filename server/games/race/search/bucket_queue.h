/* A priority queue for small whole keys (Dial's): a list for each key, so that a push and a pop take a few
 * instructions and no comparisons. Of equal keys the latest comes first, which takes a search deeper rather
 * than wider. A zeroed queue is empty. */
#pragma once

#include <stdint.h>

typedef struct {
    uint32_t item, next;
} bucket_entry;

typedef struct {
    uint32_t *heads; /* for each key; entries count from 1 */
    uint32_t key_capacity;
    uint32_t lowest, highest; /* no key in use lies outside these */
    bucket_entry *entries;
    uint32_t used, entry_capacity;
    uint32_t count;
} bucket_queue;

void bucket_queue_clear(bucket_queue *queue);
void bucket_queue_free(bucket_queue *queue);

/* Makes room for one more entry, with this key. */
void bucket_queue_reserve(bucket_queue *queue, uint32_t key);

/* Memory grows with the highest key. */
static inline void bucket_queue_push(bucket_queue *queue, uint32_t key, uint32_t item) {
    if (key >= queue->key_capacity || queue->used == queue->entry_capacity) {
        bucket_queue_reserve(queue, key);
    }
    queue->entries[queue->used++] = (bucket_entry){item, queue->heads[key]};
    queue->heads[key] = queue->used;
    queue->lowest = queue->count++ == 0 || key < queue->lowest ? key : queue->lowest;
    queue->highest = key > queue->highest ? key : queue->highest;
}

/* The queue must not be empty. */
static inline uint32_t bucket_queue_pop(bucket_queue *queue) {
    while (queue->heads[queue->lowest] == 0) {
        queue->lowest++;
    }
    bucket_entry first = queue->entries[queue->heads[queue->lowest] - 1];
    queue->heads[queue->lowest] = first.next;
    queue->count--;
    return first.item;
}
