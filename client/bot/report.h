/* The figures of a run, as `chicane-bot --json` prints them. */
#pragma once

#include "client/bot/crew.h"

void report_json(crew *const *crews, int crew_count, buffer *text);
