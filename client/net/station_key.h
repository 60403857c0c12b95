/* The secret that makes a headset the same station after every restart. It never leaves its file. */
#pragma once

#include "common/base/reason.h"
#include "proto/net/seal.h"

/* Makes the file if it is missing. A damaged one is refused, and not replaced. */
bool station_key_load(const char *folder, const char *name, seal_key *key, reason *why);
