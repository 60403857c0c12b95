/* Why the venue refuses a change with several parts, and which part is to blame. */
#pragma once

#include "common/base/reason.h"

typedef struct {
    char field[64]; /* as the API names it, such as "players[2].station"; or empty */
    reason why;
} conflict;

/* Passes `is_done` on, and when it is false blames the field:
 * `blame(conflict, "name", room_admin_rename(venue, room, name, &conflict->why)) && ...` */
bool blame(conflict *conflict, const char *field, bool is_done);
