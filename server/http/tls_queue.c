#include "server/http/tls_queue.h"

#include <errno.h>
#include <sys/ioctl.h>

#include "common/base/memory.h"

enum { TURN_MS = 12, RECORD_HEAD_SIZE = 5 };

typedef enum { GREETING_AWAITED, GREETING_PLAIN, GREETING_HELLO, GREETING_GONE } greeting;

/* Like libwebsockets, it takes anything that starts with a control character for TLS. */
static greeting peek(int descriptor) {
    uint8_t head[RECORD_HEAD_SIZE];
    ssize_t size = recv(descriptor, head, sizeof head, MSG_PEEK | MSG_DONTWAIT);
    if (size <= 0) {
        return size < 0 && errno == EAGAIN ? GREETING_AWAITED : GREETING_GONE;
    }
    if (head[0] >= ' ') {
        return GREETING_PLAIN;
    }
    int received = 0;
    bool is_whole = size == RECORD_HEAD_SIZE && ioctl(descriptor, FIONREAD, &received) == 0 &&
                    received >= RECORD_HEAD_SIZE + (head[3] << 8 | head[4]);
    return is_whole ? GREETING_HELLO : GREETING_AWAITED;
}

static void take_turn(uv_timer_t *timer) {
    tls_queue *queue = timer->data;
    bool has_begun_handshake = false;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < queue->count; i++) {
        queued_socket socket = queue->sockets[i];
        greeting greeting = peek(socket.descriptor);
        bool goes_on = greeting == GREETING_PLAIN || (greeting == GREETING_HELLO && !has_begun_handshake);
        has_begun_handshake |= greeting == GREETING_HELLO;
        if (goes_on || greeting == GREETING_GONE || uv_now(timer->loop) >= socket.deadline_ms) {
            queue->def.release(queue->def.context, socket.descriptor, goes_on);
        } else {
            queue->sockets[kept++] = socket;
        }
    }
    queue->count = kept;
    if (kept == 0) {
        uv_timer_stop(timer);
    }
}

void tls_queue_open(tls_queue *queue, const tls_queue_def *def) {
    *queue = (tls_queue){.def = *def, .sockets = memory_new(def->capacity, sizeof *queue->sockets)};
    uv_timer_init(def->loop, &queue->timer);
    queue->timer.data = queue;
}

void tls_queue_add(tls_queue *queue, int descriptor) {
    uint64_t deadline_ms = uv_now(queue->def.loop) + 1000 * (uint64_t)queue->def.patience_seconds;
    queue->sockets[queue->count++] = (queued_socket){descriptor, deadline_ms};
    if (queue->count == 1) {
        uv_timer_start(&queue->timer, take_turn, TURN_MS, TURN_MS);
    }
}

void tls_queue_close(tls_queue *queue) {
    for (uint32_t i = 0; i < queue->count; i++) {
        queue->def.release(queue->def.context, queue->sockets[i].descriptor, false);
    }
    free(queue->sockets);
    uv_close((uv_handle_t *)&queue->timer, NULL);
}
