/* A room to and from the store: its settings, scene and world, and any build that was asked for. */
#pragma once

#include "server/room/room.h"

/* Adds it to the open change, if it differs from what was last saved. */
void room_save(room *room);

/* For a new room. Slow: for start-up. */
void room_restore(room *room, const stored_room *stored);
