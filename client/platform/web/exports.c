#include "client/platform/web/exports.h"

#include "client/net/web_dialer.h"
#include "client/platform/web/report.h"
#include "client/render/renderer.h"
#include "client/sound/mixer.h"

/* A page has one of each, for as long as it is open. */
static struct {
    dialer *dialer;
    spectator *spectator;
    renderer *renderer;
    mixer *mixer;
    app_input input;
    buffer given, returned;
    byte_span message;
    reason why;
} page;

void watch_start(void) {
    page.dialer = web_dialer_create();
    page.spectator = spectator_create(page.dialer);
}

const char *watch_games(void) {
    page.returned.size = 0;
    report_games(&page.returned);
    return buffer_text(&page.returned);
}

uint8_t *watch_reserve(size_t size) {
    page.given.size = 0;
    buffer_reserve(&page.given, size + 1);
    page.given.size = size;
    page.given.data[size] = '\0';
    return page.given.data;
}

uint32_t watch_call(void) {
    return web_dialer_call(page.dialer);
}

void watch_opened(void) {
    web_dialer_opened(page.dialer);
}

void watch_received(void) {
    web_dialer_received(page.dialer, (byte_span){page.given.data, page.given.size});
}

void watch_closed(uint32_t code) {
    web_dialer_closed(page.dialer, code);
}

size_t watch_talk(double now) {
    spectator_talk(page.spectator, now);
    page.message = web_dialer_take_message(page.dialer, now);
    return page.message.size;
}

const uint8_t *watch_message(void) {
    return page.message.data;
}

void watch_choose(double replay_id) {
    spectator_watch(page.spectator, buffer_text(&page.given), (uint64_t)replay_id);
}

void watch_follow(int seat) {
    page.spectator->followed_seat = seat;
    page.spectator->camera.heading = (vec3){0}; /* a cut, and not a swing from the last one's */
}

void watch_use_camera(uint32_t kind) {
    page.spectator->camera.kind = kind % CAMERA_COUNT;
}

void watch_set_orbit(float turn, float tilt, float zoom) {
    camera *camera = &page.spectator->camera;
    camera->turn = turn;
    camera->tilt = tilt;
    camera->zoom = zoom;
}

void watch_point(float x, float y, bool is_down, float wheel) {
    window_input *window = &page.input.window;
    window->pointer = (vec2){x, y};
    window->primary = is_down;
    window->wheel = wheel;
}

void watch_seek(double seconds) {
    page.spectator->replay.tick = seconds * TICKS_PER_SECOND;
}

void watch_set_speed(float speed) {
    page.spectator->replay.speed = speed;
}

void watch_look(double now, int width, int height, float margin, uint32_t boards, bool is_bare) {
    page.input.now = now;
    page.input.window.size = (vec2){(float)width, (float)height};
    spectator_look(page.spectator, &page.input, (picture_setting){margin, boards, is_bare});
    if (page.mixer) {
        mixer_submit(page.mixer, &page.spectator->output.sounds, page.spectator->output.viewer);
    }
}

const char *watch_draw(void) {
    if (!page.renderer) {
        page.renderer = renderer_create(&(renderer_def){0}, &page.why);
    }
    const app_output *output = &page.spectator->output;
    const render_eye eye = {output->viewer, output->fov};
    vec2 size = page.input.window.size;
    const render_target target = {.width = (int)size.x, .height = (int)size.y};
    return page.renderer && renderer_draw(page.renderer, output->list, eye, target, &page.why)
               ? ""
               : page.why.text;
}

const char *watch_report(void) {
    page.returned.size = 0;
    report_spectator(page.spectator, &page.returned);
    return buffer_text(&page.returned);
}

const float *watch_sound(size_t frame_count) {
    if (!page.mixer) {
        page.mixer = mixer_create();
    }
    page.returned.size = 0;
    buffer_reserve(&page.returned, 2 * frame_count * sizeof(float));
    float *samples = (void *)page.returned.data;
    mixer_fill(page.mixer, samples, frame_count);
    return samples;
}
