/* `chicane backup` and `chicane restore`. */

#include <stdio.h>

#include "common/base/flags.h"
#include "common/base/memory.h"
#include "server/cli/commands.h"
#include "server/cli/json_output.h"
#include "server/daemon/backup.h"
#include "server/daemon/data_folder.h"

enum { MAX_KEPT = 10000 };

static void print_json(const char *key, const backup_path *path) {
    cJSON *document = cJSON_CreateObject();
    json_add_text_or_null(document, key, path->text);
    json_output(document);
}

int backup_command(int count, char **arguments) {
    const char *data = data_folder_usual(), *shelf = NULL;
    int64_t keep = 0;
    bool as_json = false;
    const flag flags[] = {
        {"FOLDER", .help = "where to put it, such as a USB stick", .required = true, .text = &shelf},
        {"--data", "DIR", DATA_FOLDER_HELP, .text = &data},
        {"--keep", "N", "then delete all but the newest N backups in FOLDER", .number = &keep, .min = 1,
         .max = MAX_KEPT},
        {"--json", .help = "print one JSON document", .on = &as_json},
    };
    const flags_def def = {
        "chicane backup",
        "Copies the database and keys to a new folder, named after the time. The server may be running.",
        flags, COUNT_OF(flags)};
    int exit_code = EXIT_DONE;
    if (!flags_accept(&def, count, arguments, &exit_code)) {
        return exit_code;
    }
    backup_path made;
    reason why;
    if (!backup_make(data, shelf, (uint32_t)keep, &made, &why)) {
        fprintf(stderr, "chicane backup: %s\n", why.text);
        return EXIT_REFUSED;
    }
    if (as_json) {
        print_json("backup", &made);
    } else {
        printf("Backed up %s to %s\n", data, made.text);
    }
    return EXIT_DONE;
}

int restore_command(int count, char **arguments) {
    const char *data = data_folder_usual(), *backup = NULL;
    bool as_json = false;
    const flag flags[] = {
        {"BACKUP", .help = "a folder that chicane backup made", .required = true, .text = &backup},
        {"--data", "DIR", DATA_FOLDER_HELP, .text = &data},
        {"--json", .help = "print one JSON document", .on = &as_json},
    };
    const flags_def def = {
        "chicane restore",
        "Checks a backup and puts it in the data folder, keeping what it replaces. Stop the server first.",
        flags, COUNT_OF(flags)};
    int exit_code = EXIT_DONE;
    if (!flags_accept(&def, count, arguments, &exit_code)) {
        return exit_code;
    }
    backup_path replaced;
    reason why;
    if (!backup_restore(backup, data, &replaced, &why)) {
        fprintf(stderr, "chicane restore: %s\n", why.text);
        return EXIT_REFUSED;
    }
    if (as_json) {
        print_json("replaced", &replaced);
        return EXIT_DONE;
    }
    printf("Restored %s to %s. You can start the server now.\n", backup, data);
    if (replaced.text[0] != '\0') {
        printf("What it replaced is in %s\n", replaced.text);
    }
    return EXIT_DONE;
}
