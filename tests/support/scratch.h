/* Tests that need files run in an empty folder of their own, so they can use short relative paths. */
#pragma once

#include "common/base/buffer.h"
#include "server/store/store.h"
#include "tests/support/check.h"

/* In place of cmocka_unit_test. The folder is removed afterwards. */
#define scratch_test(name) cmocka_unit_test_setup_teardown(name, scratch_enter, scratch_leave)

int scratch_enter(void **fixture);
int scratch_leave(void **fixture);

/* Each fails the test if it cannot. */
void scratch_write(const char *path, const char *text);
buffer scratch_read(const char *path);
store *scratch_open_store(void); /* chicane.db */

/* Permissions do not bind root. This hands the folder to an ordinary user, who runs the rest of the test. */
void scratch_give_up_root(void);
