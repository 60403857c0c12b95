#include "proto/stored/track_codec.h"
#include "tests/support/check.h"
#include "tests/support/sample_tracks.h"

static buffer encode(track *track) {
    buffer bytes = {0};
    wire writer = wire_appender(&bytes);
    wire_track(&writer, track);
    assert_true(wire_finish(&writer));
    return bytes;
}

static bool decode(const uint8_t *data, size_t size, track *track) {
    wire reader = wire_reader(data, size);
    wire_track(&reader, track);
    return !reader.failed;
}

TEST(a_snapped_track_arrives_bit_for_bit_in_a_few_bytes_a_point) {
    for (sample_track_kind kind = 0; kind < SAMPLE_TRACK_COUNT; kind++) {
        track sent = sample_track(kind);
        sent.start_point = 7;
        buffer bytes = encode(&sent);
        track got;
        assert_true(decode(bytes.data, bytes.size, &got));
        assert_int_equal(got.point_count, sent.point_count);
        assert_memory_equal(got.points, sent.points, sent.point_count * sizeof *sent.points);
        assert_int_equal(got.gate_count, sent.gate_count);
        assert_memory_equal(got.gates, sent.gates, sizeof sent.gates);
        assert_int_equal(got.start_point, 7);
        assert_between(bytes.size, 1, 5 * sent.point_count);
        track_free(&got);
        track_free(&sent);
        buffer_free(&bytes);
    }
}

TEST(a_track_cut_short_is_refused_and_holds_nothing) {
    track sent = sample_track(SAMPLE_EIGHT);
    buffer bytes = encode(&sent);
    for (size_t size = 0; size < bytes.size; size++) {
        track got;
        assert_false(decode(bytes.data, size, &got));
        assert_null(got.points);
    }
    track_free(&sent);
    buffer_free(&bytes);
}

TEST(a_damaged_track_is_refused_or_sound) {
    track sent = sample_track(SAMPLE_HELIX);
    buffer bytes = encode(&sent);
    int refused = 0;
    for (size_t bit = 0; bit < bytes.size * 8; bit++) {
        bytes.data[bit / 8] ^= (uint8_t)(1U << bit % 8);
        track got;
        bool accepted = decode(bytes.data, bytes.size, &got);
        assert_int_equal(accepted, track_is_sound(&got));
        refused += !accepted;
        track_free(&got);
        bytes.data[bit / 8] ^= (uint8_t)(1U << bit % 8);
    }
    assert_true(refused > 0);
    track_free(&sent);
    buffer_free(&bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_snapped_track_arrives_bit_for_bit_in_a_few_bytes_a_point),
        cmocka_unit_test(a_track_cut_short_is_refused_and_holds_nothing),
        cmocka_unit_test(a_damaged_track_is_refused_or_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
