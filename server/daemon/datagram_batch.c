#include "server/daemon/datagram_batch.h"

#include <dlfcn.h>
#include <enet/enet.h>
#include <errno.h>
#include <stdbool.h>
#include <string.h>
#include <sys/socket.h>

#include "common/base/memory.h"
#include "server/daemon/dialled_addresses.h"

enum {
    BATCH_SIZE = 64,
    READS_PER_TURN = 64, /* so that a flood of what is skipped here cannot hold up the tick */
    /* The odd cache line keeps the slots' first bytes, which are all that most use, out of one cache set. */
    SLOT_SIZE = ENET_PROTOCOL_MAXIMUM_MTU + 64,
};

/* The control message that names our own end of a datagram. */
typedef struct {
    _Alignas(struct cmsghdr) uint8_t bytes[CMSG_SPACE(sizeof(struct in_pktinfo))];
} own_end;

typedef struct {
    struct mmsghdr messages[BATCH_SIZE];
    struct iovec parts[BATCH_SIZE];
    struct sockaddr_in addresses[BATCH_SIZE];
    own_end ends[BATCH_SIZE];
    uint8_t slots[BATCH_SIZE][SLOT_SIZE];
    unsigned count;
} tray;

struct datagram_batch {
    ENetSocket socket;
    tray in, out;
    unsigned taken; /* from `in` */
    int reads_left;
    unsigned send_at; /* this many waiting */
    dialled_addresses dialled;
};

static _Thread_local datagram_batch *current;

static void tray_lay_out(tray *tray) {
    for (int i = 0; i < BATCH_SIZE; i++) {
        tray->parts[i] = (struct iovec){tray->slots[i], ENET_PROTOCOL_MAXIMUM_MTU};
        tray->messages[i].msg_hdr = (struct msghdr){.msg_name = &tray->addresses[i],
                                                    .msg_namelen = sizeof tray->addresses[i],
                                                    .msg_iov = &tray->parts[i],
                                                    .msg_iovlen = 1,
                                                    .msg_control = &tray->ends[i],
                                                    .msg_controllen = sizeof tray->ends[i]};
    }
}

datagram_batch *datagram_batch_create(void) {
    datagram_batch *batch = memory_new(1, sizeof *batch);
    batch->socket = ENET_SOCKET_NULL;
    tray_lay_out(&batch->in);
    tray_lay_out(&batch->out);
    return batch;
}

void datagram_batch_free(datagram_batch *batch) {
    free(batch);
}

/* One that the kernel refuses is lost, as it might be in the air, and the other peers still get theirs. */
static void send_waiting(datagram_batch *batch) {
    tray *out = &batch->out;
    for (unsigned done = 0; done < out->count;) {
        int sent = sendmmsg(batch->socket, &out->messages[done], out->count - done, MSG_NOSIGNAL);
        done += sent > 0 ? (unsigned)sent : 1;
    }
    out->count = 0;
}

void datagram_batch_begin(datagram_batch *batch) {
    batch->reads_left = READS_PER_TURN;
    batch->send_at = BATCH_SIZE;
    current = batch;
}

void datagram_batch_begin_closing(datagram_batch *batch) {
    datagram_batch_begin(batch);
    batch->send_at = 1;
}

void datagram_batch_end(datagram_batch *batch) {
    send_waiting(batch);
    current = NULL;
}

static void use_socket(datagram_batch *batch, ENetSocket socket) {
    if (batch->socket != socket) {
        batch->socket = socket;
        setsockopt(socket, IPPROTO_IP, IP_PKTINFO, &(int){1}, sizeof(int));
    }
}

/* The message would also override the address of a socket that is bound to one, so without one there is none.
 */
