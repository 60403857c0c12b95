/* The whole server, kept running from one input to the next, with a bystander who races in a room of their
 * own. */
#pragma once

#include "server/api/api.h"
#include "tests/support/arcade.h"

#define BYSTANDERS_ROOM "bystander's"
#define LIVE_OPERATOR_KEY "the-key-of-the-operator"

arcade *live_venue(void);
void live_venue_close(void);

/* For its HTTP routes. At first Ann has a result, stations 1 and 2 are paired, and a third shows the code
 * 1234. Each call gives a gate with no password, session or wrong try. */
api_context *live_venue_routes(void);

/* Nothing that anyone else sends may cost the bystander the connection, or a hash check. */
void live_venue_require_undisturbed(void);
