/* libFuzzer's entry. FUZZ_TARGET names the target, and FUZZ_CORPUS the folder for the seeds that it makes. */

#include <sodium.h>
#include <stdio.h>

#include "server/base/files.h"
#include "server/base/log.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/scratch.h"

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const fuzz_target *target;
static void *scratch;

static void write_seed(buffer *seed) {
    static int count;
    buffer path = {0};
    buffer_printf(&path, "%s/seed-%d", getenv("FUZZ_CORPUS"), count++);
    assert_granted(file_write(buffer_text(&path), seed, &why));
    buffer_free(&path);
    buffer_free(seed);
}

static void leave_scratch(void) {
    scratch_leave(&scratch);
}

int LLVMFuzzerInitialize(__attribute__((unused)) int *count, __attribute__((unused)) char ***arguments) {
    const char *name = getenv("FUZZ_TARGET");
    for (const fuzz_target *const *each = fuzz_targets; *each; each++) {
        if (!name) {
            puts((*each)->name);
        } else if (strcmp((*each)->name, name) == 0) {
            target = *each;
        }
    }
    if (!target || sodium_init() < 0 || scratch_enter(&scratch) != 0) {
        exit(name ? EXIT_FAILURE : EXIT_SUCCESS);
    }
    atexit(leave_scratch);
    setenv("CMOCKA_TEST_ABORT", "1", true);
    log_set_level(LOG_NOTHING);
    if (target->sow && getenv("FUZZ_CORPUS")) {
        target->sow(write_seed);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    target->run((byte_span){data, size});
    return 0;
}
