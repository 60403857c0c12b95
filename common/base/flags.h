/* Command lines, described by a table that also prints their help. */
#pragma once

#include <stdint.h>

#include "common/base/buffer.h"
#include "common/base/reason.h"

enum { EXIT_DONE = 0, EXIT_REFUSED = 1, EXIT_USAGE = 2 };

/* Exactly one of the four targets is set, and it keeps its value when the flag is absent.
 * A name without dashes, such as "SCAN", is a positional argument. */
typedef struct {
    const char *name;
    const char *value_name; /* for the help: "FILE" */
    const char *help;
    bool required;
    bool *on;
    const char **text;
    int64_t *number; /* from `min` to `max` */
    int *choice;     /* an index into `choices` */
    int64_t min, max;
    const char *const *choices; /* ends with NULL */
} flag;

typedef struct {
    const char *command; /* "chicane track" */
    const char *summary;
    const flag *flags;
    size_t flag_count; /* at most 64 */
} flags_def;

/* `arguments` starts after the command's name. Takes "--flag value" and "--flag=value". */
bool flags_parse(const flags_def *def, int count, char **arguments, reason *why);

void flags_describe(const flags_def *def, buffer *help);

/* Parses for a program. False means that it printed the help or the mistake: exit with `*exit_code`. */
bool flags_accept(const flags_def *def, int count, char **arguments, int *exit_code);

/* Prints a mistake that the table could not catch, as flags_accept would. Returns EXIT_USAGE. */
int flags_complain(const char *command, const reason *why);
