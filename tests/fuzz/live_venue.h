/* The whole server, kept running from one input to the next, with a bystander who races in a room of their
 * own. */
#pragma once

#include "tests/support/arcade.h"

#define BYSTANDERS_ROOM "bystander's"

arcade *live_venue(void);
void live_venue_close(void);

/* Nothing that anyone else sends may cost the bystander the connection, or a hash check. */
void live_venue_require_undisturbed(void);
