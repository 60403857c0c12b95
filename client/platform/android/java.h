/* Calls Java methods by name, through JNI.
 *
 * Calls are made in batches, and a failure sticks: after a missing method or an exception the rest of the
 * batch does nothing and returns zero. So a caller needs no checks of its own, and asks once, at the end:
 *
 *     java_begin(java);
 *     jobject name = java_call_object(java, activity, "getPackageName", "()Ljava/lang/String;");
 *     jint length = java_call_int(java, name, "length", "()I");
 *     return java_end(java, why);
 *
 * An object lasts until its batch ends, unless it is kept. A `java` belongs to the thread that attached it.
 */
#pragma once

#include <jni.h>

#include "common/base/reason.h"

typedef struct java {
    JavaVM *vm;
    JNIEnv *env;
    bool has_frame, failed;
    reason why;
} java;

/* Android also gives the thread this name. It ends the process if a thread exits without detaching. */
bool java_attach(java *java, JavaVM *vm, const char *thread_name, reason *why);
void java_detach(java *java);

void java_begin(java *java);
bool java_end(java *java, reason *why);

/* `text` is ASCII. */
jobject java_text(java *java, const char *text);

/* A String[] of one. */
jobject java_text_array(java *java, const char *text);

/* Only for the system's classes: a thread that C started sees no others. */
jobject java_new(java *java, const char *class_name, const char *signature, ...);

/* A null `object` is a failure. */
jobject java_call_object(java *java, jobject object, const char *method, const char *signature, ...);
jint java_call_int(java *java, jobject object, const char *method, const char *signature, ...);
void java_call_void(java *java, jobject object, const char *method, const char *signature, ...);

/* Lasts until it is forgotten, which needs no batch. NULL if the batch has failed. */
jobject java_keep(java *java, jobject object);
void java_forget(java *java, jobject kept);
