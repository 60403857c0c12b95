/* The figures of a run, as `chicane-bot --json` prints them. */
#pragma once

#include "client/bot/bot_group.h"

void report_json(bot_group *const *bot_groups, int bot_group_count, buffer *text);
