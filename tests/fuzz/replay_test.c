/* Every seed and every past finding, with no fuzzer. */

#include <glob.h>
#include <limits.h>
#include <sodium.h>

#include "server/base/log.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/scratch.h"

static char inputs_folder[PATH_MAX];
static const fuzz_target *target;
static int input_count;

static void run_input(buffer *input) {
    uint8_t *exact =
        memory_copy(input->data ? (void *)input->data : "", input->size, 1); /* so that ASan sees its end */
    target->run((byte_span){exact, input->size});
    free(exact);
    buffer_free(input);
    input_count++;
}

static void takes_its_seeds_and_findings(void **fixture) {
    target = *fixture;
    input_count = 0;
    void *scratch = NULL;
    assert_int_equal(scratch_enter(&scratch), 0);
    if (target->sow) {
        target->sow(run_input);
    }
    buffer pattern = {0};
    buffer_printf(&pattern, "%s/%s/*", inputs_folder, target->name);
    glob_t files = {0};
    glob(buffer_text(&pattern), 0, NULL, &files);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        buffer input = scratch_read(files.gl_pathv[i]);
        run_input(&input);
    }
    globfree(&files);
    buffer_free(&pattern);
    if (target->close) {
        target->close();
    }
    assert_int_equal(scratch_leave(&scratch), 0);
    assert_true(input_count > 0);
}

int main(void) {
    if (sodium_init() < 0 || !realpath("tests/fuzz/inputs", inputs_folder)) {
        return EXIT_FAILURE;
    }
    log_set_level(LOG_NOTHING);
    int failures = 0;
    for (const fuzz_target *const *each = fuzz_targets; *each; each++) {
        const struct CMUnitTest tests[] = {{.name = (*each)->name,
                                            .test_func = takes_its_seeds_and_findings,
                                            .initial_state = (void *)*each}};
        failures += cmocka_run_group_tests(tests, NULL, NULL);
    }
    return failures;
}
