/* What depends on the passing of time. tests/e2e/test_access.py has the rest. */
#include <sodium.h>

#include "server/access/certificate.h"
#include "server/access/gate.h"
#include "tests/support/check.h"
#include "tests/support/scratch.h"

enum { NOW = 1800000000, DAY = 24 * 3600 };

TEST(a_throttle_allows_a_burst_and_then_one_try_at_a_time) {
    throttle throttle = {.burst = 3, .time_per_try = 10};
    for (int i = 0; i < 3; i++) {
        assert_int_equal(throttle_take(&throttle, 7, NOW), 0);
    }
    assert_int_equal(throttle_take(&throttle, 7, NOW), 10);
    assert_int_equal(throttle_take(&throttle, 7, NOW + 9), 1);
    assert_int_equal(throttle_take(&throttle, 7, NOW + 10), 0);
    assert_int_equal(throttle_take(&throttle, 7, NOW + 10), 10);
    assert_int_equal(throttle_take(&throttle, 7, NOW - DAY), 10);
    assert_int_equal(throttle_take(&throttle, 7, NOW - DAY + 10), 0);
}

TEST(a_crowd_of_new_addresses_does_not_clear_a_guesser) {
    throttle throttle = {.burst = 2, .time_per_try = 10};
    throttle_take(&throttle, 7, NOW);
    throttle_take(&throttle, 7, NOW);
    for (uint32_t address = 100; address < 100 + 4 * THROTTLE_ADDRESSES; address++) {
        assert_int_equal(throttle_take(&throttle, address, NOW), 0);
    }
    assert_int_equal(throttle_take(&throttle, 7, NOW), 10);
}

TEST(a_session_ends_with_its_time_or_when_too_many_newer_ones_begin) {
    gate gate = gate_make(&(gate_def){.operator_key = "the operator's key", .host_name = ""});
    char token[GATE_TOKEN_SIZE];
    content_id first = gate_open_session(&gate, &(http_request){0}, NOW, token).id;
    assert_true(gate_has_session(&gate, first, NOW + GATE_SESSION_SECONDS - 1));
    assert_false(gate_has_session(&gate, first, NOW + GATE_SESSION_SECONDS));
    assert_false(gate_has_session(&gate, (content_id){0}, NOW));
    for (int i = 1; i <= STORE_MAX_SESSIONS; i++) {
        assert_true(gate_has_session(&gate, first, NOW + i));
        gate_open_session(&gate, &(http_request){0}, NOW + i, token);
    }
    assert_false(gate_has_session(&gate, first, NOW + DAY));
}

static certificate certificate_on(int64_t day) {
    certificate made;
    certificate_def def = {.data_folder = ".", .host_name = "", .now = NOW + day * DAY};
    assert_granted(certificate_prepare(&def, &made, &why));
    return made;
}

TEST(a_self_signed_certificate_is_kept_until_its_last_month) {
    certificate first = certificate_on(0), later = certificate_on(780);
    certificate renewed = certificate_on(800);
    assert_string_equal(first.fingerprint, later.fingerprint);
    assert_string_not_equal(first.fingerprint, renewed.fingerprint);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_throttle_allows_a_burst_and_then_one_try_at_a_time),
        cmocka_unit_test(a_crowd_of_new_addresses_does_not_clear_a_guesser),
        cmocka_unit_test(a_session_ends_with_its_time_or_when_too_many_newer_ones_begin),
        scratch_test(a_self_signed_certificate_is_kept_until_its_last_month),
    };
    return sodium_init() < 0 || cmocka_run_group_tests(tests, NULL, NULL);
}
