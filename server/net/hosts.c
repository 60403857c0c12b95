#include "server/net/hosts.h"

#include <string.h>
#include <uv.h>

#include "common/base/text.h"

static void add_interfaces(host_list *hosts) {
    uv_interface_address_t *interfaces = NULL;
    int count = 0;
    if (uv_interface_addresses(&interfaces, &count) != 0) {
        return;
    }
    for (int i = 0; i < count && hosts->count < HOSTS_MAX; i++) {
        const struct sockaddr_in *address = &interfaces[i].address.address4;
        if (!interfaces[i].is_internal && address->sin_family == AF_INET) {
            uv_ip4_name(address, hosts->names[hosts->count++], INET_ADDRSTRLEN);
        }
    }
    uv_free_interface_addresses(interfaces, count);
}

host_list hosts_reaching(const char *bind) {
    bool is_everywhere = strcmp(bind, "0.0.0.0") == 0;
    host_list hosts = {0};
    if (is_everywhere) {
        add_interfaces(&hosts);
    }
    if (hosts.count == 0) {
        text_copy(hosts.names[hosts.count++], INET_ADDRSTRLEN, is_everywhere ? "127.0.0.1" : bind);
    }
    return hosts;
}
