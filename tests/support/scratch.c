#include "tests/support/scratch.h"

#include <ftw.h>
#include <stdio.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "server/base/files.h"

enum { NOBODY = 65534, OPEN_FOLDERS = 8 };

typedef struct {
    char path[32];
    char *previous;
} scratch;

int scratch_enter(void **fixture) {
    scratch *folder = memory_new(1, sizeof *folder);
    *folder = (scratch){.path = "/tmp/chicane-test-XXXXXX", .previous = getcwd(NULL, 0)};
    *fixture = folder;
    return mkdtemp(folder->path) ? chdir(folder->path) : -1;
}

static int remove_entry(const char *path, __attribute__((unused)) const struct stat *status,
                        __attribute__((unused)) int kind, __attribute__((unused)) struct FTW *place) {
    return remove(path);
}

int scratch_leave(void **fixture) {
    scratch *folder = *fixture;
    bool failed = seteuid(getuid()) || chdir(folder->previous) ||
                  nftw(folder->path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    free(folder->previous);
    free(folder);
    return failed ? -1 : 0;
}

void scratch_write(const char *path, const char *text) {
    const buffer contents = {.data = (uint8_t *)text, .size = strlen(text)};
    assert_granted(file_write(path, &contents, &why));
}

buffer scratch_read(const char *path) {
    buffer contents = {0};
    assert_granted(file_read(path, SIZE_MAX, &contents, &why));
    return contents;
}

store *scratch_open_store(void) {
    reason why;
    store *store = store_open("chicane.db", &why);
    require(store, "%s", why.text);
    return store;
}

void scratch_give_up_root(void) {
    if (geteuid() == 0) {
        assert_int_equal(chown(".", NOBODY, NOBODY), 0);
        assert_int_equal(seteuid(NOBODY), 0);
    }
}

int64_t scratch_commit(store *store, change *change, reason *why) {
    int64_t answer = store_commit(store, change, why) ? change->answer : -1;
    change_release(change);
    return answer;
}

blob *scratch_blob(const buffer *bytes) {
    if (bytes->size == 0) {
        return NULL;
    }
    buffer copy = {0};
    buffer_append(&copy, bytes->data, bytes->size);
    return blob_create(&copy);
}

bool scratch_save_match(store *store, stored_match *match, const buffer *world, const buffer *replay,
                        reason *why) {
    blob *shared = scratch_blob(world);
    buffer copy = {0};
    buffer_append(&copy, replay->data, replay->size);
    change *change = change_create();
    store_put_match(change, match, shared, NULL, &copy);
    int64_t id = scratch_commit(store, change, why);
    if (id > 0) {
        match->id = id;
        match->world = blob_id(shared);
    }
    blob_release(shared);
    buffer_free(&copy);
    return id > 0;
}
