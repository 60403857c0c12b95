/* All that the page's script can call: page/engine.js is the other side. Nothing here calls back into it, so
 * these files are plain C, which the host's compiler, linter and tests take as they do any other.
 *
 * Times are seconds on the page's clock, and sizes are the canvas's pixels. A text or a block that is
 * returned is good until the next call. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Emscripten exports what is marked as used. */
#define EXPORTED __attribute__((used))

EXPORTED void watch_start(void);
EXPORTED const char *watch_games(void);

/* Where the script puts a message or a text for the next call that takes one. */
EXPORTED uint8_t *watch_reserve(size_t size);

/* The socket: see web_dialer.h. */
EXPORTED uint32_t watch_call(void);
EXPORTED void watch_opened(void);
EXPORTED void watch_received(void);
EXPORTED void watch_closed(uint32_t code);

/* Acts on the socket's news. Returns the size of a message to send, which is at watch_message. */
EXPORTED size_t watch_talk(double now);
EXPORTED const uint8_t *watch_message(void);

/* Takes the room's name. */
EXPORTED void watch_choose(double replay_id);
EXPORTED void watch_follow(int seat);
EXPORTED void watch_use_camera(uint32_t kind);
EXPORTED void watch_set_orbit(float turn, float tilt, float zoom);
EXPORTED void watch_point(float x, float y, bool is_down, float wheel);
EXPORTED void watch_seek(double seconds);
EXPORTED void watch_set_speed(float speed);

/* Call this, then either or both of the next two, with nothing between. */
EXPORTED void watch_look(double now, int width, int height, float margin, uint32_t boards, bool is_bare);

/* Needs a current GL context. Returns "", or why it cannot. */
EXPORTED const char *watch_draw(void);
EXPORTED const char *watch_report(void);

/* Stereo samples at 48 kHz, left then right. Nothing is mixed until this is first called. */
EXPORTED const float *watch_sound(size_t frame_count);
