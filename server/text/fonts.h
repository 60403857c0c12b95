/* Noto's sans-serif fonts, as Debian installs them. Each is mapped when it is first needed. One thread at a
 * time may use them. */
#pragma once

#include <harfbuzz/hb.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct {
    char *path;
    hb_font_t *font; /* or NULL */
} font_file;

/* Zeroed, it has yet to look for them. */
typedef struct {
    bool has_looked;
    font_file *files; /* in order of preference */
    size_t count;
} fonts;

void fonts_free(fonts *fonts);

bool fonts_are_installed(fonts *fonts);

/* The first font that can set the longest start of these characters, at a scale of SHAPED_EM. `*count`
 * becomes the length of that start, and at least 1: a character that no font has is the first font's box. */
hb_font_t *fonts_choose(fonts *fonts, const uint32_t *characters, int *count);
