/* What clients may ask, who may ask it, and what it costs them. */
#pragma once

#include "server/venue/venue.h"

void request_handle(venue *venue, visitor *visitor, const message *message);
