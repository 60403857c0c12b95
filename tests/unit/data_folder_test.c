#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "server/daemon/data_folder.h"
#include "tests/support/scratch.h"

static data_folder open_folder(const char *path) {
    data_folder folder;
    assert_granted(data_folder_open(path, &folder, &why));
    return folder;
}

static void assert_refused(const char *path, const char *cause) {
    data_folder folder;
    assert_denied(data_folder_open(path, &folder, &why), cause);
}

static unsigned mode_of(const char *path) {
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    return status.st_mode & 0777;
}

TEST(a_new_folder_is_private_and_gets_two_different_keys) {
    data_folder folder = open_folder("venue/north/data");
    assert_string_equal(folder.database_path, "venue/north/data/chicane.db");
    assert_int_equal(mode_of("venue"), 0700);
    assert_int_equal(mode_of("venue/north/data"), 0700);
    assert_int_equal(mode_of("venue/north/data/join.key"), 0600);
    assert_int_equal(mode_of("venue/north/data/operator.key"), 0600);
    assert_int_equal(strspn(folder.join_key, "0123456789abcdef"), 64);
    assert_int_equal(strlen(folder.operator_key), 64);
    assert_string_not_equal(folder.join_key, folder.operator_key);
    buffer file = scratch_read("venue/north/data/join.key");
    assert_memory_equal(file.data, folder.join_key, 64);
    assert_string_equal(buffer_text(&file) + 64, "\n");
    buffer_free(&file);
    data_folder_close(&folder);
}

TEST(a_restart_keeps_a_key_and_replaces_a_deleted_one) {
    data_folder first = open_folder("data"), before = first;
    data_folder_close(&first);
    assert_int_equal(unlink("data/operator.key"), 0);
    scratch_write("data/new.key.part", "left by a crash");
    data_folder second = open_folder("data/");
    assert_string_equal(second.join_key, before.join_key);
    assert_string_not_equal(second.operator_key, before.operator_key);
    assert_int_equal(mode_of("data/operator.key"), 0600);
    data_folder_close(&second);
}

TEST(an_operators_own_phrase_is_trimmed) {
    scratch_write("join.key", " \tcafé crème brûlée \r\n\r\n");
    data_folder folder = open_folder(".");
    assert_string_equal(folder.join_key, "café crème brûlée");
    data_folder_close(&folder);
}

TEST(a_bad_key_is_refused_and_kept) {
    buffer long_key = {0};
    buffer_printf(&long_key, "%0256d", 0);
    const char *const cases[][2] = {
        {"", "./operator.key: the key has 0 bytes; expected 12 to 255"},
        {"  elevenbytes  \n", "has 11 bytes"},
        {buffer_text(&long_key), "has 256 bytes"},
        {"the first line\nthe second", "expected one line"},
        {"\xEF\xBB\xBFsaved on another system", "no byte-order mark"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scratch_write("operator.key", cases[i][0]);
        assert_refused(".", cases[i][1]);
        buffer kept = scratch_read("operator.key");
        assert_string_equal(buffer_text(&kept), cases[i][0]);
        buffer_free(&kept);
    }
    buffer_free(&long_key);
}

TEST(a_second_daemon_is_kept_out_until_the_first_is_killed) {
    pid_t first = fork();
    require(first >= 0, "cannot fork");
    if (first == 0) {
        data_folder folder;
        _exit(data_folder_open("data", &folder, &(reason){0}) ? raise(SIGSTOP) : 1);
    }
    int status = 0;
    waitpid(first, &status, WUNTRACED);
    assert_true(WIFSTOPPED(status));
    data_folder folder;
    reason why;
    bool got_in = data_folder_open("./data", &folder, &why);
    kill(first, SIGKILL);
    waitpid(first, &status, 0);
    assert_false(got_in);
    assert_contains(why.text, "another Chicane server is using the data folder ./data");
    folder = open_folder("data");
    data_folder_close(&folder);
}

TEST(a_folder_that_cannot_be_written_is_one_clear_reason) {
    scratch_give_up_root();
    assert_int_equal(mkdir("sealed", 0500), 0);
    assert_refused("sealed", "cannot write in the data folder sealed: Permission denied");
    assert_refused("sealed/data", "cannot create the data folder sealed/data: Permission denied");
    scratch_write("file", "");
    assert_refused("file", "cannot write in the data folder file: Not a directory");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_new_folder_is_private_and_gets_two_different_keys),
        scratch_test(a_restart_keeps_a_key_and_replaces_a_deleted_one),
        scratch_test(an_operators_own_phrase_is_trimmed),
        scratch_test(a_bad_key_is_refused_and_kept),
        scratch_test(a_second_daemon_is_kept_out_until_the_first_is_killed),
        scratch_test(a_folder_that_cannot_be_written_is_one_clear_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
