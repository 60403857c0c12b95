/* The small values that the database keeps as bytes: layouts, rooms' settings, marks and standing spots.
 *
 * These codecs share nothing with the messages that carry the same values, so a message can change freely.
 * To change a stored format, raise its version and rewrite the old rows in a migration in schema.c: the
 * decoders read only today's version. */
#pragma once

#include "proto/net/station.h"
#include "proto/net/status.h"

/* Each appends to `bytes`. */
void stored_layout_encode(layout layout, buffer *bytes);
void stored_settings_encode(room_settings settings, game_options options, buffer *bytes);
void stored_marks_encode(bay_frame frame, buffer *bytes);
void stored_spot_encode(standing_spot spot, buffer *bytes);

/* False for bytes that are empty, damaged or of another version. */
bool stored_layout_decode(const buffer *bytes, layout *layout);
bool stored_settings_decode(const buffer *bytes, room_settings *settings, game_options *options);
bool stored_marks_decode(const buffer *bytes, bay_frame *frame);
bool stored_spot_decode(const buffer *bytes, standing_spot *spot);
