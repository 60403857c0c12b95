#include "server/daemon/status_socket.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

enum { BACKLOG = 16, PATIENCE_SECONDS = 5, MAX_ANSWER_SIZE = 1 << 20 };

typedef struct {
    struct sockaddr_un name;
    socklen_t size;
} socket_address;

static bool address_of(const char *folder, socket_address *address, reason *why) {
    struct stat found;
    if (stat(folder, &found) != 0) {
        return refuse(why, "cannot find the data folder %s: %s; name it with --data", folder,
                      strerror(errno));
    }
    address->name = (struct sockaddr_un){.sun_family = AF_UNIX};
    int length = snprintf(address->name.sun_path + 1, sizeof address->name.sun_path - 1, "chicane/%jx/%jx",
                          (uintmax_t)found.st_dev, (uintmax_t)found.st_ino);
    address->size = (socklen_t)(offsetof(struct sockaddr_un, sun_path) + 1 + (size_t)length);
    return true;
}

/* One for each turn of the loop. The answer fits the socket's buffer, so no reader is ever waited for. */
static void on_caller(uv_poll_t *poll, __attribute__((unused)) int status,
                      __attribute__((unused)) int events) {
    status_socket *listener = poll->data;
    int caller = accept4(listener->descriptor, NULL, NULL, SOCK_CLOEXEC);
    if (caller >= 0) {
        buffer text = {0};
        status_write(listener->source, &text);
        send(caller, text.data, text.size, MSG_DONTWAIT | MSG_NOSIGNAL);
        buffer_free(&text);
        close(caller);
    }
}

bool status_socket_open(status_socket *listener, uv_loop_t *loop, const char *folder,
                        const status_source *source, reason *why) {
    socket_address address;
    if (!address_of(folder, &address, why)) {
        return false;
    }
    int descriptor = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (descriptor < 0 || bind(descriptor, (struct sockaddr *)&address.name, address.size) != 0 ||
        listen(descriptor, BACKLOG) != 0) {
        reason_set(why, "cannot open a local socket: %s", strerror(errno));
        close(descriptor);
        return false;
    }
    *listener = (status_socket){.descriptor = descriptor, .source = source};
    uv_poll_init(loop, &listener->poll, descriptor);
    listener->poll.data = listener;
    uv_poll_start(&listener->poll, UV_READABLE, on_caller);
    return true;
}

void status_socket_close(status_socket *listener) {
    if (listener->source) {
        uv_close((uv_handle_t *)&listener->poll, NULL);
        close(listener->descriptor);
        listener->source = NULL;
    }
}

bool status_socket_ask(const char *folder, buffer *answer, reason *why) {
    socket_address address;
    if (!address_of(folder, &address, why)) {
        return false;
    }
    int descriptor = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const struct timeval patience = {.tv_sec = PATIENCE_SECONDS};
    setsockopt(descriptor, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(descriptor, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    bool is_connected = connect(descriptor, (struct sockaddr *)&address.name, address.size) == 0;
    if (!is_connected) {
        bool is_absent = errno == ECONNREFUSED;
        close(descriptor);
        if (is_absent) {
            return refuse(why, "no server is running on the data folder %s", folder);
        }
    }
    return (is_connected && buffer_drain(answer, fdopen(descriptor, "rb"), MAX_ANSWER_SIZE, why)) ||
           refuse(why, "the server on the data folder %s does not answer; restart it", folder);
}
