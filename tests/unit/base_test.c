#include "common/base/buffer.h"
#include "common/base/hash.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/math/rng.h"
#include "tests/support/check.h"

TEST(utf8_decodes_at_the_edges_of_each_length) {
    static const struct {
        const char *bytes;
        uint32_t code_point;
    } cases[] = {
        {"\x7F", 0x7F},
        {"\xC2\x80", 0x80},
        {"\xDF\xBF", 0x7FF},
        {"\xE0\xA0\x80", 0x800},
        {"\xEF\xBF\xBF", 0xFFFF},
        {"\xF0\x90\x80\x80", 0x10000},
        {"\xF4\x8F\xBF\xBF", 0x10FFFF},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        size_t length = strlen(cases[i].bytes);
        uint32_t code_point = 0;
        assert_int_equal(text_decode(cases[i].bytes, length, &code_point), length);
        assert_int_equal(code_point, cases[i].code_point);
        assert_int_equal(text_decode(cases[i].bytes, length - 1, &code_point), 0);
    }
}

TEST(control_characters_and_broken_utf8_are_not_printable) {
    static const char *const bad[] = {
        "a\nb",
        "\x1B[2J",
        "\x7F",
        "\xC2\x85",
        "\x80",
        "caf\xE9",
        "\xC0\xAF",
        "\xE0\x9F\xBF",
        "\xED\xA0\x80",
        "\xF4\x90\x80\x80",
        "\xF8\x88\x80\x80\x80",
        "\xE2\x82",
    };
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        require(!text_is_printable(bad[i]), "case %zu passed", i);
    }
    assert_true(text_is_printable(""));
    assert_true(text_is_printable("Zoë 美咲 🏁"));
}

TEST(decoding_stops_at_the_terminator_even_inside_a_character) {
    for (size_t size = 0; size <= strlen("🏁"); size++) {
        char *cut = memory_new(size + 1, 1);
        memcpy(cut, "🏁", size);
        uint32_t code_point = 0;
        assert_int_equal(text_decode_next(cut, &code_point), size == 4 ? 4 : 0);
        free(cut);
    }
}

TEST(a_copy_keeps_as_many_whole_characters_as_fit) {
    static const size_t kept[] = {0, 1, 1, 3, 3, 3, 6, 6, 6, 6, 10, 10};
    for (size_t size = 1; size <= COUNT_OF(kept); size++) {
        char *copy = memory_new(size, 1);
        text_copy(copy, size, "aë美🏁");
        assert_int_equal(strlen(copy), kept[size - 1]);
        assert_true(text_is_printable(copy));
        free(copy);
    }
}

TEST(a_slip_resembles_its_word_and_another_word_does_not) {
    assert_true(text_resembles("prot", "port"));
    assert_true(text_resembles("MAX-ROOM", "max_rooms"));
    assert_false(text_resembles("bind", "port"));
    assert_false(text_resembles("up", "at"));
    assert_false(text_resembles("", "port"));
    assert_false(text_resembles("port", "a word that is far longer than any flag or key"));
}

TEST(a_buffer_stays_a_string_as_it_grows) {
    buffer text = {0};
    assert_string_equal(buffer_text(&text), "");
    buffer_append(&text, NULL, 0);
    for (size_t i = 0; i < 1000; i++) {
        buffer_printf(&text, "%04zu", i);
        assert_int_equal(strlen(buffer_text(&text)), 5 * i + 4);
        buffer_append(&text, ",", 1);
        assert_int_equal(strlen(buffer_text(&text)), text.size);
    }
    assert_memory_equal(text.data + 5 * 998, "0998,0999,", 11);
    buffer_free(&text);
    assert_null(text.data);
    assert_int_equal(text.size + text.capacity, 0);
}

TEST(reserved_room_is_filled_without_moving) {
    buffer bytes = {0};
    buffer_reserve(&bytes, 100);
    const uint8_t *place = bytes.data;
    buffer_printf(&bytes, "%099d", 0);
    buffer_append(&bytes, "", 1);
    assert_ptr_equal(bytes.data, place);
    assert_int_equal(bytes.size, 100);
    buffer_free(&bytes);
}

TEST(a_reason_gains_its_place_in_front) {
    reason why;
    assert_false(refuse(&why, "wall %d is too short", 3));
    reason_prefix(&why, "%s: ", "100%s.json");
    assert_string_equal(why.text, "100%s.json: wall 3 is too short");
}

TEST(a_reason_that_is_too_long_is_cut_between_characters) {
    buffer name = {0};
    for (int i = 0; i < REASON_SIZE; i++) {
        buffer_printf(&name, "美");
    }
    for (int shift = 0; shift < 3; shift++) {
        reason why;
        reason_set(&why, "%*s%s", shift, "", buffer_text(&name));
        assert_true(text_is_printable(why.text));
        assert_between(strlen(why.text), REASON_SIZE - 3, REASON_SIZE - 1);
        reason_set(&why, "cause");
        reason_prefix(&why, "%*s%s", shift, "", buffer_text(&name));
        assert_true(text_is_printable(why.text));
    }
    buffer_free(&name);
}

/* Stored replays hold these values, so they may never change. */
TEST(the_hash_is_pinned) {
    assert_int_equal(hash_mix(0x9E3779B97F4A7C15U), 0xE220A8397B1DCDAFU); /* SplitMix64's first from seed 0 */
    assert_int_equal(hash_bytes("one word and a tail", 19), 0xDF49C19AF7D98077U);
}

TEST(the_hash_notices_any_flipped_bit_and_any_added_zero) {
    uint8_t bytes[45] = {0};
    for (size_t size = 1; size <= sizeof bytes; size++) {
        assert_int_not_equal(hash_bytes(bytes, size), hash_bytes(bytes, size - 1));
    }
    rng rng = rng_seeded(1);
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (uint8_t)rng_next(&rng);
    }
    uint64_t hash = hash_bytes(bytes, sizeof bytes);
    for (size_t bit = 0; bit < 8 * sizeof bytes; bit++) {
        bytes[bit / 8] ^= (uint8_t)(1U << bit % 8);
        assert_between(__builtin_popcountll(hash ^ hash_bytes(bytes, sizeof bytes)), 16, 48);
        bytes[bit / 8] ^= (uint8_t)(1U << bit % 8);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(utf8_decodes_at_the_edges_of_each_length),
        cmocka_unit_test(control_characters_and_broken_utf8_are_not_printable),
        cmocka_unit_test(decoding_stops_at_the_terminator_even_inside_a_character),
        cmocka_unit_test(a_copy_keeps_as_many_whole_characters_as_fit),
        cmocka_unit_test(a_slip_resembles_its_word_and_another_word_does_not),
        cmocka_unit_test(a_buffer_stays_a_string_as_it_grows),
        cmocka_unit_test(reserved_room_is_filled_without_moving),
        cmocka_unit_test(a_reason_gains_its_place_in_front),
        cmocka_unit_test(a_reason_that_is_too_long_is_cut_between_characters),
        cmocka_unit_test(the_hash_is_pinned),
        cmocka_unit_test(the_hash_notices_any_flipped_bit_and_any_added_zero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
