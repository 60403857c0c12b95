/* What being a headset in a bay allows and forbids. A visitor that has sent no station report, such as a
 * window or a bot, has no place in the physical room, and so none of this binds it. */
#pragma once

#include "server/venue/core/venue_state.h"

bool headset_receive_report(venue *venue, visitor *visitor, const station_report *report, reason *why);

/* Whether it may change what outlasts a booking. Staff give leave in the console, or with the join key, which
 * does not count while a guest has the headset. */
bool headset_has_leave(venue *venue, const visitor *visitor);

bool headset_set_frame(venue *venue, visitor *visitor, const bay_frame *frame, reason *why);

/* A headset plays only in rooms of its own bay, or in one that has no scene yet, which then joins the bay. */
bool headset_bay_has_room(const char *bay, const room *room);
bool headset_may_sit_in(const visitor *visitor, const room *room, reason *why);

bool headset_may_be_ready(const visitor *visitor, reason *why);

/* Where its upload would go: a headset's to its bay, and anyone else's to its room. NULL with a reason. */
scan_slot *headset_upload_target(venue *venue, visitor *visitor, reason *why);
