#include "client/platform/android/settings.h"
#include "common/base/buffer.h"
#include "common/base/memory.h"
#include "tests/android/device.h"

#define START "{\"version\": 1, \"join_key\": \"secret-key-12\""

static void assert_refused(const char *folder, const char *message) {
    headset_settings settings;
    reason why;
    assert_false(settings_load(folder, &settings, &why));
    assert_contains(why.text, message);
    assert_null(strstr(why.text, "secret"));
    assert_true(!settings.join_key[0] && !settings.bay[0] && !settings.server[0] && !settings.traces);
}

TEST(a_key_alone_is_enough_even_as_notepad_saves_it) {
    device_push_settings("\xEF\xBB\xBF" START "\r\n}\r\n");
    headset_settings settings;
    reason why;
    require(settings_load(device.folder, &settings, &why), "%s", why.text);
    assert_string_equal(settings.join_key, "secret-key-12");
    assert_true(!settings.server[0] && !settings.bay[0] && !settings.name[0] && !settings.traces);
}

TEST(each_mistake_is_named_without_quoting_the_key) {
    static const char *const cases[][2] = {
        {"", "headset.json: it is empty"},
        {"\"secret-key-12\"", "must be settings between { and }"},
        {"{\"version\": 1,\n\"join_key\": secret-key-12}", "headset.json: line 2, column"},
        {"{\"join_key\": \"secret-key-12\"}", "\"version\""},
        {"{\"version\": 2, \"pairing\": 5}", "so update the app"},

        {"{\"version\": 1, \"join_key\": [\"secret-key-12\"]}", "\"join_key\" must be text"},
        {"{\"version\": 1, \"join_key\": \"secret-key-12\\n\"}", "\"join_key\" has a line break"},
        {"{\"version\": 1, \"joinkey\": \"secret-key-12\"}", "\"join_key\""},
        {START ", \"join_key\": \"secret-key-13\"}", "twice"},
        {START ",\n\n\"bay\": \"\"}", "line 3: \"bay\" is empty"},
        {START ", \"name\": \"123456789012345678901234567890123456789012345678\"}", "limit of 47 bytes"},
        {START ", \"bay\": \"loft\", \"trace\": \"yes\"}", "\"trace\""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        device_push_settings(cases[i][0]);
        assert_refused(device.folder, cases[i][1]);
    }
}

TEST(no_file_means_no_settings_but_a_missing_folder_is_named) {
    headset_settings settings;
    assert_granted(settings_load(device.folder, &settings, &why));
    assert_true(!settings.join_key[0] && !settings.server[0]);
    assert_refused(NULL, "no folder");
    assert_refused("", "no folder");
}

TEST(a_file_that_is_too_large_is_refused) {
    buffer text = {0};
    buffer_printf(&text, START "%*s}", SETTINGS_MAX_FILE_SIZE, "");
    device_push_settings(buffer_text(&text));
    buffer_free(&text);
    assert_refused(device.folder, "larger than the limit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        device_test(a_key_alone_is_enough_even_as_notepad_saves_it),
        device_test(each_mistake_is_named_without_quoting_the_key),
        device_test(no_file_means_no_settings_but_a_missing_folder_is_named),
        device_test(a_file_that_is_too_large_is_refused),
    };
    device_boot();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
