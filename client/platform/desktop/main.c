/* `chicane-client`: the app in a window, or in a PC's headset. */

#include <SDL2/SDL.h>
#include <errno.h>
#include <sodium.h>
#include <sys/stat.h>

#include "client/net/server_file.h"
#include "client/net/station_key.h"
#include "client/platform/desktop/pc_headset.h"
#include "client/platform/desktop/speaker.h"
#include "client/platform/desktop/window.h"
#include "client/platform/scene_folder.h"
#include "common/base/flags.h"

static bool read_key(const char *path, buffer *key, reason *why) {
    if (!buffer_drain(key, fopen(path, "rb"), APP_KEY_SIZE - 1, why) ||
        (key->size == 0 && !refuse(why, "the file is empty"))) {
        reason_prefix(why, "%s: ", path);
        return false;
    }
    return true;
}

static bool run(const client_options *options, reason *why) {
    if (options->folder && mkdir(options->folder, 0700) != 0 && errno != EEXIST) {
        return refuse(why, "%s: %s", options->folder, strerror(errno));
    }
    bool is_station = options->pairs || options->uses_xr;
    if (!options->folder && is_station) {
        return refuse(why, "there is no home folder to keep the station's key in; give --folder");
    }
    seal_key station_key;
    server_file server_file;
    known_server known = {0};
    const char *name = options->uses_xr ? "headset" : "window";
    if (is_station && !(station_key_load(options->folder, name, &station_key, why) &&
                        server_file_open(&server_file, options->folder, name, &known, why))) {
        return false;
    }
    buffer key = {0};
    if (options->key_file && !read_key(options->key_file, &key, why)) {
        buffer_free(&key);
        return false;
    }
    app_def def = client_options_app(options);
    def.join_key = options->key_file ? buffer_text(&key) : NULL;
    def.station_key = is_station ? &station_key : NULL;
    def.known_server = known;
    def.cache = scene_folder_cache(options->folder);
    app *app = app_create(&def);
    buffer_free(&key);
    speaker speaker = speaker_open();
    bool is_done = (options->uses_xr ? pc_headset_run : window_run)(app, options, speaker.mixer, why);
    speaker_close(&speaker);
    app_free(app);
    return is_done;
}

int main(int count, char **arguments) {
    if (sodium_init() < 0 || SDL_Init(SDL_INIT_EVENTS) != 0) {
        fprintf(stderr, "chicane-client: libsodium or SDL cannot start\n");
        return EXIT_REFUSED;
    }
    client_options options;
    int exit_code = EXIT_DONE;
    if (client_options_accept(&options, count - 1, arguments + 1, &exit_code)) {
        char *usual_folder = options.folder ? NULL : SDL_GetPrefPath("", "chicane");
        options.folder = options.folder ? options.folder : usual_folder;
        reason why;
        if (!run(&options, &why)) {
            fprintf(stderr, "chicane-client: %s\n", why.text);
            exit_code = EXIT_REFUSED;
        }
        SDL_free(usual_folder);
    }
    SDL_Quit();
    return exit_code;
}
