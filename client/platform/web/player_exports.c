/* /play: the app, with the page's script for its platform. */

#include <cjson/cJSON.h>
#include <sodium.h>
#include <string.h>

#include "client/app/input/held_keys.h"
#include "client/platform/web/exports.h"
#include "client/platform/web/page.h"

static held_keys held;
static float key_steer;
static content_id known_server_id;

static dialer *lend_dialer(__attribute__((unused)) const char *address, __attribute__((unused)) reason *why) {
    return page.dialer;
}

/* NULL for one that is absent or empty. */
static const char *text_in(const cJSON *object, const char *key) {
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
    return text && text[0] != '\0' ? text : NULL;
}

static bool read_hex(const char *hex, uint8_t *bytes, size_t size) {
    return hex && strlen(hex) == 2 * size &&
           sodium_hex2bin(bytes, size, hex, 2 * size, NULL, NULL, NULL) == 0;
}

static void keep_server(__attribute__((unused)) void *context, content_id id) {
    known_server_id = id;
}

void player_start(void) {
    cJSON *given = cJSON_Parse(buffer_text(&page.given));
    seal_key station_key;
    player_token token;
    if (!read_hex(text_in(given, "knownServer"), known_server_id.bytes, sizeof known_server_id.bytes)) {
        known_server_id = (content_id){0};
    }
    const app_def def = {
        .is_headset = cJSON_IsTrue(cJSON_GetObjectItem(given, "isHeadset")),
        .dial = lend_dialer,
        .seed = randombytes_random(),
        .server = text_in(given, "server"),
        .is_tied_to_server = true,
        .join_key = text_in(given, "joinKey"),
        .token = read_hex(text_in(given, "token"), token.bytes, sizeof token.bytes) ? &token : NULL,
        .station_key = read_hex(text_in(given, "stationKey"), station_key.bytes, sizeof station_key.bytes)
                           ? &station_key
                           : NULL,
        .known_server = {.id = known_server_id, .keep = keep_server},
        .pairing_token = text_in(given, "pairingToken"),
        .name = text_in(given, "name"),
        .bay = text_in(given, "bay"),
        .room = text_in(given, "room"),
        .game = text_in(given, "game"),
    };
    if (page.app) {
        app_free(page.app);
    }
    page.app = app_create(&def);
    page.output = NULL;
    cJSON_Delete(given);
}

void player_press(uint32_t press) {
    page.input.window.pressed[press % PRESS_COUNT] = true;
}

void player_hold_keys(float x, float y, bool space, bool shift) {
    held.arrows = (vec2){x, y};
    held.space = space;
    held.shift = shift;
}

void player_hold_gamepad(float cross_x, float cross_y, float stick_x, float stick_y, float left_trigger,
                         float right_trigger) {
    held.cross = (vec2){cross_x, cross_y};
    held.stick = (vec2){stick_x, stick_y};
    held.left_trigger = left_trigger;
    held.right_trigger = right_trigger;
}

void player_use_touch(float touch_scale) {
    page.input.window.touch_scale = touch_scale;
}

void player_touch(uint32_t slot, float x, float y, bool is_down) {
    page.input.window.fingers[slot % MAX_FINGERS] = (finger){is_down, {x, y}};
}

void player_update(double now) {
    window_input *window = &page.input.window;
    held_keys_apply(&held, (float)(now - page.input.now), &key_steer, window);
    page.input.now = now;
    page_take_output(app_update(page.app, &page.input));
    memset(window->pressed, 0, sizeof window->pressed);
}

void player_keep_up(double now) {
    app_keep_up(page.app, now);
}

const char *player_describe(void) {
    page.returned.size = 0;
    app_describe(page.app, &page.returned);
    return buffer_text(&page.returned);
}

const char *player_known_server(void) {
    static char hex[2 * sizeof known_server_id + 1];
    return content_id_is_none(known_server_id)
               ? ""
               : sodium_bin2hex(hex, sizeof hex, known_server_id.bytes, sizeof known_server_id.bytes);
}

const float *player_pulse(void) {
    return &page.output->sounds.pulse.strength;
}
