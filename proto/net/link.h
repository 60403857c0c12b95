/* One connection's transport, as either end sees it. Nothing above this knows whether it is ENet. */
#pragma once

#include <stdbool.h>

#include "proto/wire.h"

typedef enum {
    CHANNEL_RELIABLE, /* everything arrives, in order */
    CHANNEL_STREAM,   /* packets may be lost, repeated or reordered */
    CHANNEL_COUNT
} link_channel;

/* Why a connection ended. These numbers travel on the wire, in every protocol version: add at the end. */
typedef enum {
    CLOSE_LOST,
    CLOSE_GOODBYE,
    CLOSE_SHUTDOWN,
    CLOSE_FULL,
    CLOSE_UPDATE_CLIENT,
    CLOSE_UPDATE_SERVER,
    CLOSE_WRONG_KEY,
    CLOSE_MALFORMED,
    CLOSE_FLOOD,
    CLOSE_TOO_SLOW,
    CLOSE_REPLACED,
    CLOSE_WRONG_SERVER,
    CLOSE_CODE_COUNT
} close_code;

const char *close_code_text(close_code code);

/* Whether trying again cannot help. */
bool close_code_is_final(close_code code);

enum { LINK_ADDRESS_SIZE = 24, LINK_STALL_SECONDS = 6 };

typedef struct net_link net_link;

struct net_link {
    void (*send)(net_link *link, link_channel channel, byte_span packet);

    /* Tells the other end why. The link may not be used afterwards, and no event follows. */
    void (*close)(net_link *link, close_code code);

    uint32_t (*round_trip_ms)(const net_link *link);
    size_t backlog; /* reliable bytes sent and not yet acknowledged */
    char address[LINK_ADDRESS_SIZE];
    bool can_stall; /* TCP: nothing is lost, but one loss holds up all that follows, at worst for seconds */
    bool is_prompt; /* set by its owner, for a player: the transport may not thin or gather the stream */
    bool is_stream_held; /* for now, nothing is to be sent on the stream channel */
    void *owner;         /* for whoever handles its events */
};

typedef struct {
    enum { LINK_OPENED, LINK_PACKET, LINK_CLOSED } kind;
    net_link *link;
    link_channel channel;
    byte_span packet; /* valid until the next event is asked for */
    close_code code;
} link_event;
