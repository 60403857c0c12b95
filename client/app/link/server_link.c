#include "client/app/link/server_link.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#define SECOND_ANSWER_SECONDS 0.7 /* how long a second server is given to answer */
#define LIST_SECONDS 2.0
#define LONG_GONE_SECONDS 10.0

void reception_disconnect(reception *reception, double now) {
    if (reception_is_open(reception) && reception->client->is_in_room) {
        client_leave(reception->client);
        client_update(reception->client, now);
    }
    if (reception->client) {
        client_free(reception->client);
    }
    free(reception->rooms);
    reception->client = NULL;
    reception->rooms = NULL;
    reception->room_count = 0;
    reception->has_rooms = reception->is_listing = reception->has_failed = reception->takes_only_server =
        false;
    reception->since = now;
}

void reception_connect(reception *reception, const char *address) {
    if (address != reception->address) {
        text_copy(reception->address, sizeof reception->address, address);
    }
    const client_def def = {
        .dialer = reception->dial(address, &reception->failure),
        .name = reception->name[0] != '\0' ? reception->name : NULL,
        .join_key = reception->join_key[0] != '\0' ? reception->join_key : NULL,
        .station_key = reception->is_station ? &reception->station_key : NULL,
        .wants_ghosts = true,
    };
    reception->has_failed = !def.dialer;
    reception->client = def.dialer ? client_create(&def) : NULL;
}

bool reception_has_only_server(reception *reception, const frame *frame) {
    if (frame->input->server_count != 1) {
        reception->first_found_at = frame->now;
    }
    return reception->takes_only_server && frame->now - reception->first_found_at > SECOND_ANSWER_SECONDS;
}

/* The client's list is empty while it is being asked for, so the menu shows a copy. */
static void list_rooms(reception *reception, double now) {
    client *client = reception->client;
    if (reception->is_listing) {
        free(reception->rooms);
        reception->room_count = client->room_count;
        reception->rooms =
            client->rooms ? memory_copy(client->rooms, client->room_count, sizeof *client->rooms) : NULL;
        reception->has_rooms = true;
        reception->is_listing = false;
    } else if (!client->is_in_room && (!reception->has_rooms || now - reception->listed_at > LIST_SECONDS)) {
        reception->is_listing = client_list_rooms(client);
        reception->listed_at = now;
    }
}

void reception_update(reception *reception, const frame *frame) {
    if (!reception_is_open(reception)) {
        reception->is_listing = false;
        return;
    }
    reception->since = frame->now;
    if (client_is_settled(reception->client)) {
        list_rooms(reception, frame->now);
    }
}

bool reception_has_failed(const reception *reception, reason *why) {
    if (reception->has_failed) {
        *why = reception->failure;
        return true;
    }
    if (reception->client && reception->client->connection.stage == CONNECTION_FAILED) {
        reason_set(why, "%s", close_code_text(reception->client->connection.closed_for));
        return true;
    }
    return false;
}

bool reception_is_long_gone(const reception *reception, double now) {
    return !reception_is_open(reception) && now - reception->since > LONG_GONE_SECONDS;
}

reason reception_delay(const reception *reception) {
    reason why;
    if (!reception->client) {
        reason_set(&why, "no server has been chosen or found on this network");
    } else if (reception->client->connection.closed_for == CLOSE_LOST) {
        reason_set(&why, "no answer from %s; check the network, and that the server is running",
                   reception->address);
    } else {
        reason_set(&why, "%s", close_code_text(reception->client->connection.closed_for));
    }
    return why;
}
