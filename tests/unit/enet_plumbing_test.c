/* What the daemon puts under ENet, with the real library on real loopback sockets. */

#include <enet/enet.h>
#include <poll.h>
#include <stdbool.h>

#include "common/base/memory.h"
#include "server/daemon/datagram_batch.h"
#include "server/daemon/enet_heap.h"
#include "tests/support/check.h"

enum { MORE_THAN_A_BATCH = 150, PATIENCE_MS = 10000 };

static ENetHost *open_host(void) {
    ENetHost *host = enet_host_create(&(ENetAddress){.host = htonl(INADDR_LOOPBACK)}, 1, 1, 0, 0);
    assert_non_null(host);
    return host;
}

static bool has_mail(const ENetHost *host, int wait_ms) {
    return poll(&(struct pollfd){.fd = host->socket, .events = POLLIN}, 1, wait_ms) == 1;
}

static void send_number(const ENetHost *from, const ENetAddress *to, uint32_t number, size_t size) {
    static uint8_t padding[2 * ENET_PROTOCOL_MAXIMUM_MTU];
    const ENetBuffer parts[] = {{&number, size ? sizeof number : 0},
                                {padding, size ? size - sizeof number : 0}};
    assert_int_equal(enet_socket_send(from->socket, to, parts, COUNT_OF(parts)), size);
}

static void expect_number(const ENetHost *host, const ENetHost *from, uint32_t number) {
    uint32_t words[ENET_PROTOCOL_MAXIMUM_MTU / sizeof(uint32_t)];
    ENetAddress sender = {0};
    assert_int_equal(enet_socket_receive(host->socket, &sender, &(ENetBuffer){words, sizeof words}, 1), 20);
    assert_int_equal(words[0], number);
    assert_int_equal(sender.port, from->address.port);
}

TEST(what_the_library_sends_waits_for_the_end_of_the_batch) {
    ENetHost *caller = open_host();
    ENetHost *called = open_host();
    datagram_batch *batch = datagram_batch_create();
    datagram_batch_begin(batch);
    enet_host_connect(caller, &called->address, 1, 0);
    enet_host_flush(caller);
    assert_false(has_mail(called, 0));
    datagram_batch_end(batch);
    assert_true(has_mail(called, PATIENCE_MS));
    datagram_batch_free(batch);
    enet_host_destroy(caller);
    enet_host_destroy(called);
}

TEST(a_datagram_that_the_kernel_refuses_costs_no_other) {
    ENetHost *sender = open_host();
    ENetHost *receiver = open_host();
    datagram_batch *batch = datagram_batch_create();
    datagram_batch_begin(batch);
    for (uint32_t number = 0; number < MORE_THAN_A_BATCH; number++) {
        send_number(sender, &(ENetAddress){.host = receiver->address.host, .port = 0}, 0, 20);
        send_number(sender, &receiver->address, number, 20);
    }
    datagram_batch_end(batch);
    for (uint32_t number = 0; number < MORE_THAN_A_BATCH; number++) {
        assert_true(has_mail(receiver, PATIENCE_MS));
        expect_number(receiver, sender, number);
    }
    datagram_batch_free(batch);
    enet_host_destroy(sender);
    enet_host_destroy(receiver);
}

TEST(datagrams_are_read_in_order_past_empty_and_oversize_ones_and_across_turns) {
    ENetHost *sender = open_host();
    ENetHost *receiver = open_host();
    for (uint32_t number = 0; number < MORE_THAN_A_BATCH; number++) {
        send_number(sender, &receiver->address, 0, number % 50 ? 0 : ENET_PROTOCOL_MAXIMUM_MTU + 1);
        send_number(sender, &receiver->address, number, 20);
    }
    datagram_batch *batch = datagram_batch_create();
    for (uint32_t number = 0; number < MORE_THAN_A_BATCH; number++) {
        datagram_batch_begin(batch);
        expect_number(receiver, sender, number);
        datagram_batch_end(batch);
    }
    assert_false(has_mail(receiver, 0));
    datagram_batch_free(batch);
    enet_host_destroy(sender);
    enet_host_destroy(receiver);
}

TEST(packets_of_any_size_and_number_keep_their_bytes_in_the_pool_and_past_it) {
    enum { COUNT = 10000, LARGEST = 300 };
    static ENetPacket *packets[COUNT];
    uint8_t bytes[LARGEST];
    enet_heap_install();
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < COUNT; i++) {
            packets[i] = enet_packet_create(memset(bytes, (uint8_t)i, LARGEST), 1 + i % LARGEST, 0);
        }
        for (size_t i = 0; i < COUNT; i++) {
            assert_memory_equal(packets[i]->data, memset(bytes, (uint8_t)i, LARGEST), 1 + i % LARGEST);
            enet_packet_destroy(packets[i]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_the_library_sends_waits_for_the_end_of_the_batch),
        cmocka_unit_test(a_datagram_that_the_kernel_refuses_costs_no_other),
        cmocka_unit_test(datagrams_are_read_in_order_past_empty_and_oversize_ones_and_across_turns),
        cmocka_unit_test(packets_of_any_size_and_number_keep_their_bytes_in_the_pool_and_past_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
