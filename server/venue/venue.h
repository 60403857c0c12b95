/* Everything that the daemon hosts: the rooms, and the visitors in them.
 *
 * A venue has no socket, clock or thread. It is given link events and ticks, and hands slow work to a runner,
 * so the daemon and the network simulator run the very same code. All its time-outs are counted in ticks. */
#pragma once

#include "server/venue/core/venue_state.h"

enum {
    VENUE_SPARE_VISITORS = 32,      /* past `max_clients`, so that newcomers can show their keys */
    VENUE_SPECTATORS_PER_HOST = 32, /* but for the server's own machine */
    VENUE_CHALLENGES_PER_TICK = 4,
    VENUE_PIECES_PER_TICK = 48,
};

typedef struct {
    const char *name;
    const char *join_key;
    const char *server_key; /* the secret by which stations know it, as text */
    uint32_t max_clients, max_rooms;
    store *store, *reader, *long_reader; /* connections to one database, one for each lane of jobs */
    job_runner runner;
    uint64_t seed; /* for matches, not for keys */
} venue_def;

venue *venue_create(const venue_def *def);

/* Closes every connection and queues the last saves. Free it once its jobs have all finished. */
void venue_stop(venue *venue);
void venue_free(venue *venue);

void venue_handle(venue *venue, const link_event *event);
void venue_tick(venue *venue);

/* For one that has just joined: closes any earlier connection with its token. On a full server a key holder
 * takes a spectator's place, so however many people watch, a player can come back. False if it was turned
 * away. */
bool venue_welcome(venue *venue, visitor *newcomer);
