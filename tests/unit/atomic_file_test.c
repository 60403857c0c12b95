#include "common/base/atomic_file.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/support/scratch.h"

static void assert_holds(const char *path, const char *text) {
    buffer contents = scratch_read(path);
    assert_string_equal(buffer_text(&contents), text);
    buffer_free(&contents);
}

TEST(a_file_is_replaced_whole_and_for_its_owner_alone) {
    scratch_write("key", "an older and longer text");
    assert_true(atomic_file_write("key", "new", 3));
    assert_holds("key", "new");
    struct stat status;
    assert_int_equal(stat("key", &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
    assert_int_equal(access("key.part", F_OK), -1);
}

TEST(a_link_left_as_the_draft_is_not_followed) {
    scratch_write("other", "untouched");
    assert_int_equal(symlink("other", "key.part"), 0);
    assert_true(atomic_file_write("./key", "new", 3));
    assert_holds("key", "new");
    assert_holds("other", "untouched");
}

TEST(a_failure_names_its_cause_and_leaves_no_draft) {
    assert_false(atomic_file_write("missing/key", "new", 3));
    assert_int_equal(errno, ENOENT);
    assert_int_equal(mkdir("folder", 0700), 0);
    assert_false(atomic_file_write("folder", "new", 3));
    assert_int_equal(errno, EISDIR);
    assert_int_equal(access("folder.part", F_OK), -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_file_is_replaced_whole_and_for_its_owner_alone),
        scratch_test(a_link_left_as_the_draft_is_not_followed),
        scratch_test(a_failure_names_its_cause_and_leaves_no_draft),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
