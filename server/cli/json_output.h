/* What a command prints under --json. Build the document with common/json/json_write.h. */
#pragma once

#include "common/json/json_write.h"

/* Writes an object to standard output, and deletes it. */
void json_output(cJSON *object);
