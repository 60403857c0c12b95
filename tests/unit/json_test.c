#include <locale.h>
#include <pthread.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/json/json.h"
#include "common/json/json_write.h"
#include "tests/support/scratch.h"

typedef struct {
    char name[32];
    int64_t port;
    float at[2];
} venue;

static bool read_venue(const void *data, size_t size, venue *out, reason *why) {
    json json;
    json_open(&json, data, size);
    json_check_keys(&json, json.root, (const char *const[]){"name", "port", "bays", NULL});
    strncpy(out->name, json_text(&json, json_find(&json, json.root, "name"), ""), sizeof out->name - 1);
    out->port = json_integer(&json, json_find(&json, json.root, "port"), 1, 65535, 7);
    json_each(bay, &json, json_find(&json, json.root, "bays")) {
        json_numbers(&json, json_need(&json, bay, "at"), out->at, 2);
    }
    return json_close(&json, why);
}

static void assert_refused(const char *text, const char *expected) {
    reason why;
    require(!read_venue(text, strlen(text), &(venue){0}, &why), "accepted: %.80s", text);
    assert_contains(why.text, expected);
}

static void assert_is_the_cafe(const void *data, size_t size) {
    venue cafe = {0};
    assert_granted(read_venue(data, size, &cafe, &why));
    assert_string_equal(cafe.name, "Caf\u00E9 \U0001F3C1");
    assert_int_equal(cafe.port, 80);
}

TEST(marks_line_endings_and_letter_case_make_no_difference) {
    static const char text[] = "\xEF\xBB\xBF{\r\n\"NAME\": \"Caf\u00E9 \U0001F3C1\",\r\n\"Port\": 80}\r\n";
    assert_is_the_cafe(text, sizeof text - 1);
}

TEST(utf16_reads_in_both_orders_with_or_without_a_mark) {
    uint16_t text[] = u"\uFEFF{\"name\": \"Caf\u00E9 \U0001F3C1\", \"port\": 80}";
    for (int order = 0; order < 2; order++) {
        assert_is_the_cafe(text, sizeof text - 2);
        assert_is_the_cafe(text + 1, sizeof text - 4);
        assert_is_the_cafe(text, sizeof text - 1); /* with a stray last byte */
        for (size_t i = 0; i < COUNT_OF(text); i++) {
            text[i] = __builtin_bswap16(text[i]);
        }
    }
}

TEST(a_wrong_value_is_named_by_line_and_path) {
    assert_refused("{\"name\": \"a,[\\\"{\",\n\"port\": \"80a\"}",
                   "line 2: \"port\" is \"80a\"; expected a whole number from 1 to 65535");
    assert_refused("{\"bays\": [\r\n{\"at\": [1, 2], \"x\": [ ]},\r\n{\"at\": [1,\r\n1e999]}]}",
                   "line 4: \"bays[1].at[1]\" is not a finite number");
    assert_refused("{\"bays\": [\r{}]}", "line 2: \"bays[0]\" needs \"at\"");
    assert_refused("{\"bays\": [{\"at\": [1,5, 2,5]}]}", "is a list of 4; expected a list of 2 numbers");
    assert_refused("{\"name\": \"NaN\", \"port\": -Infinity}", "\"port\" is not a finite number");
    assert_refused("{\"port\": \"NaN\"}", "\"port\" is \"NaN\"");
    assert_refused("{\"port\": 80.5}", "is 80.5");
    assert_refused("\n[]", "line 2: the document is a list of 0; expected an object");
}

TEST(a_misspelt_or_repeated_key_is_named) {
    assert_refused("{\n\"prot\": 1}", "line 2: \"prot\" is not a known key; did you mean \"port\"?");
    assert_refused("{\"colour\": 1}", "expected \"name\", \"port\" or \"bays\"");
    assert_refused("{\"port\": 1,\n\"PORT\": 2}", "line 2: \"PORT\" is given twice, first on line 1");
}

TEST(slips_of_syntax_are_explained_at_their_column) {
    assert_refused("{\"port\": 1,\n}", "line 2, column 1: a comma before a closing bracket");
    assert_refused("{\"bays\": [1, ]}", "line 1, column 14: a comma before a closing bracket");
    assert_refused("{\n  // mine\n}", "line 2, column 3: JSON has no comments");
    assert_refused("{\u201Cport\u201D: 1}", "column 2: JSON needs straight double quotes");
    assert_refused("```json\n{}\n```", "line 1, column 1: this is not JSON");
    assert_refused("{\"name\": \"C:\\data\"}", "backslash");
    assert_refused("{\"port\": 1\n \"name\": \"\"}", "line 2, column 2: not valid JSON; look for a missing");
    assert_refused("{\"name\": \"cut", "cut short");
    assert_refused("{} {}", "column 4");
    assert_refused("[NaNaNN]", "not valid JSON");
    assert_refused(" \n", "empty");
}

