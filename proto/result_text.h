/* A match's result as a table for people. */
#pragma once

#include "proto/status.h"

void result_text(const entrant entrants[MAX_SEATS], buffer *text);
