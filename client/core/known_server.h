/* The server that a station is paired with. The station refuses any other, before it says who is playing.
 *
 * It learns the id when a server says that it is paired, and forgets it when that same server says that it no
 * longer is. Where the id is kept between runs is the platform's business. */
#pragma once

#include "proto/content_id.h"

typedef struct {
    content_id id; /* none: it takes any server */

    /* Called with each new id, or none. May be NULL. */
    void (*keep)(void *context, content_id id);
    void *context;
} known_server;
