#include <stdio.h>
#include <string.h>

#include "common/base/flags.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/base/version.h"
#include "server/cli/commands.h"

static int version_command(int count, char **arguments) {
    const flags_def def = {.command = "chicane version", .summary = "Prints the version."};
    int exit_code = EXIT_DONE;
    if (flags_accept(&def, count, arguments, &exit_code)) {
        puts("chicane " CHICANE_VERSION);
    }
    return exit_code;
}

typedef struct {
    const char *name;
    int (*run)(int count, char **arguments);
    const char *summary;
} command;

static const command commands[] = {
    {"serve", serve_command, "run the game server"},
    {"status", status_command, "show how the running server is doing"},
    {"backup", backup_command, "copy the database and keys to a safe place"},
    {"restore", restore_command, "put a backup back"},
    {"replay", replay_command, "check a stored match against its result"},
    {"scene", scene_command, "show what a room scan holds"},
    {"track", track_command, "plan a racetrack in a room scan"},
    {"gaps", gaps_command, "list the narrow places of a room scan or a floor plan"},
    {"version", version_command, "print the version"},
};

static void print_usage(FILE *stream) {
    fputs("usage: chicane COMMAND [flags]\n\n", stream);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        fprintf(stream, "  %-9s %s\n", commands[i].name, commands[i].summary);
    }
    fputs("\nchicane COMMAND --help describes a command's flags.\n", stream);
}

static int refuse_unknown(const char *name) {
    fprintf(stderr, "chicane: unknown command \"%s\"", name);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (text_resembles(name, commands[i].name)) {
            fprintf(stderr, "; did you mean %s?", commands[i].name);
            break;
        }
    }
    fputs("\nSee chicane --help.\n", stderr);
    return EXIT_USAGE;
}

/* Output that could not be written, to a full disk for one, is a failed job. */
static int flush_output(int exit_code) {
    if (fflush(stdout) != 0 || ferror(stdout)) {
        perror("chicane: standard output");
        return EXIT_REFUSED;
    }
    return exit_code;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_USAGE;
    }
    const char *name = strcmp(argv[1], "--version") == 0 ? "version" : argv[1];
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        print_usage(stdout);
        return EXIT_DONE;
    }
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(name, commands[i].name) == 0) {
            return flush_output(commands[i].run(argc - 2, argv + 2));
        }
    }
    return refuse_unknown(name);
}
