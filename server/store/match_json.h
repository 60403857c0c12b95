/* A stored match as the HTTP API and the tools show it. */
#pragma once

#include <cjson/cJSON.h>

#include "server/store/store.h"

void match_json_fill(const stored_match *match, cJSON *object);
