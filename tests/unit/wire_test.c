#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/math/rng.h"
#include "proto/wire.h"
#include "tests/support/check.h"

enum { MAX_COUNT = 1000, SAMPLE_CAPACITY = 96 };

typedef enum { RED, GREEN, BLUE, COLOUR_COUNT } colour;

/* One of everything. */
typedef struct {
    uint32_t width, bits, count;
    int32_t number;
    uint64_t large;
    vec3 point;
    colour colour;
    bool flag;
    uint8_t bytes[3];
    char name[8];
} sample;

static bool wire_sample(wire *wire, sample *sample) {
    wire_count(wire, &sample->width, 32);
    wire_bits(wire, &sample->bits, (int)sample->width);
    wire_bool(wire, &sample->flag);
    wire_signed(wire, &sample->number, 3);
    wire_text(wire, sample->name, sizeof sample->name);
    wire_enum(wire, &sample->colour, COLOUR_COUNT);
    wire_u64(wire, &sample->large);
    wire_vec3(wire, &sample->point);
    wire_bytes(wire, sample->bytes, sizeof sample->bytes);
    wire_count(wire, &sample->count, MAX_COUNT);
    return wire_finish(wire);
}

static void randomise(sample *sample, rng *rng) {
    memset(sample, 0, sizeof *sample);
    sample->width = rng_below(rng, 33);
    sample->bits = (uint32_t)((uint64_t)rng_next(rng) >> (32 - sample->width));
    sample->count = rng_below(rng, MAX_COUNT + 1);
    sample->flag = rng_below(rng, 2);
    sample->number = (int32_t)rng_next(rng);
    sample->number /= 1 << rng_below(rng, 31);
    sample->large = hash_mix(rng_next(rng));
    sample->point = (vec3){rng_between(rng, -9, 9), -0.0f, INFINITY};
    sample->colour = rng_below(rng, COLOUR_COUNT);
    sample->bytes[rng_below(rng, 3)] = (uint8_t)rng_next(rng);
    text_copy(sample->name, 1 + rng_below(rng, sizeof sample->name), "Zoë美咲");
}

static buffer encode(sample *sample) {
    buffer bytes = {0};
    wire writer = wire_appender(&bytes);
    assert_true(wire_sample(&writer, sample));
    assert_int_equal(writer.used, bytes.size);
    return bytes;
}

/* From a block of exactly that size, so that the sanitiser sees a read past the end. */
static bool decode(const uint8_t *data, size_t size, sample *sample) {
    uint8_t *exact = memory_copy(data, size, 1);
    memset(sample, 0, sizeof *sample);
    wire reader = wire_reader(exact, size);
    bool is_good = wire_sample(&reader, sample);
    free(exact);
    assert_true(sample->count <= MAX_COUNT && sample->colour < COLOUR_COUNT);
    assert_true(text_is_printable(sample->name));
    return is_good;
}

TEST(what_is_written_reads_back_and_no_shorter_or_longer_form_does) {
    rng rng = rng_seeded(1);
    for (int round = 0; round < 500; round++) {
        sample sent, received;
        randomise(&sent, &rng);
        buffer bytes = encode(&sent);
        for (size_t size = 0; size <= bytes.size + 1; size++) {
            assert_int_equal(decode(bytes.data, size, &received), size == bytes.size);
        }
        decode(bytes.data, bytes.size, &received);
        assert_memory_equal(&received, &sent, sizeof sent);
        buffer_free(&bytes);
    }
}

TEST(the_layout_is_least_significant_bit_first) {
    uint8_t bytes[8];
    wire writer = wire_writer(bytes, sizeof bytes);
    wire_bits(&writer, &(uint32_t){6}, 3);   /* 0 1 1 */
    wire_count(&writer, &(uint32_t){4}, 9);  /* 0 0 1, 1 0 */
    wire_signed(&writer, &(int32_t){-2}, 1); /* 0 1 0, 1 */
    wire_text(&writer, (char[]){"A"}, 2);    /* 0 1 0, a bit of padding, then the letter */
    assert_true(wire_finish(&writer));
    assert_int_equal(writer.used, 3);
    assert_memory_equal(bytes, "\x66\x2A\x41", 3);
}

