/* The folder that holds all that the daemon keeps: its database and its keys. */
#pragma once

#include <limits.h>

#include "common/base/reason.h"

#define DATA_DATABASE_NAME "chicane.db"
#define DATA_SERVICE_FOLDER "/var/lib/chicane"
#define DATA_FOLDER_HELP "the data folder (chicane-data, or else " DATA_SERVICE_FOLDER ")"

enum {
    DATA_KEY_MIN_LENGTH = 12, /* in bytes; a shorter phrase is too easily guessed */
    DATA_KEY_SIZE = 256,
};

typedef struct {
    char database_path[PATH_MAX];
    char join_key[DATA_KEY_SIZE], operator_key[DATA_KEY_SIZE]; /* the files' text, trimmed */
    char server_key[DATA_KEY_SIZE];
    int lock; /* a descriptor */
} data_folder;

/* For a tool that is given none: the default of `chicane serve`, unless only the installed service's exists.
 */
const char *data_folder_usual(void);

/* Creates the folder and the keys where they are missing, and keeps other daemons out until it is closed or
 * the process ends, however it ends. It starts libsodium. After a refusal there is nothing to close. */
bool data_folder_open(const char *path, data_folder *folder, reason *why);

/* For a tool, beside a running daemon. It creates nothing. */
bool data_folder_read_operator_key(const char *path, char key[DATA_KEY_SIZE], reason *why);

/* Only creates the folder and locks it, until the descriptor is closed. -1 is a refusal. */
int data_folder_lock(const char *path, reason *why);

/* Wipes the keys from memory, too. */
void data_folder_close(data_folder *folder);