TEST(text_that_would_be_misread_is_refused) {
    assert_refused("{\n\"name\": \"Caf\xE9\"}", "line 2, column 13: this is not UTF-8");
    assert_refused("{\"name\": \"a\\u0000b\"}", "\\u0000");
    const uint16_t half_a_pair[] = {0xFEFF, '[', '"', 0xD83C, '"', ']'};
    assert_denied(read_venue(half_a_pair, sizeof half_a_pair, &(venue){0}, &why),
                  "column 3: this is not UTF-8");
    const uint32_t utf32[] = {0xFEFF, '{', '}'};
    assert_denied(read_venue(utf32, sizeof utf32, &(venue){0}, &why), "column 1: this is not UTF-8");
}

static void *read_deep_nesting(void *why) {
    enum { BRACKETS = 100000 };
    char *text = memset(memory_new(BRACKETS, 1), '[', BRACKETS);
    read_venue(text, BRACKETS, &(venue){0}, why);
    free(text);
    return NULL;
}

TEST(deep_nesting_is_refused_on_a_small_stack) {
    reason why = {0};
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 128 * 1024);
    assert_int_equal(pthread_create(&thread, &attributes, read_deep_nesting, &why), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
    assert_contains(why.text, "deeper than the limit of 64");
}

TEST(a_flood_of_small_values_is_refused_by_its_limit) {
    buffer text = {0};
    buffer_printf(&text, "[");
    for (int i = 0; i < JSON_MAX_ITEMS / 10; i++) {
        buffer_append(&text, "0,0,0,0,0,0,0,0,0,0,", 20);
    }
    buffer_printf(&text, "0]");
    assert_refused(buffer_text(&text), "limit of 5000000");
    buffer_free(&text);
}

/* A bare machine has no such locale, so glibc's own compiler makes one. It warns of all that this one lacks.
 */
static void enter_decimal_comma_locale(void) {
    scratch_write("charmap", "<code_set_name> ANSI_X3.4-1968\n<escape_char> /\n"
                             "CHARMAP\n<U0000>..<U007F> /x00\nEND CHARMAP\n");
    scratch_write("source",
                  "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n");
    char *const command[] = {"localedef", "--quiet",  "-c",      "-f", "./charmap",
                             "-i",        "./source", "./comma", NULL};
    pid_t compiler = 0;
    assert_int_equal(posix_spawnp(&compiler, command[0], NULL, NULL, command, environ), 0);
    waitpid(compiler, NULL, 0);
    setenv("LOCPATH", ".", 1);
    assert_non_null(setlocale(LC_NUMERIC, "comma"));
    assert_string_equal(localeconv()->decimal_point, ",");
}

TEST(numbers_keep_their_point_in_a_decimal_comma_locale) {
    enter_decimal_comma_locale();
    static const char text[] = "{\"bays\": [{\"at\": [1.5,2.25]}]}";
    venue read = {0};
    assert_true(read_venue(text, sizeof text - 1, &read, &(reason){0}));
    cJSON *object = cJSON_CreateObject();
    json_add_vec2(object, "at", (vec2){read.at[0], read.at[1]});
    buffer written = {0};
    json_write(object, &written);
    assert_string_equal(localeconv()->decimal_point, ",");
    setlocale(LC_NUMERIC, "C");
    assert_string_equal(buffer_text(&written), "{\n  \"at\": [1.5, 2.25]\n}\n");
    buffer_free(&written);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(marks_line_endings_and_letter_case_make_no_difference),
        cmocka_unit_test(utf16_reads_in_both_orders_with_or_without_a_mark),
        cmocka_unit_test(a_wrong_value_is_named_by_line_and_path),
        cmocka_unit_test(a_misspelt_or_repeated_key_is_named),
        cmocka_unit_test(slips_of_syntax_are_explained_at_their_column),
        cmocka_unit_test(text_that_would_be_misread_is_refused),
        cmocka_unit_test(deep_nesting_is_refused_on_a_small_stack),
        cmocka_unit_test(a_flood_of_small_values_is_refused_by_its_limit),
        scratch_test(numbers_keep_their_point_in_a_decimal_comma_locale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
