/* A headset's settings: a small JSON file that staff copy to it. docs/quest-app.md lists the keys. */
#pragma once

#include "common/base/reason.h"
#include "proto/limits.h"

#define SETTINGS_FILE_NAME "headset.json"

enum {
    SETTINGS_VERSION = 1,
    SETTINGS_TEXT_SIZE = 256,
    SETTINGS_MAX_FILE_SIZE = 16 * 1024,
};

/* A text that was not given is empty. */
typedef struct {
    char server[SETTINGS_TEXT_SIZE];
    char join_key[SETTINGS_TEXT_SIZE];
    char bay[NAME_SIZE];
    char name[NAME_SIZE];
    bool traces;
} headset_settings;

/* After a refusal the settings are all empty: half of them could put a headset in the wrong bay. The reason
 * is fit for guests and logs to see, as it never quotes the join key. */
bool settings_load(const char *folder, headset_settings *settings, reason *why);
