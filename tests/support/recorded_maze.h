/* Eight runners who blunder about at random, with a pause, drops and a leaver, until the last coin has gone.
 */
#pragma once

#include "common/base/reason.h"

bool recorded_maze_check(reason *why);
