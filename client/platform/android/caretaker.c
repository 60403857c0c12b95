#include "client/platform/android/caretaker.h"

#include "client/platform/android/logcat.h"

enum { BATTERY_SECONDS = 10 };

void caretaker_init(caretaker *caretaker, jobject activity, mixer *mixer) {
    *caretaker = (struct caretaker){
        .battery_percent = -1,
        .scene_permission = XR_PERMISSION_PENDING,
        .activity = activity,
        .speaker = {.mixer = mixer},
    };
}

static void tend_locks(caretaker *caretaker, java *java, bool is_resumed, double now) {
    if (is_resumed) {
        caretaker->sleeps_at = now + CARETAKER_LINGER_SECONDS;
    }
    bool wants_locks = now < caretaker->sleeps_at;
    if (wants_locks && !caretaker->is_locked) {
        services_lock(java, caretaker->activity, &caretaker->locks);
    } else if (!wants_locks && caretaker->is_locked) {
        logcat_info("paused for %d minutes: letting the headset sleep", CARETAKER_LINGER_SECONDS / 60);
        services_unlock(java, &caretaker->locks);
    }
    caretaker->is_locked = wants_locks;
}

/* Without Java code there is no callback for the answer. But the question is an activity of its own, so ours
 * is resumed once more when it closes, and a permission that is missing then was refused. It is asked for
 * once in a run, and watched for ever after: staff may still grant it in the settings. */
static xr_permission tend_permission(caretaker *caretaker, java *java, activity_state state, double now) {
    if (services_has_permission(java, caretaker->activity, SCENE_PERMISSION)) {
        return XR_PERMISSION_GRANTED;
    }
    if (caretaker->has_asked) {
        bool is_answered = state.resume_count != caretaker->resumes_when_asked ||
                           now >= caretaker->asked_at + CARETAKER_ANSWER_SECONDS;
        return is_answered ? XR_PERMISSION_REFUSED : caretaker->scene_permission;
    }
    if (state.is_resumed) {
        caretaker->has_asked = true;
        caretaker->asked_at = now;
        caretaker->resumes_when_asked = state.resume_count;
        reason why;
        if (!services_ask_permission(java, caretaker->activity, SCENE_PERMISSION, &why)) {
            logcat_error("cannot ask for leave to read the room: %s", why.text);
            return XR_PERMISSION_REFUSED;
        }
    }
    return XR_PERMISSION_PENDING;
}

void caretaker_tend(caretaker *caretaker, java *java, activity_state state, double now) {
    tend_locks(caretaker, java, state.is_resumed, now);
    if (state.is_resumed) {
        speaker_play(&caretaker->speaker);
    } else {
        speaker_stop(&caretaker->speaker);
    }
    if (now >= caretaker->battery_due_at) {
        caretaker->battery_due_at = now + BATTERY_SECONDS;
        caretaker->battery_percent = services_battery_percent(java, caretaker->activity);
    }
    /* Android ends the process when it takes a permission away. */
    if (caretaker->scene_permission != XR_PERMISSION_GRANTED) {
        caretaker->scene_permission = tend_permission(caretaker, java, state, now);
    }
}

void caretaker_finish(caretaker *caretaker, java *java) {
    speaker_stop(&caretaker->speaker);
    services_unlock(java, &caretaker->locks);
}