static void set_source(struct msghdr *message, struct in_addr source) {
    struct cmsghdr *header = message->msg_control;
    *header = (struct cmsghdr){
        .cmsg_len = CMSG_LEN(sizeof(struct in_pktinfo)), .cmsg_level = IPPROTO_IP, .cmsg_type = IP_PKTINFO};
    memcpy(CMSG_DATA(header), &(struct in_pktinfo){.ipi_spec_dst = source}, sizeof(struct in_pktinfo));
    message->msg_controllen = source.s_addr == INADDR_ANY ? 0 : sizeof(own_end);
}

/* For a broadcast, the kernel gives our address on the network that it came from. */
static void note_dialled(datagram_batch *batch, struct msghdr *message) {
    const struct cmsghdr *header = CMSG_FIRSTHDR(message);
    if (header && header->cmsg_type == IP_PKTINFO) {
        struct in_pktinfo info;
        memcpy(&info, CMSG_DATA(header), sizeof info);
        dialled_note(&batch->dialled, message->msg_name, info.ipi_spec_dst);
    }
    message->msg_controllen = sizeof(own_end);
}

static int put(datagram_batch *batch, const ENetAddress *to, const ENetBuffer *parts, size_t part_count) {
    tray *out = &batch->out;
    size_t size = 0;
    for (size_t i = 0; i < part_count; size += parts[i++].dataLength) {
        if (parts[i].dataLength > SLOT_SIZE - size) {
            return -1;
        }
        memcpy(out->slots[out->count] + size, parts[i].data, parts[i].dataLength);
    }
    out->parts[out->count].iov_len = size;
    out->addresses[out->count] =
        (struct sockaddr_in){.sin_family = AF_INET, .sin_port = htons(to->port), .sin_addr = {to->host}};
    set_source(&out->messages[out->count].msg_hdr, dialled_by(&batch->dialled, &out->addresses[out->count]));
    if (++out->count == batch->send_at) {
        send_waiting(batch);
    }
    return (int)size;
}

/* A read that does not fill the tray has emptied the socket, so there is no need to ask again. */
static bool refill(datagram_batch *batch) {
    if (batch->reads_left == 0) {
        return false;
    }
    int count = recvmmsg(batch->socket, batch->in.messages, BATCH_SIZE, MSG_DONTWAIT, NULL);
    batch->reads_left = count == BATCH_SIZE ? batch->reads_left - 1 : 0;
    batch->in.count = count > 0 ? (unsigned)count : 0;
    batch->taken = 0;
    return count > 0;
}

/* Skips those that are empty or too large, either of which would make ENet stop reading. */
static int take(datagram_batch *batch, ENetAddress *from, const ENetBuffer *into) {
    tray *in = &batch->in;
    while (batch->taken < in->count || refill(batch)) {
        unsigned i = batch->taken++;
        note_dialled(batch, &in->messages[i].msg_hdr);
        size_t size = in->messages[i].msg_len;
        if (size > 0 && size <= into->dataLength && !(in->messages[i].msg_hdr.msg_flags & MSG_TRUNC)) {
            memcpy(into->data, in->slots[i], size);
            *from = (ENetAddress){in->addresses[i].sin_addr.s_addr, ntohs(in->addresses[i].sin_port)};
            return (int)size;
        }
    }
    errno = EWOULDBLOCK;
    return 0;
}

int enet_socket_send(ENetSocket socket, const ENetAddress *to, const ENetBuffer *parts, size_t count) {
    if (!current) {
        __typeof__(enet_socket_send) *original = dlsym(RTLD_NEXT, "enet_socket_send");
        return original(socket, to, parts, count);
    }
    use_socket(current, socket);
    return put(current, to, parts, count);
}

int enet_socket_receive(ENetSocket socket, ENetAddress *from, ENetBuffer *parts, size_t count) {
    if (!current) {
        __typeof__(enet_socket_receive) *original = dlsym(RTLD_NEXT, "enet_socket_receive");
        return original(socket, from, parts, count);
    }
    use_socket(current, socket);
    return take(current, from, parts);
}
