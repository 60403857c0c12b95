/* OpenXR's declarations for Android and OpenGL ES, with the headers that they need first. */
#pragma once

#include <EGL/egl.h>
#include <jni.h>

#define XR_USE_PLATFORM_ANDROID
#define XR_USE_GRAPHICS_API_OPENGL_ES
#include <openxr/openxr_platform.h>
