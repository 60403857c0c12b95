/* A layout, a room's settings and a bay's marks as the store keeps them: a version, and then the wire's form.
 */
#pragma once

#include "proto/net/station.h"
#include "proto/net/status.h"

void stored_layout_encode(layout layout, buffer *bytes);
void stored_settings_encode(room_settings settings, game_options options, buffer *bytes);
void stored_marks_encode(bay_frame frame, buffer *bytes);

/* False for bytes that are empty, damaged or of another version. */
bool stored_layout_decode(const buffer *bytes, layout *layout);
bool stored_settings_decode(const buffer *bytes, room_settings *settings, game_options *options);
bool stored_marks_decode(const buffer *bytes, bay_frame *frame);
