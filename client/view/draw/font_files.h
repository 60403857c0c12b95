/* The TrueType files that the build embeds, in order of preference. client/render/render.mk names them. */
#pragma once

#include <stdint.h>

enum { FONT_FILE_COUNT = 2 };

extern const uint8_t *const font_files[FONT_FILE_COUNT];
