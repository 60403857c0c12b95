#include "client/platform/desktop/options.h"

#include <sodium.h>
#include <string.h>

#include "client/app/camera/camera.h"
#include "client/net/udp_dialer.h"
#include "common/base/flags.h"
#include "common/base/memory.h"
#include "common/base/text.h"

enum { NO_REPLAY = -1, SMALLEST_SIDE = 200, LARGEST_SIDE = 8192 };

static bool check_name(const char *flag, const char *name, reason *why) {
    return !name || (name[0] != '\0' && strlen(name) < NAME_SIZE && text_is_printable(name)) ||
           refuse(why, "%s must be a name of 1 to %d bytes, with no control characters", flag, NAME_SIZE - 1);
}

static bool read_size(client_options *options, reason *why) {
    char *end = NULL;
    long width = strtol(options->size, &end, 10);
    long height = *end == 'x' ? strtol(end + 1, &end, 10) : 0;
    if (*end != '\0' || width < SMALLEST_SIDE || width > LARGEST_SIDE || height < SMALLEST_SIDE ||
        height > LARGEST_SIDE) {
        return refuse(why, "--size is \"%s\"; expected WIDTHxHEIGHT, each from %d to %d", options->size,
                      SMALLEST_SIDE, LARGEST_SIDE);
    }
    options->width = (int)width;
    options->height = (int)height;
    return true;
}

static bool check_usage(client_options *o, reason *why) {
    if (o->screenshot && o->frames == 0) {
        return refuse(why, "--screenshot needs --frames, to say when to take it");
    }
    if (o->uses_xr && (o->frames > 0 || o->narrates)) {
        return refuse(why, "--frames and --narrate are for the window; with --xr, use --trace");
    }
    if (!o->uses_xr && (o->bay || o->trace)) {
        return refuse(why, "--bay and --trace are for a headset; add --xr");
    }
    if (o->room && o->replay != NO_REPLAY) {
        return refuse(why, "give either --room or --replay");
    }
    return check_name("--room", o->room, why) && check_name("--name", o->name, why) &&
           check_name("--bay", o->bay, why) && read_size(o, why);
}

bool client_options_accept(client_options *o, int count, char **arguments, int *exit_code) {
    *o = (client_options){.size = "1280x720",
                          .replay = NO_REPLAY,
                          .seed = randombytes_random(),
                          .discovery_port = DEFAULT_PORT};
    const flag flags[] = {
        {"--server", "HOST:PORT", "the server; without it, search the LAN", .text = &o->server},
        {"--discover", "PORT", "the port to search on", .number = &o->discovery_port, .min = 1, .max = 65535},
        {"--key-file", "FILE", "join.key, from the server's data folder; without it, only watch",
         .text = &o->key_file},
        {"--pair", .help = "be a station that staff pair and book, as --xr always is", .on = &o->pairs},
        {"--name", "NAME", "what other players see", .text = &o->name},
        {"--room", "NAME", "go straight to this room; a player makes it if it is missing", .text = &o->room},
        {"--game", "NAME", "what that room must play", .text = &o->game},
        {"--spectate", .help = "watch, and take no seat", .on = &o->spectates},
        {"--replay", "ID", "watch a stored match; 0 is the newest", .number = &o->replay, .max = INT64_MAX},
        {"--camera", "NAME", "the camera to start with", .choice = &o->camera, .choices = camera_names},
        {"--size", "WxH", "of the window, in pixels", .text = &o->size},
        {"--samples", "N", "for each pixel; 1 is quickest without a GPU", .number = &o->samples, .min = 1,
         .max = 8},
        {"--frames", "N", "exit after N frames that show what was asked for", .number = &o->frames, .min = 1,
         .max = INT32_MAX},
        {"--screenshot", "FILE", "save the last of them as a PNG", .text = &o->screenshot},
        {"--narrate", .help = "print a line of JSON whenever what is shown changes", .on = &o->narrates},
        {"--seed", "N", "for new tracks; random if absent", .number = &o->seed, .max = UINT32_MAX},
        {"--folder", "DIR", "for cached scenes and the saved anchor", .text = &o->folder},
        {"--xr", .help = "play in a headset, through the PC's OpenXR runtime", .on = &o->uses_xr},
        {"--bay", "NAME", "the space that the headset is in", .text = &o->bay},
        {"--trace", "FILE", "write the headset's diagnostic trace", .text = &o->trace},
    };
    const flags_def def = {"chicane-client", "Plays or watches Chicane, in a window or a PC headset.", flags,
                           COUNT_OF(flags)};
    if (!flags_accept(&def, count, arguments, exit_code)) {
        return false;
    }
    reason why;
    if (!check_usage(o, &why)) {
        *exit_code = flags_complain(def.command, &why);
        return false;
    }
    return true;
}

app_def client_options_app(const client_options *options) {
    return (app_def){
        .is_headset = options->uses_xr,
        .dial = udp_dialer_create,
        .seed = (uint32_t)options->seed,
        .server = options->server,
        .name = options->name,
        .bay = options->bay,
        .room = options->room,
        .game = options->game,
        .spectates = options->spectates,
        .watches_replay = options->replay != NO_REPLAY,
        .replay_id = options->replay == NO_REPLAY ? 0 : (uint64_t)options->replay,
        .camera = (camera_kind)options->camera,
    };
}
