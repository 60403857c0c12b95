#include "client/platform/web/page.h"

#include <sodium.h>

#include "client/net/web_dialer.h"
#include "client/platform/web/exports.h"

web_page page;

static void keep_dialer(__attribute__((unused)) dialer *dialer) {
}

bool page_start(void) {
    page.dialer = web_dialer_create();
    page.dialer->free = keep_dialer;
    return sodium_init() >= 0;
}

uint8_t *page_reserve(size_t size) {
    page.given.size = 0;
    buffer_reserve(&page.given, size + 1);
    page.given.size = size;
    page.given.data[size] = '\0';
    return page.given.data;
}

uint32_t page_call(void) {
    return web_dialer_call(page.dialer);
}

void page_opened(void) {
    web_dialer_opened(page.dialer);
}

void page_received(void) {
    web_dialer_received(page.dialer, (byte_span){page.given.data, page.given.size});
}

void page_closed(uint32_t code) {
    web_dialer_closed(page.dialer, code);
}

size_t page_take_message(double now) {
    page.message = web_dialer_take_message(page.dialer, now);
    return page.message.size;
}

const uint8_t *page_message(void) {
    return page.message.data;
}

void page_resize(int width, int height) {
    page.input.window.size = (vec2){(float)width, (float)height};
}

void page_point(float x, float y, bool primary, bool secondary, float wheel) {
    window_input *window = &page.input.window;
    window->pointer = (vec2){x, y};
    window->primary = primary;
    window->secondary = secondary;
    window->wheel += wheel;
}

void page_take_output(const app_output *output) {
    page.output = output;
    page.input.window.wheel = 0.0f;
    if (page.mixer) {
        mixer_submit(page.mixer, &output->sounds, output->viewer);
    }
}

renderer *page_renderer(void) {
    if (!page.renderer) {
        page.renderer = renderer_create(&(renderer_def){0}, &page.why);
    }
    return page.renderer;
}

const char *page_draw(void) {
    const render_eye eye = {page.output->viewer, page.output->fov};
    vec2 size = page.input.window.size;
    const render_target target = {.width = (int)size.x, .height = (int)size.y};
    bool is_drawn =
        page_renderer() && renderer_draw(page.renderer, page.output->list, eye, target, &page.why);
    return is_drawn ? "" : page.why.text;
}

const float *page_sound(size_t frame_count) {
    if (!page.mixer) {
        page.mixer = mixer_create();
    }
    page.returned.size = 0;
    buffer_reserve(&page.returned, 2 * frame_count * sizeof(float));
    float *samples = (void *)page.returned.data;
    mixer_fill(page.mixer, samples, frame_count);
    return samples;
}
