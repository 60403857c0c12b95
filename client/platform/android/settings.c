#include "client/platform/android/settings.h"

#include <errno.h>
#include <limits.h>
#include <string.h>

#include "common/base/text.h"
#include "common/json/json.h"

/* Its mistakes do not quote the value. */
static void read_text(json *json, const cJSON *value, char *text, size_t size) {
    if (!value) {
        return;
    }
    const char *given = cJSON_GetStringValue(value);
    if (!given) {
        json_fail(json, value, "must be text, in double quotes");
    } else if (given[0] == '\0') {
        json_fail(json, value, "is empty");
    } else if (strlen(given) >= size) {
        json_fail(json, value, "is longer than the limit of %zu bytes", size - 1);
    } else if (!text_is_printable(given)) {
        json_fail(json, value, "has a line break or another unprintable character");
    } else {
        text_copy(text, size, given);
    }
}

static bool parse(const buffer *contents, headset_settings *settings, reason *why) {
    json json;
    json_open(&json, contents->data, contents->size);
    if (json.root && !cJSON_IsObject(json.root)) {
        json_fail(&json, json.root, "must be settings between { and }");
    }
    /* The version comes first: a newer file's keys would only look like mistakes. */
    const cJSON *version = json_need(&json, json.root, "version");
    if (json_integer(&json, version, 1, INT32_MAX, SETTINGS_VERSION) > SETTINGS_VERSION) {
        json_expected(&json, version, "%d, so update the app", SETTINGS_VERSION);
    }
    json_check_keys(&json, json.root,
                    (const char *const[]){"version", "join_key", "server", "bay", "name", "trace", NULL});
    read_text(&json, json_find(&json, json.root, "join_key"), settings->join_key, sizeof settings->join_key);
    read_text(&json, json_find(&json, json.root, "server"), settings->server, sizeof settings->server);
    read_text(&json, json_find(&json, json.root, "bay"), settings->bay, sizeof settings->bay);
    read_text(&json, json_find(&json, json.root, "name"), settings->name, sizeof settings->name);
    settings->traces = json_bool(&json, json_find(&json, json.root, "trace"), false);
    return json_close(&json, why);
}

bool settings_load(const char *folder, headset_settings *settings, reason *why) {
    *settings = (headset_settings){0};
    if (!folder || folder[0] == '\0') {
        return refuse(why, "Android gave the app no folder to read " SETTINGS_FILE_NAME " from");
    }
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/" SETTINGS_FILE_NAME, folder);
    FILE *file = fopen(path, "rbe");
    if (!file && errno == ENOENT) {
        return true; /* it will search for the server, and show a code to pair with */
    }
    buffer contents = {0};
    bool is_good =
        buffer_drain(&contents, file, SETTINGS_MAX_FILE_SIZE, why) && parse(&contents, settings, why);
    buffer_free(&contents);
    if (!is_good) {
        *settings = (headset_settings){0};
        reason_prefix(why, SETTINGS_FILE_NAME ": ");
    }
    return is_good;
}
