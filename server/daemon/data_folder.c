#include "server/daemon/data_folder.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/atomic_file.h"
#include "common/base/text.h"
#include "server/base/files.h"
#include "server/daemon/config.h"

enum {
    FOLDER_MODE = 0700,
    KEY_BYTES = 32,
    MAX_KEY_FILE_SIZE = 4096,
    LONGEST_NAME_INSIDE = 32,
};

const char *data_folder_usual(void) {
    bool is_service = access(CONFIG_DEFAULT_DATA, F_OK) != 0 && access(DATA_SERVICE_FOLDER, F_OK) == 0;
    return is_service ? DATA_SERVICE_FOLDER : CONFIG_DEFAULT_DATA;
}

static bool create_with_parents(const char *path, reason *why) {
    char part[PATH_MAX];
    for (size_t end = 1; end <= strlen(path); end++) {
        if (path[end] != '/' && path[end] != '\0') {
            continue;
        }
        snprintf(part, sizeof part, "%.*s", (int)end, path);
        if (mkdir(part, FOLDER_MODE) != 0 && errno != EEXIST) {
            return refuse(why, "cannot create the data folder %s: %s", path, strerror(errno));
        }
    }
    return true;
}

/* The lock is on the folder itself, so there is no file to go stale or to be deleted by mistake. */
static bool take_lock(const char *path, int descriptor, reason *why) {
    if (descriptor < 0 || faccessat(AT_FDCWD, path, W_OK | X_OK, AT_EACCESS) != 0) {
        return refuse(why, "cannot write in the data folder %s: %s", path, strerror(errno));
    }
    if (flock(descriptor, LOCK_EX | LOCK_NB) == 0) {
        return true;
    }
    if (errno == EWOULDBLOCK) {
        return refuse(why,
                      "another Chicane server is using the data folder %s; stop it, or choose another "
                      "folder with --data",
                      path);
    }
    return refuse(why, "cannot lock the data folder %s: %s", path, strerror(errno));
}

int data_folder_lock(const char *path, reason *why) {
    if (!create_with_parents(path, why)) {
        return -1;
    }
    int descriptor = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (take_lock(path, descriptor, why)) {
        return descriptor;
    }
    if (descriptor >= 0) {
        close(descriptor);
    }
    return -1;
}

static bool is_generated(const char *key) {
    return strlen(key) == 2 * KEY_BYTES && strspn(key, "0123456789abcdef") == 2 * KEY_BYTES;
}

/* Derived from the parent, if that is a random one: a phrase could be guessed from its child. Sets errno on
 * failure. */
static bool create_key(const char *path, const char *parent) {
    static const uint8_t purpose[] = "the key of a Chicane server";
    uint8_t random[KEY_BYTES];
    char line[2 * KEY_BYTES + 1];
    if (is_generated(parent)) {
        crypto_generichash(random, sizeof random, purpose, sizeof purpose, (const uint8_t *)parent,
                           strlen(parent));
    } else {
        randombytes_buf(random, sizeof random);
    }
    sodium_bin2hex(line, sizeof line, random, sizeof random);
    line[2 * KEY_BYTES] = '\n';
    return atomic_file_write(path, line, sizeof line);
}

static bool take_key(const buffer *contents, char key[DATA_KEY_SIZE], reason *why) {
    const char *start = buffer_text(contents), *end = start + contents->size;
    while (start < end && isspace((uint8_t)*start)) {
        start++;
    }
    while (start < end && isspace((uint8_t)end[-1])) {
        end--;
    }
    size_t length = (size_t)(end - start);
    if (length < DATA_KEY_MIN_LENGTH || length >= DATA_KEY_SIZE) {
        return refuse(why, "the key has %zu bytes; expected %d to %d", length, DATA_KEY_MIN_LENGTH,
                      DATA_KEY_SIZE - 1);
    }
    snprintf(key, DATA_KEY_SIZE, "%.*s", (int)length, start);
    /* A byte-order mark is invisible, and would make the key differ from the one that people type. */
    bool is_plain = strlen(key) == length && text_is_printable(key) && !strstr(key, "\xEF\xBB\xBF");
    return is_plain || refuse(why, "expected one line of UTF-8 text, with no byte-order mark");
}

static bool read_key(const char *folder_path, const char *name, char key[DATA_KEY_SIZE], reason *why) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder_path, name);
    buffer contents = {0};
    bool is_good = file_read(path, MAX_KEY_FILE_SIZE, &contents, why);
    if (is_good && !take_key(&contents, key, why)) {
        is_good = refuse(why, "%s: %s; correct it, or delete it to get a new key", path, why->text);
    }
    buffer_free(&contents);
    return is_good;
}

static bool load_key(const char *folder_path, const char *name, const char *parent, char key[DATA_KEY_SIZE],
                     reason *why) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder_path, name);
    bool is_missing = lstat(path, &(struct stat){0}) != 0 && errno == ENOENT;
    if (is_missing && !create_key(path, parent)) {
        return refuse(why, "cannot create %s: %s", path, strerror(errno));
    }
    return read_key(folder_path, name, key, why);
}

bool data_folder_read_operator_key(const char *path, char key[DATA_KEY_SIZE], reason *why) {
    return read_key(path, "operator.key", key, why);
}

bool data_folder_open(const char *path, data_folder *folder, reason *why) {
    *folder = (data_folder){.lock = -1};
    if (strlen(path) >= PATH_MAX - LONGEST_NAME_INSIDE) {
        return refuse(why, "the data folder's path is too long");
    }
    if (sodium_init() < 0) {
        return refuse(why, "this machine gives no random numbers to make keys from");
    }
    snprintf(folder->database_path, sizeof folder->database_path, "%s/" DATA_DATABASE_NAME, path);
    folder->lock = data_folder_lock(path, why);
    /* A backup from before there was a server.key is the same server too, since it has that key's parent. */
    if (folder->lock >= 0 && load_key(path, "join.key", "", folder->join_key, why) &&
        load_key(path, "operator.key", "", folder->operator_key, why) &&
        load_key(path, "server.key", folder->operator_key, folder->server_key, why)) {
        return true;
    }
    data_folder_close(folder);
    return false;
}

void data_folder_close(data_folder *folder) {
    if (folder->lock >= 0) {
        close(folder->lock);
    }
    sodium_memzero(folder, sizeof *folder);
    folder->lock = -1;
}
