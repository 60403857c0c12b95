/* One match of Curveball, with spin, late and false claims, a blackout, a pause and a win: see recording.h.
 */
#pragma once

#include "common/base/reason.h"

bool recorded_curveball_check(reason *why);
