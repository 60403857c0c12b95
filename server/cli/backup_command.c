/* `chicane backup` and `chicane restore`. */

#include <inttypes.h>
#include <stdio.h>

#include "common/base/flags.h"
#include "common/base/memory.h"
#include "server/cli/commands.h"
#include "server/cli/json_output.h"
#include "server/daemon/backup.h"
#include "server/daemon/data_folder.h"

enum { MAX_KEPT = 10000 };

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
        cJSON *document = cJSON_CreateObject();
        cJSON_AddStringToObject(document, "backup", made.text);
        json_output(document);
    } else {
        printf("Backed up %s to %s\n", data, made.text);
    }
    return EXIT_DONE;
}

static void print_report_json(const restore_report *report) {
    cJSON *document = cJSON_CreateObject();
    json_add_text_or_null(document, "replaced", report->replaced.text);
    if (report->has_carried) {
        const carried_over *carried = &report->carried;
        cJSON *object = cJSON_AddObjectToObject(document, "carried_over");
        json_add_number(object, "revocations", (double)carried->revocations);
        json_add_number(object, "erasures", (double)carried->erasures);
        json_add_number(object, "hidden_names", (double)carried->hidden_names);
        json_add_number(object, "renames", (double)carried->renames);
        json_add_number(object, "merges", (double)carried->merges);
        json_add_number(object, "ended_bookings", (double)carried->ended_bookings);
        json_add_number(object, "ended_cups", (double)carried->ended_cups);
        json_add_number(object, "next_match_id", (double)carried->next_match_id);
    }
    json_output(document);
}

static void print_report(const restore_report *report) {
    const carried_over *carried = &report->carried;
    if (report->has_carried) {
        printf("Carried over from since the backup:\n"
               "  revoked headsets: %" PRId64 "\n  erased names: %" PRId64 "\n  hidden names: %" PRId64 "\n"
               "  renamed guests: %" PRId64 "\n  merged guests: %" PRId64 "\n"
               "  ended bookings: %" PRId64 "\n  ended cups: %" PRId64 "\n"
               "The next match is number %" PRId64 ", so no number is used twice.\n",
               carried->revocations, carried->erasures, carried->hidden_names, carried->renames,
               carried->merges, carried->ended_bookings, carried->ended_cups, carried->next_match_id);
    }
    if (report->replaced.text[0] != '\0') {
        printf("What it replaced is in %s\n", report->replaced.text);
    }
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
    restore_report report;
    reason why;
    if (!backup_restore(backup, data, &report, &why)) {
        fprintf(stderr, "chicane restore: %s\n", why.text);
        return EXIT_REFUSED;
    }
    if (!report.has_carried) {
        fprintf(stderr,
                "chicane restore: nothing is carried over (%s). Revoke any headset, and correct, hide or "
                "erase any name, "
                "that you had since the backup.\n",
                report.unread.text[0] != '\0' ? report.unread.text : "there was no database here");
    }
    if (as_json) {
        print_report_json(&report);
    } else {
        printf("Restored %s to %s. You can start the server now.\n", backup, data);
        print_report(&report);
    }
    return EXIT_DONE;
}
