#include "client/platform/desktop/window.h"

#include <errno.h>

#include "client/platform/clock.h"
#include "client/platform/desktop/controls.h"
#include "client/render/picture.h"

#define SHORTEST_FRAME 0.004 /* where nothing else holds the rate down */
#define HIDDEN_FRAME 0.015

/* How long --frames waits for something to show. */
#define CONNECTING_PATIENCE 10.0
#define LOADING_PATIENCE 120.0

typedef struct {
    app *app;
    const client_options *options;
    mixer *mixer;

    SDL_Window *window;
    SDL_GLContext context;
    renderer *renderer;
    controls controls;
    finder finder;
    bool is_searching, cannot_search;
    reason search_notice;

    buffer narration;
    double now, waiting_since;
    int64_t frames_shown;
    bool is_done;
} session;

static gl_function find_function(const char *name) {
    return (gl_function)SDL_GL_GetProcAddress(name);
}

static bool open_window(session *session, reason *why) {
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) {
        return refuse(why, "cannot open a window: %s", SDL_GetError());
    }
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); /* without it, there are still the keys */
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    const client_options *options = session->options;
    session->window = SDL_CreateWindow("Chicane", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                       options->width, options->height,
                                       SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    session->context = session->window ? SDL_GL_CreateContext(session->window) : NULL;
    if (!session->context) {
        return refuse(why, "cannot open a window with OpenGL ES 3: %s", SDL_GetError());
    }
    SDL_GL_SetSwapInterval(1);
    session->renderer = renderer_create(
        &(renderer_def){.find_function = find_function, .samples = (int)options->samples}, why);
    return session->renderer != NULL;
}

static void close_window(session *session) {
    if (session->is_searching) {
        finder_stop(&session->finder);
    }
    buffer_free(&session->narration);
    renderer_free(session->renderer);
    if (session->context) {
        SDL_GL_DeleteContext(session->context);
    }
    if (session->window) {
        SDL_DestroyWindow(session->window);
    }
}

static void search(session *session, bool is_wanted) {
    if (is_wanted && !session->is_searching && !session->cannot_search) {
        session->is_searching = finder_start(&session->finder, (uint16_t)session->options->discovery_port,
                                             &session->search_notice);
        session->cannot_search = !session->is_searching;
    } else if (!is_wanted && session->is_searching) {
        finder_stop(&session->finder);
        session->is_searching = false;
    }
    if (session->is_searching) {
        finder_update(&session->finder, session->now);
    }
}

static void narrate(session *session) {
    buffer line = {0};
    app_describe(session->app, &line);
    if (strcmp(buffer_text(&line), buffer_text(&session->narration)) != 0) {
        fputs(buffer_text(&line), stdout);
        fflush(stdout);
    }
    buffer_free(&session->narration);
    session->narration = line;
}

static bool save_screenshot(const char *path, render_target target, reason *why) {
    picture picture = picture_of_target(target);
    buffer png = {0};
    picture_encode_png(&picture, &png);
    picture_free(&picture);
    FILE *file = fopen(path, "wb");
    bool is_written = file && fwrite(png.data, 1, png.size, file) == png.size;
    is_written = file && fclose(file) == 0 && is_written;
    if (!is_written) {
        reason_set(why, "%s: %s", path, strerror(errno));
    }
    buffer_free(&png);
    return is_written;
}

static bool count_frame(session *session, const app_output *output, render_target target, reason *why) {
    if (output->is_showing) {
        session->waiting_since = session->now;
        session->is_done = ++session->frames_shown == session->options->frames;
        const char *path = session->options->screenshot;
        return !session->is_done || !path || save_screenshot(path, target, why);
    }
    const client *client = app_client(session->app);
    bool is_connected = client && client->connection.stage == CONNECTION_OPEN;
    double patience = is_connected ? LOADING_PATIENCE : CONNECTING_PATIENCE;
    return (!output->is_hopeless && session->now - session->waiting_since < patience) ||
           refuse(why, "%s", output->obstacle);
}

static bool present(session *session, const app_output *output, reason *why) {
    vec2 size = session->controls.input.size;
    render_target target = {.width = (int)size.x, .height = (int)size.y};
    bool counts_frames = session->options->frames > 0;
    bool is_hidden = !counts_frames && SDL_GetWindowFlags(session->window) & SDL_WINDOW_MINIMIZED;
    if (!is_hidden) {
        if (!renderer_draw(session->renderer, output->list, (render_eye){output->viewer, output->fov}, target,
                           why) ||
            (counts_frames && !count_frame(session, output, target, why))) {
            return false;
        }
        SDL_GL_SwapWindow(session->window);
    }
    double spare = session->now + (is_hidden ? HIDDEN_FRAME : SHORTEST_FRAME) - seconds_now();
    SDL_Delay((Uint32)(1000 * fmax(spare, 0.0)));
    return true;
}

static bool run_frame(session *session, reason *why) {
    double before = session->now;
    session->now = seconds_now();
    if (!controls_poll(&session->controls, session->window, (float)(session->now - before))) {
        session->is_done = true;
        return session->options->frames == 0 || refuse(why, "stopped before the last frame");
    }
    const app_input input = {
        .now = session->now,
        .window = session->controls.input,
        .servers = session->finder.servers,
        .server_count = session->is_searching ? session->finder.server_count : 0,
        .notices = {session->cannot_search ? session->search_notice.text : NULL},
    };
    const app_output *output = app_update(session->app, &input);
    session->is_done = output->requests.quits;
    mixer_submit(session->mixer, &output->sounds, output->viewer);
    controls_rumble(&session->controls, output->sounds.pulse);
    search(session, output->is_searching);
    if (!present(session, output, why)) {
        return false;
    }
    if (session->options->narrates) {
        narrate(session);
    }
    return true;
}

bool window_run(app *app, const client_options *options, mixer *mixer, reason *why) {
    session session = {.app = app, .options = options, .mixer = mixer};
    bool is_well = open_window(&session, why);
    session.now = session.waiting_since = seconds_now();
    while (is_well && !session.is_done) {
        is_well = run_frame(&session, why);
    }
    close_window(&session);
    return is_well;
}
