/* How a client reaches its server. The core has no socket of its own, so each platform brings one of these.
 */
#pragma once

#include "proto/net/link.h"

typedef struct dialer dialer;

struct dialer {
    /* Forgets any earlier link, and tries once more from a new socket. LINK_OPENED follows if it is answered.
     */
    void (*dial)(dialer *dialer);

    /* Once for each update: receive, take events until there are none, send, flush. None of them blocks. */
    void (*receive)(dialer *dialer);
    bool (*next_event)(dialer *dialer, link_event *event);
    void (*flush)(dialer *dialer);

    void (*free)(dialer *dialer);
};
