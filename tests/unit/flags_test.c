#include "common/base/flags.h"
#include "common/base/memory.h"
#include "tests/support/check.h"

typedef struct {
    const char *scan, *out;
    int64_t seed;
    int game;
    bool json;
    bool is_accepted;
    reason why;
} outcome;

/* Splits at spaces. The outcome points into `line`. With `help`, describes the flags too. */
static outcome parse_line(char *line, buffer *help) {
    char *words[16];
    int count = 0;
    for (char *word = strtok(line, " "); word; word = strtok(NULL, " ")) {
        words[count++] = word;
    }
    outcome got = {.seed = 7, .game = 1};
    const flag flags[] = {
        {"SCAN", NULL, "the room", .required = true, .text = &got.scan},
        {"--out", "FILE", "where to write", .text = &got.out},
        {"--seed", "N", "the seed", .number = &got.seed, .min = -5, .max = INT64_MAX},
        {"--game", "GAME", "the game", .choice = &got.game,
         .choices = (const char *const[]){"race", "maze", "city", NULL}},
        {"--json", NULL, "print JSON", .on = &got.json},
    };
    const flags_def def = {"chicane try", "Tries.", flags, COUNT_OF(flags)};
    got.is_accepted = flags_parse(&def, count, words, &got.why);
    if (help) {
        flags_describe(&def, help);
    }
    return got;
}

#define parse(literal) parse_line((char[]){literal}, NULL)

TEST(absent_flags_keep_their_values) {
    outcome got = parse("-");
    assert_true(got.is_accepted);
    assert_string_equal(got.scan, "-");
    assert_null(got.out);
    assert_int_equal(got.seed, 7);
    assert_int_equal(got.game, 1);
    assert_false(got.json);
}

TEST(values_follow_a_space_or_an_equals_sign_in_any_order) {
    outcome got = parse("--seed -5 --json room.json --out=a=b --game city");
    assert_true(got.is_accepted && got.json);
    assert_string_equal(got.scan, "room.json");
    assert_string_equal(got.out, "a=b");
    assert_int_equal(got.seed, -5);
    assert_int_equal(got.game, 2);
    assert_int_equal(parse("room --seed=9223372036854775807").seed, INT64_MAX);
}

TEST(each_mistake_is_named) {
    static const char *const cases[][2] = {
        {"--json", "SCAN is missing: the room"},
        {"a b", "unexpected argument \"b\""},
        {"a --sede 1", "unknown flag --sede; did you mean --seed?"},
        {"a --colour=red", "unknown flag --colour"},
        {"a --out", "--out needs a value: --out FILE"},
        {"a --out --json", "--out needs a value"},
        {"a --json=yes", "--json takes no value"},
        {"a --seed -6", "--seed is \"-6\"; expected a whole number from -5 to"},
        {"a --seed 9223372036854775808", "expected a whole number"},
        {"a --seed 1.5", "expected a whole number"},
        {"a --seed=", "--seed is \"\""},
        {"a --game golf", "--game is \"golf\"; expected race, maze or city"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *line = memory_copy(cases[i][0], strlen(cases[i][0]) + 1, 1);
        outcome got = parse_line(line, NULL);
        free(line);
        assert_false(got.is_accepted);
        assert_contains(got.why.text, cases[i][1]);
    }
}

TEST(the_help_shows_the_usage_and_every_flag) {
    buffer help = {0};
    parse_line((char[]){"a"}, &help);
    assert_contains(buffer_text(&help), "usage: chicane try SCAN [flags]\n\nTries.\n");
    assert_contains(buffer_text(&help), "  --out FILE ");
    assert_contains(buffer_text(&help), " the game: race, maze or city\n");
    buffer_free(&help);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(absent_flags_keep_their_values),
        cmocka_unit_test(values_follow_a_space_or_an_equals_sign_in_any_order),
        cmocka_unit_test(each_mistake_is_named),
        cmocka_unit_test(the_help_shows_the_usage_and_every_flag),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
