/* New connections on a port that takes TLS. A handshake costs the loop's thread a good part of a tick, and a
 * browser starts six at once. So each waits here until its whole hello has come, and then they go on one at
 * a time. Plain HTTP goes on as soon as it shows itself. Only server/http includes this. */
#pragma once

#include <stdbool.h>
#include <uv.h>

typedef struct {
    uv_loop_t *loop;
    uint32_t capacity, patience_seconds;

    /* Gives a socket back, to be served or else closed. */
    void (*release)(void *context, int descriptor, bool is_wanted);
    void *context;
} tls_queue_def;

typedef struct {
    int descriptor;
    uint64_t deadline_ms;
} queued_socket;

/* Must not move while it is open. */
typedef struct {
    tls_queue_def def;
    uv_timer_t timer;
    queued_socket *sockets; /* the oldest first */
    uint32_t count;
} tls_queue;

void tls_queue_open(tls_queue *queue, const tls_queue_def *def);

/* The caller keeps within the capacity. */
void tls_queue_add(tls_queue *queue, int descriptor);

/* Releases every socket as unwanted. The loop must then turn before the queue's memory goes. */
void tls_queue_close(tls_queue *queue);
