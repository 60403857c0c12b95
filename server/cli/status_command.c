/* `chicane status`: asks the running server how it is doing, and says so in an operator's words. */

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "common/base/flags.h"
#include "common/base/memory.h"
#include "common/json/json.h"
#include "server/cli/commands.h"
#include "server/daemon/data_folder.h"
#include "server/daemon/status_socket.h"

static const char *text_in(json *json, const cJSON *object, const char *key) {
    return json_text(json, json_find(json, object, key), "");
}

static double number_in(json *json, const cJSON *object, const char *key) {
    return json_number(json, json_find(json, object, key), 0);
}

static void print_heading(json *json) {
    long minutes = (long)number_in(json, json->root, "uptime") / 60;
    printf("%s has been running for ", text_in(json, json->root, "name"));
    if (minutes >= 60) {
        printf("%ld h ", minutes / 60);
    }
    printf("%ld min (version %s).\n\n", minutes % 60, text_in(json, json->root, "version"));
}

static const char *best_host(json *json) {
    return json_text(json, json_first(json, json_find(json, json->root, "hosts")), "127.0.0.1");
}

/* On the server's own machine nothing can be overheard, so nobody need meet a certificate. */
static const char *scheme_at(json *json, const char *host) {
    return strcmp(host, "127.0.0.1") == 0 ? "http" : text_in(json, json->root, "scheme");
}

static void print_address(json *json, const char *host) {
    const char *scheme = scheme_at(json, host);
    double port = number_in(json, json->root, "http_port");
    printf("  console    %s://%s:%.0f/console/\n", scheme, host, port);
    printf("  play       %s://%s:%.0f/play\n", scheme, host, port);
    printf("  watch      http://%s:%.0f/watch\n", host, port); /* so that no phone meets a certificate */
    printf("  headsets   %s:%.0f\n\n", host, number_in(json, json->root, "port"));
}

static void print_addresses(json *json) {
    json_each(host, json, json_find(json, json->root, "hosts")) {
        print_address(json, json_text(json, host, ""));
    }
    if (strncmp(best_host(json), "127.", strlen("127.")) == 0) {
        puts("  Only this machine can reach it. If that is not meant, check the network cable, and \"bind\" "
             "in the configuration.\n");
    }
}

/* The key is in the fragment, which a browser does not send. */
static bool print_sign_in_link(json *json, const char *data, reason *why) {
    char key[DATA_KEY_SIZE];
    if (!data_folder_read_operator_key(data, key, why)) {
        return refuse(why, "%s; the link needs sudo", why->text);
    }
    printf("%s://%s:%.0f/console/#key=", scheme_at(json, best_host(json)), best_host(json),
           number_in(json, json->root, "http_port"));
    for (const uint8_t *at = (const uint8_t *)key; *at; at++) {
        printf(isalnum(*at) ? "%c" : "%%%02X", *at);
    }
    puts("");
    return true;
}

static void print_figures(json *json, const cJSON *storage) {
    const cJSON *root = json->root;
    printf("  connected  %.0f (headsets: %.0f)\n", number_in(json, root, "clients"),
           number_in(json, root, "headsets"));
    printf("  late ticks %.2f%%\n",
           100 * number_in(json, root, "late_ticks") / fmax(number_in(json, root, "ticks"), 1));
    printf("  database   %.1f MB, with %.1f GB free on its disk\n",
           number_in(json, storage, "database_bytes") / 1e6, number_in(json, storage, "free_bytes") / 1e9);
}

/* The name comes last, since its width on a terminal depends on its script. */
static void print_rooms(json *json) {
    const cJSON *rooms = json_find(json, json->root, "rooms");
    puts(json_first(json, rooms) ? "\n  game       phase      seats  room" : "\n  There are no rooms.");
    json_each(room, json, rooms) {
        printf("  %-10s %-10s %.0f/%.0f    %s\n", text_in(json, room, "game"), text_in(json, room, "phase"),
               number_in(json, room, "players"), number_in(json, room, "seats"), text_in(json, room, "name"));
    }
}

static void print_text(json *json, const cJSON *storage) {
    print_heading(json);
    print_addresses(json);
    print_figures(json, storage);
    print_rooms(json);
    if (json_bool(json, json_find(json, storage, "is_low"), false)) {
        puts("\nThe disk is nearly full. Make room on it before results can no longer be saved.");
    }
}

typedef struct {
    const char *data;
    bool json, sign_in;
} options;

/* False unless all is well, so that a monitor needs only the exit code. */
static bool report(json *json, const options *options, reason *why) {
    if (json->failed) {
        return refuse(why, "the server is stopping, or its answer was cut short; ask again");
    }
    if (options->sign_in) {
        return print_sign_in_link(json, options->data, why);
    }
    const cJSON *storage = json_find(json, json->root, "storage");
    if (options->json) {
        fputs(buffer_text(&json->text), stdout);
    } else {
        print_text(json, storage);
    }
    fflush(stdout);
    const char *problem = text_in(json, storage, "problem");
    return problem[0] == '\0' ||
           refuse(why,
                  "the server cannot save: %s; play goes on, but a power cut would lose what waits "
                  "(saves waiting: %.0f)",
                  problem, number_in(json, storage, "unsaved"));
}

static bool ask_and_report(const options *options, reason *why) {
    buffer answer = {0};
    bool is_well = status_socket_ask(options->data, &answer, why);
    if (is_well) {
        json json;
        json_open(&json, answer.data, answer.size);
        is_well = report(&json, options, why);
        json_close(&json, &(reason){0});
    }
    buffer_free(&answer);
    return is_well;
}

int status_command(int count, char **arguments) {
    options options = {.data = data_folder_usual()};
    const flag flags[] = {
        {"--data", "DIR", DATA_FOLDER_HELP, .text = &options.data},
        {"--sign-in", .help = "print only a secret link that signs in to the console",
         .on = &options.sign_in},
        {"--json", .help = "print one JSON document", .on = &options.json},
    };
    const flags_def def = {
        "chicane status",
        "Shows the server's addresses, rooms and health. Exits with 1 if it is not running or cannot save.",
        flags, COUNT_OF(flags)};
    int exit_code = EXIT_DONE;
    if (!flags_accept(&def, count, arguments, &exit_code)) {
        return exit_code;
    }
    if (options.json && options.sign_in) {
        return flags_complain(def.command, &(reason){"give either --sign-in or --json"});
    }
    reason why;
    if (!ask_and_report(&options, &why)) {
        fprintf(stderr, "chicane status: %s\n", why.text);
        return EXIT_REFUSED;
    }
    return EXIT_DONE;
}
