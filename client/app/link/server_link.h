/* The app's link to a server: choosing one, holding the client that talks to it, and listing its rooms. */
#pragma once

#include "client/app/io/app_frame.h"

enum { ADDRESS_SIZE = 256 };

typedef struct {
    dialer *(*dial)(const char *address, reason *why);
    char name[NAME_SIZE];
    char join_key[APP_KEY_SIZE];
    bool is_station;
    seal_key station_key;
    bool has_token;
    player_token token;
    bool is_tied;              /* to its address */
    known_server known_server; /* as of the last disconnection */
    char pairing_token[PAIRING_TOKEN_SIZE];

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
} server_link;

/* Disconnect first. */
void server_link_connect(server_link *server_link, const char *address);

/* Gives up the seat and the connection. */
void server_link_disconnect(server_link *server_link, double now);

/* True once a search has found one server and no other: the player need not be asked. */
bool server_link_has_only_server(server_link *server_link, const app_frame *frame);

void server_link_update(server_link *server_link, const app_frame *frame);

/* What has gone wrong that trying again by itself will not mend. */
bool server_link_has_failed(const server_link *server_link, reason *why);

/* Cut off for so long that the player should be offered a way out. */
bool server_link_has_timed_out(const server_link *server_link, double now);

/* Why there is no connection yet. */
reason server_link_waiting_reason(const server_link *server_link);

/* Whether it is a venue's station, in hands that staff have given no leave to set it up or quit. */
bool server_link_is_supervised(const server_link *server_link);

/* Whether the player may take a seat. */
static inline bool server_link_is_trusted(const server_link *server_link) {
    return server_link->client && client_is_trusted(server_link->client);
}

static inline bool server_link_is_open(const server_link *server_link) {
    return server_link->client && server_link->client->connection.stage == CONNECTION_OPEN;
}
