/* One race of eight cars, with contact, rail hits, rescues, commands and a finish, whose every bit is pinned.
 *
 * Its world is stored as bytes and its inputs are a script, so tuning, sample tracks and drivers are free to
 * change. If the check fails, stored replays no longer play: undo the change, or make it a new rules version.
 */
#pragma once

#include "common/base/reason.h"

bool recorded_race_check(reason *why);