TEST(the_extremes_of_counts_and_signed_numbers_survive) {
    static const int32_t extremes[] = {INT32_MIN, -1, 0, INT32_MAX};
    for (int low_bits = 0; low_bits < 32; low_bits++) {
        for (size_t i = 0; i < COUNT_OF(extremes); i++) {
            uint8_t bytes[SAMPLE_CAPACITY];
            wire writer = wire_writer(bytes, sizeof bytes);
            wire_signed(&writer, &(int32_t){extremes[i]}, low_bits);
            wire_count(&writer, &(uint32_t){(uint32_t)extremes[i]}, UINT32_MAX);
            assert_true(wire_finish(&writer));
            int32_t number = 1;
            uint32_t count = 1;
            wire reader = wire_reader(bytes, writer.used);
            wire_signed(&reader, &number, low_bits);
            wire_count(&reader, &count, UINT32_MAX);
            assert_true(wire_finish(&reader));
            assert_true(number == extremes[i] && count == (uint32_t)extremes[i]);
        }
    }
}

TEST(a_writer_fails_rather_than_pass_its_capacity) {
    rng rng = rng_seeded(2);
    sample sent;
    randomise(&sent, &rng);
    buffer whole = encode(&sent);
    for (size_t capacity = 0; capacity <= whole.size; capacity++) {
        uint8_t *space = memory_new(capacity, 1);
        wire writer = wire_writer(space, capacity);
        assert_int_equal(wire_sample(&writer, &sent), capacity == whole.size);
        assert_memory_equal(space, whole.data, writer.used);
        free(space);
    }
    buffer_free(&whole);
}

TEST(a_writer_refuses_what_a_reader_would) {
    sample bad[] = {
        {.width = 3, .bits = 8}, {.count = MAX_COUNT + 1}, {.colour = COLOUR_COUNT}, {.name = "a\nb"}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        uint8_t bytes[SAMPLE_CAPACITY];
        wire writer = wire_writer(bytes, sizeof bytes);
        require(!wire_sample(&writer, &bad[i]), "case %zu was written", i);
    }
}

TEST(after_a_failure_every_read_gives_zero) {
    wire reader = wire_reader("\xFF\xFF\xFF\xFF", 4);
    uint32_t value = 0;
    wire_bits(&reader, &value, 3);
    assert_true(wire_has_bits(&reader, 29));
    assert_false(wire_has_bits(&reader, 30));
    assert_false(wire_require(&reader, false));
    wire_bits(&reader, &value, 3);
    assert_int_equal(value, 0);
    wire_bytes(&reader, memset(&value, 1, sizeof value), sizeof value);
    assert_int_equal(value, 0);
    assert_false(wire_require(&reader, true));
}

TEST(damaged_or_random_bytes_are_refused_or_are_the_one_encoding_of_what_they_read_as) {
    rng rng = rng_seeded(3);
    int accepted = 0;
    for (int round = 0; round < 20000; round++) {
        sample value;
        randomise(&value, &rng);
        buffer bytes = encode(&value);
        for (int changes = round % 2 ? 1 : SAMPLE_CAPACITY; changes > 0; changes--) {
            size_t at = rng_below(&rng, (uint32_t)bytes.size);
            bytes.data[at] = (uint8_t)rng_next(&rng);
        }
        if (decode(bytes.data, bytes.size, &value)) {
            buffer again = encode(&value);
            assert_int_equal(again.size, bytes.size);
            assert_memory_equal(again.data, bytes.data, bytes.size);
            buffer_free(&again);
            accepted++;
        }
        buffer_free(&bytes);
    }
    assert_between(accepted, 1000, 10000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_written_reads_back_and_no_shorter_or_longer_form_does),
        cmocka_unit_test(the_layout_is_least_significant_bit_first),
        cmocka_unit_test(the_extremes_of_counts_and_signed_numbers_survive),
        cmocka_unit_test(a_writer_fails_rather_than_pass_its_capacity),
        cmocka_unit_test(a_writer_refuses_what_a_reader_would),
        cmocka_unit_test(after_a_failure_every_read_gives_zero),
        cmocka_unit_test(damaged_or_random_bytes_are_refused_or_are_the_one_encoding_of_what_they_read_as),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
