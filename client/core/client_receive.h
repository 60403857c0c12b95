/* What the client does with each message from the server. */
#pragma once

#include "client/core/client.h"

/* False for one that is malformed, or that only a client sends. */
bool client_receive(client *client, const message *message);
