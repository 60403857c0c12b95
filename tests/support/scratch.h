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

/* Commits the change and releases it. Gives its answer; or -1, with a reason. */
int64_t scratch_commit(store *store, change *change, reason *why);

/* Takes neither. Sets `match->id` if it is saved. */
bool scratch_save_match(store *store, stored_match *match, const buffer *world, const buffer *replay,
                        reason *why);

/* A copy; NULL for no bytes. */
blob *scratch_blob(const buffer *bytes);

/* Permissions do not bind root. This hands the folder to an ordinary user, who runs the rest of the test. */
void scratch_give_up_root(void);
