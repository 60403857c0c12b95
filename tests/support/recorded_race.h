/* One race of eight cars, with contact, rail hits, rescues, commands and a finish: see recording.h. */
#pragma once

#include "common/base/reason.h"

bool recorded_race_check(reason *why);
