/* Controllers and hands come through OpenXR, but Android sends an activity key and touch events all the same,
 * and declares it hung if one waits five seconds. These two callbacks answer them on the main thread. */
#pragma once

#include <android/native_activity.h>

void input_queue_created(ANativeActivity *activity, AInputQueue *queue);
void input_queue_destroyed(ANativeActivity *activity, AInputQueue *queue);
