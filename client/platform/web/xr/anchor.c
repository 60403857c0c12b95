#include "client/platform/web/xr/anchor.h"

#include "client/platform/web/xr/browser.h"

/* The script holds all the state, so `user` has no use. */
#define IGNORED __attribute__((unused))

static void load(IGNORED void *user, content_id uuid) {
    browser_anchor_load(&uuid);
}

static void create(IGNORED void *user, rigid pose) {
    browser_anchor_create(&pose);
}

static void save(IGNORED void *user) {
    browser_anchor_save();
}

static anchor_work poll_work(IGNORED void *user, content_id *uuid) {
    return browser_anchor_poll(uuid);
}

static void abandon(IGNORED void *user) {
    browser_anchor_abandon();
}

static void adopt(IGNORED void *user) {
    browser_anchor_adopt();
}

/* It erases all of the site's, whichever was ours. */
static void discard(IGNORED void *user, IGNORED bool is_saved) {
    browser_anchor_discard();
}

static bool locate(IGNORED void *user, rigid *pose) {
    return browser_anchor_locate(pose) == POSE_TRACKED;
}

static bool read_record(IGNORED void *user, char text[ANCHOR_RECORD_SIZE]) {
    browser_anchor_recall(text, ANCHOR_RECORD_SIZE);
    return true;
}

static bool write_record(IGNORED void *user, const char *text) {
    return browser_anchor_remember(text);
}

anchor_driver webxr_anchor_driver(void) {
    return (anchor_driver){
        .load = load,
        .create = create,
        .save = save,
        .poll = poll_work,
        .abandon = abandon,
        .adopt = adopt,
        .discard = discard,
        .locate = locate,
        .read_record = read_record,
        .write_record = write_record,
    };
}
