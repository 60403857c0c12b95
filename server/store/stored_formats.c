#include "server/store/stored_formats.h"

enum { SETTINGS_VERSION = 1, LAYOUT_VERSION = 1, FRAME_VERSION = 1 };

static void wire_version(wire *wire, uint32_t expected) {
    uint32_t version = expected;
    wire_bits(wire, &version, 8);
    wire_require(wire, version == expected);
}

static bool wire_stored_layout(wire *wire, layout *layout) {
    wire_version(wire, LAYOUT_VERSION);
    wire_layout(wire, layout);
    return wire_finish(wire);
}

void stored_layout_encode(layout layout, buffer *bytes) {
    wire writer = wire_appender(bytes);
    wire_stored_layout(&writer, &layout);
}

bool stored_layout_decode(const buffer *bytes, layout *layout) {
    wire reader = wire_reader(bytes->data, bytes->size);
    return wire_stored_layout(&reader, layout);
}

static bool wire_stored_settings(wire *wire, room_settings *settings, game_options *options) {
    wire_version(wire, SETTINGS_VERSION);
    wire_room_settings(wire, settings);
    wire_game_options(wire, options);
    return wire_finish(wire);
}

void stored_settings_encode(room_settings settings, game_options options, buffer *bytes) {
    wire writer = wire_appender(bytes);
    wire_stored_settings(&writer, &settings, &options);
}

bool stored_settings_decode(const buffer *bytes, room_settings *settings, game_options *options) {
    wire reader = wire_reader(bytes->data, bytes->size);
    return wire_stored_settings(&reader, settings, options);
}

static bool wire_stored_frame(wire *wire, bay_frame *frame) {
    wire_version(wire, FRAME_VERSION);
    wire_bay_frame(wire, frame);
    return wire_finish(wire);
}

void stored_marks_encode(bay_frame frame, buffer *bytes) {
    wire writer = wire_appender(bytes);
    wire_stored_frame(&writer, &frame);
}

bool stored_marks_decode(const buffer *bytes, bay_frame *frame) {
    wire reader = wire_reader(bytes->data, bytes->size);
    return wire_stored_frame(&reader, frame);
}
