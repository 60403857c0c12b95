/* What is going on in a room, in lines for a terminal: the upload, the course, the running order, the result.
 */
#pragma once

#include "client/core/client.h"

/* Zeroed to start with. */
typedef struct {
    int upload_quarters;
    content_id world;
    uint32_t started_match, ended_match;
    uint32_t next_order_tick;
    char codes[MAX_SEATS][PAIRING_CODE_SIZE];
} commentary;

/* Appends whatever is new. */
void commentary_update(commentary *commentary, const client *client, buffer *text);

/* For each bot that is a station: its code, and then that it is paired. */
void commentary_tell_pairing(commentary *commentary, int index, const client *client, buffer *text);
