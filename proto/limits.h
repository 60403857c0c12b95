/* Sizes that both ends of a connection agree on. */
#pragma once

enum {
    NAME_SIZE = 48, /* of a player or a room, in bytes of UTF-8 with the terminator */
    GAME_NAME_SIZE = 16,
    DEFAULT_PORT = 47820,

    DATAGRAM_MAX_SIZE = 1200,
    PACKET_MAX_SIZE = 1168, /* the most that ENet puts in such a datagram without fragmenting it */
    PIECE_SIZE = 1024,      /* of anything that is sent in pieces or slices */

    /* How far ahead of the server an input may be, and so how far a client predicts: 0.8 s. */
    MAX_LEAD_TICKS = 96,
    SNAPSHOT_MAX_FRAMES = 64,
    TICKS_PER_PACKET = 2,    /* snapshots and inputs both travel 60 times a second */
    TICKS_PER_KEEPALIVE = 6, /* when there are none, a keepalive shows that the link is alive */
};
