#include "client/platform/android/input_queue.h"

#include <stdbool.h>
#include <stddef.h>

enum { KEEP_LISTENING = 1 };

/* Back would close the game under a guest. The other keys, such as the volume's, are left to the system. */
static bool is_swallowed(const AInputEvent *event) {
    return AInputEvent_getType(event) == AINPUT_EVENT_TYPE_KEY &&
           AKeyEvent_getKeyCode(event) == AKEYCODE_BACK;
}

static int answer_events(__attribute__((unused)) int descriptor, __attribute__((unused)) int events,
                         void *queue) {
    AInputEvent *event = NULL;
    while (AInputQueue_getEvent(queue, &event) >= 0) {
        if (!AInputQueue_preDispatchEvent(queue, event)) {
            AInputQueue_finishEvent(queue, event, is_swallowed(event));
        }
    }
    return KEEP_LISTENING;
}

void input_queue_created(__attribute__((unused)) ANativeActivity *activity, AInputQueue *queue) {
    AInputQueue_attachLooper(queue, ALooper_forThread(), ALOOPER_POLL_CALLBACK, answer_events, queue);
}

void input_queue_destroyed(__attribute__((unused)) ANativeActivity *activity, AInputQueue *queue) {
    AInputQueue_detachLooper(queue);
}
