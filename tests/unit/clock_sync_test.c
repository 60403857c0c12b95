#include "client/core/clock_sync.h"

#include "tests/support/check.h"

enum { A_SECOND = 60, USUAL = 5 };

static void measure_calm(clock_sync *clock_sync, int seconds) {
    for (int i = 0; i < seconds * A_SECOND; i++) {
        clock_sync_measure(clock_sync, USUAL);
    }
}

static clock_sync after_a_stall(double longest_stall, double stall) {
    clock_sync clock_sync = clock_sync_start(CLOCK_SYNC_AHEAD, 0, USUAL);
    clock_sync.longest_stall = longest_stall;
    measure_calm(&clock_sync, 3);
    clock_sync_measure(&clock_sync, USUAL + stall);
    measure_calm(&clock_sync, 3);
    return clock_sync;
}

TEST(one_stall_moves_the_lead_only_on_a_link_that_stalls_and_only_by_a_retransmission) {
    assert_near(after_a_stall(0, 8).target, USUAL, 0.3);
    assert_near(after_a_stall(10, 8).target, USUAL + 8, 0.5);
    assert_near(after_a_stall(10, 40).target, USUAL + 10, 0.5);
}

TEST(a_link_that_has_stopped_stalling_gets_its_lead_back) {
    clock_sync clock_sync = after_a_stall(10, 8);
    measure_calm(&clock_sync, 45);
    assert_near(clock_sync.target, USUAL, 0.3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_stall_moves_the_lead_only_on_a_link_that_stalls_and_only_by_a_retransmission),
        cmocka_unit_test(a_link_that_has_stopped_stalling_gets_its_lead_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
