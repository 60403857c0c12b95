#include "server/net/hosts.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <stdio.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/text.h"

enum { RANK_ROUTED = 1, RANK_ORDINARY = 2, RANK_PER_CLIENT = 4, LINK_LOCAL_NETWORK = 169 << 8 | 254 };

static uint32_t ipv4_of(const struct sockaddr *address) {
    return ((const struct sockaddr_in *)address)->sin_addr.s_addr;
}

/* The kernel lists the preferred route first. Empty if there is none. */
static void find_default_interface(char name[IF_NAMESIZE]) {
    FILE *routes = fopen("/proc/self/net/route", "re");
    bool is_found = false;
    for (char line[256], mask[9]; routes && !is_found && fgets(line, sizeof line, routes);) {
        is_found = sscanf(line, "%15s %*s %*s %*s %*s %*s %*s %8s", name, mask) == 2 &&
                   strcmp(mask, "00000000") == 0;
    }
    if (routes) {
        fclose(routes);
    }
    if (!is_found) {
        name[0] = '\0';
    }
}

static bool is_ordinary(const struct ifaddrs *interface) {
    static const char *const virtual[] = {"docker", "br-",    "virbr",   "lxcbr",
                                          "lxdbr",  "podman", "vboxnet", "vmnet"};
    for (size_t i = 0; i < COUNT_OF(virtual); i++) {
        if (strncmp(interface->ifa_name, virtual[i], strlen(virtual[i])) == 0) {
            return false;
        }
    }
    return !(interface->ifa_flags & IFF_POINTOPOINT) &&
           ntohl(ipv4_of(interface->ifa_addr)) >> 16 != LINK_LOCAL_NETWORK;
}

static int count_neighbours(const struct ifaddrs *interface, const uint32_t *clients, size_t client_count) {
    uint32_t own = ipv4_of(interface->ifa_addr), mask = ipv4_of(interface->ifa_netmask);
    int count = 0;
    for (size_t i = 0; i < client_count; i++) {
        count += clients[i] != own && ((clients[i] ^ own) & mask) == 0;
    }
    return count;
}

static bool is_usable(const struct ifaddrs *interface) {
    return interface->ifa_addr && interface->ifa_addr->sa_family == AF_INET &&
           (interface->ifa_flags & (IFF_UP | IFF_RUNNING | IFF_LOOPBACK)) == (IFF_UP | IFF_RUNNING);
}

/* After those of its rank or higher. Past the limit, the last drops out. */
static void insert(host_list *hosts, int ranks[HOSTS_MAX], uint32_t address, int rank) {
    int place = hosts->count;
    for (; place > 0 && ranks[place - 1] < rank; place--) {
        if (place < HOSTS_MAX) {
            ranks[place] = ranks[place - 1];
            memcpy(hosts->names[place], hosts->names[place - 1], INET_ADDRSTRLEN);
        }
    }
    if (place < HOSTS_MAX) {
        ranks[place] = rank;
        inet_ntop(AF_INET, &address, hosts->names[place], INET_ADDRSTRLEN);
        hosts->count += hosts->count < HOSTS_MAX;
    }
}

static void add_interfaces(host_list *hosts, const uint32_t *clients, size_t client_count) {
    struct ifaddrs *interfaces = NULL;
    getifaddrs(&interfaces);
    char routed[IF_NAMESIZE];
    find_default_interface(routed);
    int ranks[HOSTS_MAX] = {0};
    for (const struct ifaddrs *each = interfaces; each; each = each->ifa_next) {
        if (is_usable(each)) {
            insert(hosts, ranks, ipv4_of(each->ifa_addr),
                   RANK_PER_CLIENT * count_neighbours(each, clients, client_count) +
                       RANK_ORDINARY * is_ordinary(each) +
                       RANK_ROUTED * (strcmp(each->ifa_name, routed) == 0));
        }
    }
    freeifaddrs(interfaces);
}

host_list hosts_reaching(const char *bind, const uint32_t *clients, size_t client_count) {
    bool is_everywhere = strcmp(bind, "0.0.0.0") == 0;
    host_list hosts = {0};
    if (is_everywhere) {
        add_interfaces(&hosts, clients, client_count);
    }
    if (hosts.count == 0) {
        text_copy(hosts.names[hosts.count++], INET_ADDRSTRLEN, is_everywhere ? "127.0.0.1" : bind);
    }
    return hosts;
}
