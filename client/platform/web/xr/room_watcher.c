/* WebXR never says that a room is complete, or that there is none: parts arrive over the first seconds, and
 * their `lastChangedTime` may change every frame. So a room is read when its parts have stood still a while.
 */
#include "client/platform/web/xr/room_watcher.h"

#include "client/platform/headset/room_survey.h"
#include "common/scene/scene_check.h"

#define LOOK_PAUSE 0.5 /* seconds */
#define SETTLING 3.0   /* what Meta advises waiting for planes */

void room_watcher_free(room_watcher *watcher) {
    room_parts_free(&watcher->parts);
    scene_free(&watcher->room);
    *watcher = (room_watcher){0};
}

static void read_room(room_watcher *watcher, const room_parts *parts) {
    watcher->has_read = true;
    watcher->room = room_parts_survey(parts);
    reason why;
    if (scene_check(&watcher->room, &why)) {
        watcher->notice = parts->is_whole ? NULL : NOTICE_ROOM_INCOMPLETE;
    } else {
        scene_free(&watcher->room);
        watcher->notice = parts->count > 0 ? NOTICE_ROOM_UNUSABLE : NULL;
    }
}

static void look(room_watcher *watcher, double now) {
    room_parts parts = room_parts_list();
    if (!watcher->has_looked || !room_parts_match(&parts, &watcher->parts)) {
        room_watcher_free(watcher);
        *watcher = (room_watcher){.parts = parts, .changed_at = now, .has_looked = true};
    } else {
        if (!watcher->has_read && now - watcher->changed_at >= SETTLING) {
            read_room(watcher, &parts);
        }
        room_parts_free(&parts);
    }
    watcher->next_look_at = now + LOOK_PAUSE;
}

const char *room_watcher_sense(room_watcher *watcher, double now, headset_input *input) {
    capture_state capture = browser_room_capturing();
    if (capture == CAPTURE_RUNNING || room_may_have_moved(input, watcher->has_read)) {
        room_watcher_free(watcher);
    } else if (now >= watcher->next_look_at) {
        look(watcher, now);
    }
    scan_state state = watcher->room.floor_count > 0 ? SCAN_READY : SCAN_MISSING;
    room_report(&input->scan, watcher->has_read ? state : SCAN_PENDING, &watcher->room);
    return capture == CAPTURE_REFUSED ? NOTICE_NO_CAPTURE : watcher->notice;
}
