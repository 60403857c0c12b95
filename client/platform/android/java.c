#include "client/platform/android/java.h"

#include <stdarg.h>
#include <stddef.h>

enum { OBJECTS_PER_BATCH = 32 };

bool java_attach(java *java, JavaVM *vm, const char *thread_name, reason *why) {
    *java = (struct java){.vm = vm};
    JavaVMAttachArgs thread = {.version = JNI_VERSION_1_6, .name = thread_name};
    jint result = (*vm)->AttachCurrentThread(vm, &java->env, &thread);
    return result == JNI_OK || refuse(why, "the Java VM refuses a new thread, with error %d", result);
}

void java_detach(java *java) {
    (*java->vm)->DetachCurrentThread(java->vm);
}

static void describe_exception(JNIEnv *env, jthrowable exception, reason *why) {
    jclass class = (*env)->GetObjectClass(env, exception);
    jmethodID to_string = (*env)->GetMethodID(env, class, "toString", "()Ljava/lang/String;");
    jstring text = to_string ? (*env)->CallObjectMethod(env, exception, to_string) : NULL;
    const char *bytes =
        !(*env)->ExceptionCheck(env) && text ? (*env)->GetStringUTFChars(env, text, NULL) : NULL;
    (*env)->ExceptionClear(env);
    reason_set(why, "%s", bytes ? bytes : "an exception that cannot be described");
    if (bytes) {
        (*env)->ReleaseStringUTFChars(env, text, bytes);
    }
}

/* Follows every call that can throw: with an exception pending, the next one would end the process. */
static bool succeeded(java *java, const char *what) {
    JNIEnv *env = java->env;
    if ((*env)->ExceptionCheck(env)) {
        jthrowable exception = (*env)->ExceptionOccurred(env);
        (*env)->ExceptionClear(env);
        describe_exception(env, exception, &java->why);
        reason_prefix(&java->why, "%s: ", what);
        java->failed = true;
    }
    return !java->failed;
}

/* A thread that never returns to Java would otherwise hold every object that it has seen. */
void java_begin(java *java) {
    java->failed = false;
    java->has_frame = (*java->env)->PushLocalFrame(java->env, OBJECTS_PER_BATCH) == JNI_OK;
    succeeded(java, "PushLocalFrame");
}

bool java_end(java *java, reason *why) {
    if (java->has_frame) {
        (*java->env)->PopLocalFrame(java->env, NULL);
    }
    return !java->failed || refuse(why, "%s", java->why.text);
}

jobject java_text(java *java, const char *text) {
    jstring string = java->failed ? NULL : (*java->env)->NewStringUTF(java->env, text);
    return succeeded(java, text) ? string : NULL;
}

static jclass find_class(java *java, const char *name) {
    jclass class = java->failed ? NULL : (*java->env)->FindClass(java->env, name);
    return succeeded(java, name) ? class : NULL;
}

jobject java_text_array(java *java, const char *text) {
    jclass class = find_class(java, "java/lang/String");
    jstring string = java_text(java, text);
    jobjectArray array = java->failed ? NULL : (*java->env)->NewObjectArray(java->env, 1, class, string);
    return succeeded(java, text) ? array : NULL;
}

static jmethodID find_in_class(java *java, jclass class, const char *method, const char *signature) {
    jmethodID id = java->failed ? NULL : (*java->env)->GetMethodID(java->env, class, method, signature);
    return succeeded(java, method) ? id : NULL;
}

static jmethodID find_method(java *java, jobject object, const char *method, const char *signature) {
    if (!java->failed && !object) {
        reason_set(&java->why, "%s: this device has nothing to call it on", method);
        java->failed = true;
    }
    jclass class = java->failed ? NULL : (*java->env)->GetObjectClass(java->env, object);
    return find_in_class(java, class, method, signature);
}

jobject java_new(java *java, const char *class_name, const char *signature, ...) {
    jclass class = find_class(java, class_name);
    jmethodID id = find_in_class(java, class, "<init>", signature);
    va_list arguments;
    va_start(arguments, signature);
    jobject made = id ? (*java->env)->NewObjectV(java->env, class, id, arguments) : NULL;
    va_end(arguments);
    return succeeded(java, class_name) ? made : NULL;
}

jobject java_call_object(java *java, jobject object, const char *method, const char *signature, ...) {
    jmethodID id = find_method(java, object, method, signature);
    va_list arguments;
    va_start(arguments, signature);
    jobject result = id ? (*java->env)->CallObjectMethodV(java->env, object, id, arguments) : NULL;
    va_end(arguments);
    return succeeded(java, method) ? result : NULL;
}

jint java_call_int(java *java, jobject object, const char *method, const char *signature, ...) {
    jmethodID id = find_method(java, object, method, signature);
    va_list arguments;
    va_start(arguments, signature);
    jint result = id ? (*java->env)->CallIntMethodV(java->env, object, id, arguments) : 0;
    va_end(arguments);
    return succeeded(java, method) ? result : 0;
}

void java_call_void(java *java, jobject object, const char *method, const char *signature, ...) {
    jmethodID id = find_method(java, object, method, signature);
    va_list arguments;
    va_start(arguments, signature);
    if (id) {
        (*java->env)->CallVoidMethodV(java->env, object, id, arguments);
    }
    va_end(arguments);
    succeeded(java, method);
}

jobject java_keep(java *java, jobject object) {
    return java->failed ? NULL : (*java->env)->NewGlobalRef(java->env, object);
}

void java_forget(java *java, jobject kept) {
    (*java->env)->DeleteGlobalRef(java->env, kept);
}
