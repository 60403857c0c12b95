/* Android's log, which `adb logcat -s Chicane` shows. An app's standard output and error go nowhere. */
#pragma once

#include <android/log.h>

#define LOGCAT_TAG "Chicane"

#define logcat_info(...) __android_log_print(ANDROID_LOG_INFO, LOGCAT_TAG, __VA_ARGS__)
#define logcat_error(...) __android_log_print(ANDROID_LOG_ERROR, LOGCAT_TAG, __VA_ARGS__)
