/* A match's result as a table for people. */
#pragma once

#include "common/base/buffer.h"
#include "proto/entrant.h"

void result_text(const entrant entrants[MAX_SEATS], buffer *text);
