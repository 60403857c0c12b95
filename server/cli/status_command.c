/* `chicane status`: asks the running server how it is doing, and says so in an operator's words. */

#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>

#include "common/base/flags.h"
#include "common/base/memory.h"
#include "common/import/json.h"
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

static void print_address(json *json, const char *host) {
    const char *scheme = text_in(json, json->root, "scheme");
    double port = number_in(json, json->root, "http_port");
    printf("  console    %s://%s:%.0f/console/\n", scheme, host, port);
    printf("  watch      %s://%s:%.0f/watch\n", scheme, host, port);
    printf("  headsets   %s:%.0f\n\n", host, number_in(json, json->root, "port"));
}

/* Returns how many. Nobody can type 0.0.0.0 into a tablet. */
static int print_network_addresses(json *json) {
    uv_interface_address_t *interfaces = NULL;
    int count = 0, printed = 0;
    if (uv_interface_addresses(&interfaces, &count) != 0) {
        return 0;
    }
    for (int i = 0; i < count; i++) {
        const struct sockaddr_in *address = &interfaces[i].address.address4;
        char host[INET_ADDRSTRLEN];
        if (!interfaces[i].is_internal && address->sin_family == AF_INET &&
            inet_ntop(AF_INET, &address->sin_addr, host, sizeof host)) {
            print_address(json, host);
            printed++;
        }
    }
    uv_free_interface_addresses(interfaces, count);
    return printed;
}

static void print_addresses(json *json) {
    const char *bind = text_in(json, json->root, "bind");
    if (strcmp(bind, "0.0.0.0") != 0) {
        print_address(json, bind);
    } else if (print_network_addresses(json) == 0) {
        puts("  This machine is on no network, so no headset can reach it.\n");
        print_address(json, "127.0.0.1");
    }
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

/* False unless all is well, so that a monitor needs only the exit code. */
static bool report(const buffer *answer, bool as_json, reason *why) {
    json json;
    json_open(&json, answer->data, answer->size);
    if (json.failed) {
        json_close(&json, why);
        return refuse(why, "the server is stopping, or its answer was cut short; ask again");
    }
    const cJSON *storage = json_find(&json, json.root, "storage");
    if (as_json) {
        fputs(buffer_text(answer), stdout);
    } else {
        print_text(&json, storage);
    }
    fflush(stdout);
    const char *problem = text_in(&json, storage, "problem");
    bool is_saving = problem[0] == '\0' || refuse(why,
                                                  "the server cannot save: %s; play goes on, but do not stop "
                                                  "it until that is put right (saves waiting: %.0f)",
                                                  problem, number_in(&json, storage, "unsaved"));
    return json_close(&json, why) && is_saving;
}

int status_command(int count, char **arguments) {
    const char *data = data_folder_usual();
    bool as_json = false;
    const flag flags[] = {
        {"--data", "DIR", DATA_FOLDER_HELP, .text = &data},
        {"--json", .help = "print one JSON document", .on = &as_json},
    };
    const flags_def def = {"chicane status",
                           "Shows the running server's addresses, rooms and health. Exits with 1 if it is "
                           "not running or cannot save.",
                           flags, COUNT_OF(flags)};
    int exit_code = EXIT_DONE;
    if (!flags_accept(&def, count, arguments, &exit_code)) {
        return exit_code;
    }
    buffer answer = {0};
    reason why;
    if (!status_socket_ask(data, &answer, &why) || !report(&answer, as_json, &why)) {
        fprintf(stderr, "chicane status: %s\n", why.text);
        exit_code = EXIT_REFUSED;
    }
    buffer_free(&answer);
    return exit_code;
}
