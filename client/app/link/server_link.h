/* Getting in: choosing a server, holding the client that talks to it, and keeping its list of rooms fresh. */
#pragma once

#include "client/app/io/app_frame.h"

enum { ADDRESS_SIZE = 256 };

typedef struct {
    dialer *(*dial)(const char *address, reason *why);
    char name[NAME_SIZE];
    char join_key[APP_KEY_SIZE];
    bool is_station;
    seal_key station_key;

    char address[ADDRESS_SIZE];
    client *client;  /* or NULL */
    bool has_failed; /* to dial the address at all */
    reason failure;
    double since; /* the search or the dialling began, or the connection was last open */
    bool takes_only_server;
    double first_found_at;

    room_summary *rooms;
    uint32_t room_count;
    bool has_rooms, is_listing;
    double listed_at;
} reception;

/* Disconnect first. */
void reception_connect(reception *reception, const char *address);

/* Gives up the seat and the connection. */
void reception_disconnect(reception *reception, double now);

/* True once a search has found one server and no other: the player need not be asked. */
bool reception_has_only_server(reception *reception, const frame *frame);

void reception_update(reception *reception, const frame *frame);

/* What has gone wrong that trying again by itself will not mend. */
bool reception_has_failed(const reception *reception, reason *why);

/* Cut off for so long that the player should be offered a way out. */
bool reception_is_long_gone(const reception *reception, double now);

/* Why there is no connection yet. */
reason reception_delay(const reception *reception);

/* Whether the player may take a seat. */
static inline bool reception_is_trusted(const reception *reception) {
    return reception->client && client_is_trusted(reception->client);
}

static inline bool reception_is_open(const reception *reception) {
    return reception->client && reception->client->connection.stage == CONNECTION_OPEN;
}
