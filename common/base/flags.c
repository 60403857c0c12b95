#include "common/base/flags.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/text.h"

typedef struct {
    const flags_def *def;
    char **next, **end;
    uint64_t given; /* a bit for each flag */
} parser;

static bool is_positional(const flag *flag) {
    return flag->name[0] != '-';
}

static bool was_given(const parser *parser, size_t index) {
    return parser->given >> index & 1;
}

static void list_choices(const flag *flag, buffer *list) {
    for (int i = 0; flag->choices[i]; i++) {
        const char *separator = flag->choices[i + 1] ? ", " : " or ";
        buffer_printf(list, "%s%s", i == 0 ? "" : separator, flag->choices[i]);
    }
}

static bool set_choice(const flag *flag, const char *value, reason *why) {
    for (int i = 0; flag->choices[i]; i++) {
        if (strcmp(flag->choices[i], value) == 0) {
            *flag->choice = i;
            return true;
        }
    }
    buffer list = {0};
    list_choices(flag, &list);
    reason_set(why, "%s is \"%s\"; expected %s", flag->name, value, buffer_text(&list));
    buffer_free(&list);
    return false;
}

static bool set_number(const flag *flag, const char *value, reason *why) {
    char *end = NULL;
    errno = 0;
    int64_t number = strtoll(value, &end, 10);
    if (errno || end == value || *end || number < flag->min || number > flag->max) {
        return refuse(why, "%s is \"%s\"; expected a whole number from %" PRId64 " to %" PRId64, flag->name,
                      value, flag->min, flag->max);
    }
    *flag->number = number;
    return true;
}

static bool set_value(const flag *flag, const char *value, reason *why) {
    if (flag->text) {
        *flag->text = value;
        return true;
    }
    return flag->number ? set_number(flag, value, why) : set_choice(flag, value, why);
}

static bool take_positional(parser *parser, const char *word, reason *why) {
    for (size_t i = 0; i < parser->def->flag_count; i++) {
        if (is_positional(&parser->def->flags[i]) && !was_given(parser, i)) {
            parser->given |= UINT64_C(1) << i;
            return set_value(&parser->def->flags[i], word, why);
        }
    }
    return refuse(why, "unexpected argument \"%s\"", word);
}

static bool refuse_unknown(const flags_def *def, const char *name, reason *why) {
    for (size_t i = 0; i < def->flag_count; i++) {
        if (!is_positional(&def->flags[i]) && text_resembles(name, def->flags[i].name)) {
            return refuse(why, "unknown flag %s; did you mean %s?", name, def->flags[i].name);
        }
    }
    return refuse(why, "unknown flag %s", name);
}

static bool take_value(parser *parser, const flag *flag, const char *attached, reason *why) {
    if (flag->on) {
        *flag->on = true;
        return !attached || refuse(why, "%s takes no value", flag->name);
    }
    if (!attached && (parser->next == parser->end || strncmp(*parser->next, "--", 2) == 0)) {
        return refuse(why, "%s needs a value: %s %s", flag->name, flag->name, flag->value_name);
    }
    return set_value(flag, attached ? attached : *parser->next++, why);
}

static bool take_flag(parser *parser, const char *word, reason *why) {
    char name[64];
    text_copy(name, sizeof name, word);
    name[strcspn(name, "=")] = '\0';
    const char *equals = strchr(word, '=');
    for (size_t i = 0; i < parser->def->flag_count; i++) {
        if (strcmp(parser->def->flags[i].name, name) == 0) {
            parser->given |= UINT64_C(1) << i;
            return take_value(parser, &parser->def->flags[i], equals ? equals + 1 : NULL, why);
        }
    }
    return refuse_unknown(parser->def, name, why);
}

bool flags_parse(const flags_def *def, int count, char **arguments, reason *why) {
    parser parser = {.def = def, .next = arguments, .end = arguments + count};
    while (parser.next < parser.end) {
        const char *word = *parser.next++;
        bool is_flag = word[0] == '-' && word[1] != '\0';
        if (!(is_flag ? take_flag(&parser, word, why) : take_positional(&parser, word, why))) {
            return false;
        }
    }
    for (size_t i = 0; i < def->flag_count; i++) {
        if (def->flags[i].required && !was_given(&parser, i)) {
            return refuse(why, "%s is missing: %s", def->flags[i].name, def->flags[i].help);
        }
    }
    return true;
}

static void describe_flag(const flag *flag, buffer *help) {
    char left[64];
    snprintf(left, sizeof left, "%s %s", flag->name, flag->value_name ? flag->value_name : "");
    buffer_printf(help, "  %-22s %s", left, flag->help);
    if (flag->choices) {
        buffer_printf(help, ": ");
        list_choices(flag, help);
    }
    buffer_printf(help, "\n");
}

void flags_describe(const flags_def *def, buffer *help) {
    buffer_printf(help, "usage: %s", def->command);
    for (size_t i = 0; i < def->flag_count; i++) {
        const flag *flag = &def->flags[i];
        if (is_positional(flag)) {
            buffer_printf(help, flag->required ? " %s" : " [%s]", flag->name);
        } else if (flag->required) {
            buffer_printf(help, " %s %s", flag->name, flag->value_name);
        }
    }
    buffer_printf(help, " [flags]\n\n%s\n\n", def->summary);
    for (size_t i = 0; i < def->flag_count; i++) {
        describe_flag(&def->flags[i], help);
    }
}

static bool asks_for_help(int count, char **arguments) {
    for (int i = 0; i < count; i++) {
        if (strcmp(arguments[i], "--help") == 0 || strcmp(arguments[i], "-h") == 0) {
            return true;
        }
    }
    return false;
}

int flags_complain(const char *command, const reason *why) {
    fprintf(stderr, "%s: %s\nSee %s --help.\n", command, why->text, command);
    return EXIT_USAGE;
}

bool flags_accept(const flags_def *def, int count, char **arguments, int *exit_code) {
    if (asks_for_help(count, arguments)) {
        buffer help = {0};
        flags_describe(def, &help);
        fputs(buffer_text(&help), stdout);
        buffer_free(&help);
        *exit_code = EXIT_DONE;
        return false;
    }
    reason why;
    if (!flags_parse(def, count, arguments, &why)) {
        *exit_code = flags_complain(def->command, &why);
        return false;
    }
    return true;
}
