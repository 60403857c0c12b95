#include "client/net/finder.h"

#include <arpa/inet.h>
#include <errno.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { DATAGRAMS_PER_UPDATE = 64 };

#define QUESTION_SECONDS 0.25 /* Wi-Fi does not retry a broadcast, so ask often */

bool finder_start(finder *finder, uint16_t port, reason *why) {
    memset(finder, 0, sizeof *finder);
    finder->port = port;
    finder->nonce = randombytes_random();
    finder->next_question_at = -INFINITY;
    finder->socket = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (finder->socket < 0) {
        return refuse(why, "cannot open a socket to look for servers: %s", strerror(errno));
    }
    setsockopt(finder->socket, SOL_SOCKET, SO_BROADCAST, &(int){1}, sizeof(int));
    return true;
}

void finder_stop(finder *finder) {
    close(finder->socket);
}

/* To each network's own broadcast address: 255.255.255.255 needs a default route, and an arcade's LAN with no
 * internet may have none. */
static void ask(const finder *finder) {
    uint8_t question[DISCOVERY_SIZE];
    discovery_write_question(finder->nonce, question);
    struct ifaddrs *interfaces = NULL;
    if (getifaddrs(&interfaces) != 0) {
        return;
    }
    for (const struct ifaddrs *each = interfaces; each; each = each->ifa_next) {
        bool can_broadcast = (each->ifa_flags & IFF_UP) && (each->ifa_flags & IFF_BROADCAST);
        if (can_broadcast && each->ifa_addr && each->ifa_addr->sa_family == AF_INET && each->ifa_netmask) {
            struct sockaddr_in to = *(const struct sockaddr_in *)each->ifa_addr;
            to.sin_addr.s_addr |= ~((const struct sockaddr_in *)each->ifa_netmask)->sin_addr.s_addr;
            to.sin_port = htons(finder->port);
            sendto(finder->socket, question, sizeof question, 0, (const struct sockaddr *)&to, sizeof to);
        }
    }
    freeifaddrs(interfaces);
}

static void remember(finder *finder, const struct sockaddr_in *from, const discovery_answer *answer) {
    found_server found = {.answer = *answer};
    char host[INET_ADDRSTRLEN] = "";
    inet_ntop(AF_INET, &from->sin_addr, host, sizeof host);
    snprintf(found.address, sizeof found.address, "%s:%u", host, ntohs(from->sin_port));
    int index = 0;
    while (index < finder->server_count && strcmp(finder->servers[index].address, found.address) != 0) {
        index++;
    }
    if (index < FINDER_MAX_SERVERS) {
        finder->servers[index] = found;
        finder->server_count += index == finder->server_count;
    }
}

void finder_update(finder *finder, double now) {
    if (now >= finder->next_question_at) {
        finder->next_question_at = now + QUESTION_SECONDS;
        ask(finder);
    }
    for (int i = 0; i < DATAGRAMS_PER_UPDATE; i++) {
        uint8_t datagram[DISCOVERY_SIZE];
        struct sockaddr_in from = {0};
        socklen_t from_size = sizeof from;
        ssize_t size =
            recvfrom(finder->socket, datagram, sizeof datagram, 0, (struct sockaddr *)&from, &from_size);
        if (size < 0) {
            return;
        }
        discovery_answer answer = {0};
        if (discovery_read_answer((byte_span){datagram, (size_t)size}, &answer) &&
            answer.nonce == finder->nonce) {
            remember(finder, &from, &answer);
        }
    }
}
