/* Reaches a server over ENet. */
#pragma once

#include "client/core/dialer.h"

/* `address` is "HOST:PORT", or "HOST" for the usual port. A name is looked up once, here. */
dialer *udp_dialer_create(const char *address, reason *why);
