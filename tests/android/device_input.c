/* The pretend device's input queue. */
#include "tests/android/device.h"

/* Android declares it with empty brackets, which to C is no prototype. */
ALooper *ALooper_forThread(void); // NOLINT(readability-redundant-declaration): see above

ALooper *ALooper_forThread(void) {
    return (ALooper *)&device;
}

void AInputQueue_attachLooper(AInputQueue *queue, ALooper *looper, int ident, ALooper_callbackFunc callback,
                              void *data) {
    assert_ptr_equal(looper, ALooper_forThread());
    assert_int_equal(ident, ALOOPER_POLL_CALLBACK);
    queue->callback = callback;
    queue->user = data;
}

void AInputQueue_detachLooper(AInputQueue *queue) {
    queue->callback = NULL;
}

int32_t AInputQueue_getEvent(AInputQueue *queue, AInputEvent **outEvent) {
    *outEvent = queue->taken < queue->count ? &queue->events[queue->taken++] : NULL;
    return *outEvent ? 0 : -1;
}

int32_t AInputQueue_preDispatchEvent(__attribute__((unused)) AInputQueue *queue, AInputEvent *event) {
    return event->is_for_keyboard;
}

void AInputQueue_finishEvent(__attribute__((unused)) AInputQueue *queue, AInputEvent *event, int handled) {
    event->is_finished = true;
    event->is_handled = handled;
}

int32_t AInputEvent_getType(const AInputEvent *event) {
    return event->type;
}

int32_t AKeyEvent_getKeyCode(const AInputEvent *key_event) {
    assert_int_equal(key_event->type, AINPUT_EVENT_TYPE_KEY);
    return key_event->key;
}
