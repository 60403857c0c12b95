#include "client/app/link/server_link.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#define SECOND_ANSWER_SECONDS 0.7 /* how long a second server is given to answer */
#define LIST_SECONDS 2.0
#define LONG_GONE_SECONDS 10.0

void server_link_disconnect(server_link *server_link, double now) {
    if (server_link_is_open(server_link) && server_link->client->is_in_room) {
        client_leave(server_link->client);
        client_update(server_link->client, now);
    }
    if (server_link->client) {
        const connection *connection = &server_link->client->connection;
        server_link->known_server = connection->known;
        if (!connection->identity.has_link) {
            server_link->pairing_token[0] = '\0';
        }
        client_free(server_link->client);
    }
    free(server_link->rooms);
    server_link->client = NULL;
    server_link->rooms = NULL;
    server_link->room_count = 0;
    server_link->has_rooms = server_link->is_listing = server_link->has_failed =
        server_link->takes_only_server = false;
    server_link->since = now;
}

void server_link_connect(server_link *server_link, const char *address) {
    if (address != server_link->address) {
        text_copy(server_link->address, sizeof server_link->address, address);
    }
    const client_def def = {
        .dialer = server_link->dial(address, &server_link->failure),
        .name = server_link->name[0] != '\0' ? server_link->name : NULL,
        .join_key = server_link->join_key[0] != '\0' ? server_link->join_key : NULL,
        .station_key = server_link->is_station ? &server_link->station_key : NULL,
        .token = server_link->has_token ? &server_link->token : NULL,
        .known_server = server_link->known_server,
        .pairing_token = server_link->pairing_token,
        .wants_ghosts = true,
    };
    server_link->has_failed = !def.dialer;
    server_link->client = def.dialer ? client_create(&def) : NULL;
}

bool server_link_has_only_server(server_link *server_link, const app_frame *frame) {
    if (frame->input->server_count != 1) {
        server_link->first_found_at = frame->now;
    }
    return server_link->takes_only_server && frame->now - server_link->first_found_at > SECOND_ANSWER_SECONDS;
}

/* The client's list is empty while it is being asked for, so the menu shows a copy. */
static void list_rooms(server_link *server_link, double now) {
    client *client = server_link->client;
    if (server_link->is_listing) {
        free(server_link->rooms);
        server_link->room_count = client->room_count;
        server_link->rooms =
            client->rooms ? memory_copy(client->rooms, client->room_count, sizeof *client->rooms) : NULL;
        server_link->has_rooms = true;
        server_link->is_listing = false;
    } else if (!client->is_in_room &&
               (!server_link->has_rooms || now - server_link->listed_at > LIST_SECONDS)) {
        server_link->is_listing = client_list_rooms(client);
        server_link->listed_at = now;
    }
}

void server_link_update(server_link *server_link, const app_frame *frame) {
    if (!server_link_is_open(server_link)) {
        server_link->is_listing = false;
        return;
    }
    server_link->since = frame->now;
    if (client_is_settled(server_link->client)) {
        list_rooms(server_link, frame->now);
    }
}

bool server_link_has_failed(const server_link *server_link, reason *why) {
    if (server_link->has_failed) {
        *why = server_link->failure;
        return true;
    }
    if (server_link->client && server_link->client->connection.stage == CONNECTION_FAILED) {
        reason_set(why, "%s", close_code_text(server_link->client->connection.closed_for));
        return true;
    }
    return false;
}

bool server_link_is_supervised(const server_link *server_link) {
    const client *client = server_link->client;
    if (!client) {
        return !content_id_is_none(server_link->known_server.id) && server_link->join_key[0] == '\0';
    }
    return !content_id_is_none(client->connection.known.id) && !client_has_leave(client);
}

bool server_link_has_timed_out(const server_link *server_link, double now) {
    return !server_link_is_open(server_link) && now - server_link->since > LONG_GONE_SECONDS;
}

reason server_link_waiting_reason(const server_link *server_link) {
    reason why;
    if (!server_link->client) {
        reason_set(&why, "no server has been chosen or found on this network");
    } else if (server_link->client->connection.closed_for == CLOSE_LOST) {
        reason_set(&why, "no answer from %s; check the network, and that the server is running",
                   server_link->address);
    } else {
        reason_set(&why, "%s", close_code_text(server_link->client->connection.closed_for));
    }
    return why;
}
