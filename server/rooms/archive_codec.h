/* A layout, a room's settings and a bay's marks as the store keeps them: a version, and then the wire's form.
 */
#pragma once

#include "proto/station.h"
#include "proto/status.h"

void archive_encode_layout(layout layout, buffer *bytes);
void archive_encode_settings(room_settings settings, game_options options, buffer *bytes);
void archive_encode_frame(bay_frame frame, buffer *bytes);

/* False for bytes that are empty, damaged or of another version. */
bool archive_decode_layout(const buffer *bytes, layout *layout);
bool archive_decode_settings(const buffer *bytes, room_settings *settings, game_options *options);
bool archive_decode_frame(const buffer *bytes, bay_frame *frame);
