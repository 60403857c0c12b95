#include "client/platform/android/housekeeping.h"

#include "client/platform/android/logcat.h"

enum { BATTERY_SECONDS = 10 };

void housekeeping_init(housekeeping *housekeeping, jobject activity, mixer *mixer) {
    *housekeeping = (struct housekeeping){
        .battery_percent = -1,
        .scene_permission = XR_PERMISSION_PENDING,
        .activity = activity,
        .speaker = {.mixer = mixer},
    };
}

static void tend_locks(housekeeping *housekeeping, java *java, bool is_resumed, double now) {
    if (is_resumed) {
        housekeeping->sleeps_at = now + HOUSEKEEPING_LINGER_SECONDS;
    }
    bool wants_locks = now < housekeeping->sleeps_at;
    if (wants_locks && !housekeeping->is_locked) {
        services_lock(java, housekeeping->activity, &housekeeping->locks);
    } else if (!wants_locks && housekeeping->is_locked) {
        logcat_info("paused for %d minutes: letting the headset sleep", HOUSEKEEPING_LINGER_SECONDS / 60);
        services_unlock(java, &housekeeping->locks);
    }
    housekeeping->is_locked = wants_locks;
}

/* Without Java code there is no callback for the answer. But the question is an activity of its own, so ours
 * is resumed once more when it closes, and a permission that is missing then was refused. It is asked for
 * once in a run, and watched for ever after: staff may still grant it in the settings. */
static xr_permission tend_permission(housekeeping *housekeeping, java *java, activity_state state,
                                     double now) {
    if (services_has_permission(java, housekeeping->activity, SCENE_PERMISSION)) {
        return XR_PERMISSION_GRANTED;
    }
    if (housekeeping->has_asked) {
        bool is_answered = state.resume_count != housekeeping->resumes_when_asked ||
                           now >= housekeeping->asked_at + HOUSEKEEPING_ANSWER_SECONDS;
        return is_answered ? XR_PERMISSION_REFUSED : housekeeping->scene_permission;
    }
    if (state.is_resumed) {
        housekeeping->has_asked = true;
        housekeeping->asked_at = now;
        housekeeping->resumes_when_asked = state.resume_count;
        reason why;
        if (!services_ask_permission(java, housekeeping->activity, SCENE_PERMISSION, &why)) {
            logcat_error("cannot ask for leave to read the room: %s", why.text);
            return XR_PERMISSION_REFUSED;
        }
    }
    return XR_PERMISSION_PENDING;
}

void housekeeping_tend(housekeeping *housekeeping, java *java, activity_state state, double now) {
    tend_locks(housekeeping, java, state.is_resumed, now);
    if (state.is_resumed) {
        speaker_play(&housekeeping->speaker);
    } else {
        speaker_stop(&housekeeping->speaker);
    }
    if (now >= housekeeping->battery_due_at) {
        housekeeping->battery_due_at = now + BATTERY_SECONDS;
        housekeeping->battery_percent = services_battery_percent(java, housekeeping->activity);
    }
    /* Android ends the process when it takes a permission away. */
    if (housekeeping->scene_permission != XR_PERMISSION_GRANTED) {
        housekeeping->scene_permission = tend_permission(housekeeping, java, state, now);
    }
}

void housekeeping_finish(housekeeping *housekeeping, java *java) {
    speaker_stop(&housekeeping->speaker);
    services_unlock(java, &housekeeping->locks);
}
