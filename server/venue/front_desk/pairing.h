/* How a headset becomes a station. It proves its key in the handshake; one that the desk does not know may
 * only watch, and shows a code. Staff approve the code that they see in the headset. The join key is trust
 * enough, so one that also has that is paired at once, unless it was revoked. */
#pragma once

#include "server/venue/core/venue_state.h"

enum {
    PAIRING_CODES_PER_HOST = 4,
    PAIRING_CODE_TICKS = 30 * TICKS_PER_SECOND, /* how long a code outlives its connection */
};

/* For one that has just joined: sets what it may do. */
void pairing_greet(venue *venue, visitor *visitor);

/* Its code, made if it has none; or NULL when too many are waiting. Asking keeps it alive. */
const applicant *pairing_apply(venue *venue, const visitor *visitor);
void pairing_forget_absent(venue *venue);

/* An empty `name` or `bay` leaves the choice to the headset. NULL with a reason. */
station *pairing_approve(venue *venue, const char *code, const char *name, const char *bay, reason *why);

/* It loses its seat and its booking at once, and shows a new code. */
void pairing_revoke(venue *venue, station *revoked);
