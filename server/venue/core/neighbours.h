/* Tells each headset where the others near it are, so that two players do not strike each other. */
#pragma once

#include "server/venue/core/venue_state.h"

/* Notes where a headset is, and answers with the nearest worn headsets of its bay. Ignores one that is not
 * aligned, whose places mean nothing there. */
void neighbours_exchange(const venue *venue, visitor *headset, const whereabouts *own);
