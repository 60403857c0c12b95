/* A stored match as the HTTP API and the tools show it. */
#pragma once

#include <cjson/cJSON.h>

#include "server/store/store.h"

void match_json_fill(const stored_match *match, cJSON *object);

/* In hexadecimal; none is null. */
void json_add_content_id(cJSON *object, const char *key, content_id id);
