#include "client/net/station_key.h"

#include <errno.h>
#include <limits.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>

#include "common/base/atomic_file.h"

#define HEADING "chicane-station 1"

enum { HEX_LENGTH = 2 * SEAL_KEY_SIZE };

static bool create(const char *path, seal_key *key, reason *why) {
    *key = seal_new_key_pair().secret;
    char hex[HEX_LENGTH + 1];
    sodium_bin2hex(hex, sizeof hex, key->bytes, sizeof key->bytes);
    char text[sizeof HEADING + sizeof hex + 1];
    snprintf(text, sizeof text, HEADING " %s\n", hex);
    return atomic_file_write(path, text, strlen(text)) ||
           refuse(why, "cannot write %s: %s", path, strerror(errno));
}

bool station_key_load(const char *folder, const char *name, seal_key *key, reason *why) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s.key", folder, name);
    FILE *file = fopen(path, "re");
    if (!file) {
        return errno == ENOENT ? create(path, key, why)
                               : refuse(why, "cannot read %s: %s", path, strerror(errno));
    }
    char hex[HEX_LENGTH + 1] = {0};
    bool is_read = fscanf(file, HEADING "%*[ ]%64s", hex) == 1 &&
                   sodium_hex2bin(key->bytes, sizeof key->bytes, hex, HEX_LENGTH, NULL, NULL, NULL) == 0;
    fclose(file);
    return is_read || refuse(why, "%s is damaged; delete it, and pair again", path);
}
