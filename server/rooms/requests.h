/* What clients may ask, who may ask it, and what it costs them. */
#pragma once

#include "server/rooms/venue.h"

void request_handle(venue *venue, visitor *visitor, const message *message);
