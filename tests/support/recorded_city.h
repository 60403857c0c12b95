/* A round of deliveries whose every bit is pinned: see recording.h. */
#pragma once

#include "common/base/reason.h"

bool recorded_city_check(reason *why);
