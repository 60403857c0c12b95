#include "client/bot/commentary.h"

#include <string.h>

#include "proto/result_text.h"

enum { ORDER_TICKS = 2 * TICKS_PER_SECOND };

static void tell_upload(commentary *commentary, const client *client, buffer *text) {
    int quarters = (int)(4 * client_upload_progress(client));
    if (quarters > commentary->upload_quarters && quarters < 4) {
        buffer_printf(text, "Uploading the scene: %d%%\n", 25 * quarters);
    }
    commentary->upload_quarters = quarters;
}

static void tell_world(commentary *commentary, const client *client, buffer *text) {
    if (!client_has_room_world(client) || client->room.is_busy ||
        content_id_equal(client->world_id, commentary->world)) {
        return;
    }
    commentary->world = client->world_id;
    const layout *layout = &client->layout.layout;
    const game_card *card = client->game->card;
    buffer_printf(text, "%s has a %s", client->room.name, card->world_name);
    if (card->marker_name) {
        buffer_printf(text, " with %u %ss", layout->marker_count, card->marker_name);
    }
    if (!card->is_virtual) {
        buffer_printf(text, ", around %u pieces of furniture", client->scene.box_count);
    }
    buffer_printf(text, " (seed %u).\n", layout->seed);
    for (uint32_t i = 0; i < layout->marker_count; i++) {
        if (client->layout.skipped >> i & 1U) {
            buffer_printf(text, "Left out %s %u, since no road fits near it.\n", card->marker_name, i + 1);
        } else if (client->layout.moved >> i & 1U) {
            vec3 at = layout->markers[i];
            buffer_printf(text, "Moved %s %u to the nearest valid spot, (%.2f, %.2f, %.2f).\n",
                          card->marker_name, i + 1, (double)at.x, (double)at.y, (double)at.z);
        }
    }
}

static void tell_order(const client *client, const game_state *state, buffer *text) {
    game_standing standings[MAX_SEATS] = {0};
    client->game->standings(client->world, state, standings);
    entrant entrants[MAX_SEATS];
    memcpy(entrants, client->match.entrants, sizeof entrants);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        entrants[seat].standing = standings[seat];
    }
    buffer_printf(text, "%4u s", client->play->timeline.confirmed / TICKS_PER_SECOND);
    for (uint32_t place = 1; place <= MAX_SEATS; place++) {
        int seat = entrant_in_place(entrants, place);
        if (seat != NO_SEAT) {
            buffer_printf(text, "   %u. %s %u", place, entrants[seat].name, standings[seat].score);
        }
        if (seat != NO_SEAT && client->game->card->goal_name) {
            buffer_printf(text, "/%u", client->match.goal);
        }
    }
    buffer_printf(text, "\n");
}

static void tell_match(commentary *commentary, const client *client, buffer *text) {
    const match_status *match = &client->match;
    if (!match->is_over && commentary->started_match != match->number) {
        commentary->started_match = match->number;
        commentary->next_order_tick = 0;
        buffer_printf(text, "A %s starts, with %u taking part.\n", client->game->card->match_name,
                      entrant_count(match->entrants));
    }
    const timeline *timeline = &client->play->timeline;
    const game_state *state = timeline_state(timeline, timeline->confirmed);
    if (client->game->stage(client->world, state) == STAGE_PLAY &&
        timeline->confirmed >= commentary->next_order_tick) {
        commentary->next_order_tick = timeline->confirmed - timeline->confirmed % ORDER_TICKS + ORDER_TICKS;
        tell_order(client, state, text);
    }
}

void commentary_update(commentary *commentary, const client *client, buffer *text) {
    const match_status *match = &client->match;
    tell_upload(commentary, client, text);
    tell_world(commentary, client, text);
    if (client->play && client->play->has_begun) {
        tell_match(commentary, client, text);
    }
    if (match->saved_id != 0 && match->number == commentary->started_match &&
        match->number != commentary->ended_match) {
        commentary->ended_match = match->number;
        buffer_printf(text, "\n");
        result_text(match->entrants, text);
        buffer_printf(text, "\nThe result is saved as match %llu.\n", (unsigned long long)match->saved_id);
    }
}

void commentary_tell_pairing(commentary *commentary, int index, const client *client, buffer *text) {
    const desk_status *desk = &client->desk;
    if (strcmp(desk->code, commentary->codes[index]) == 0) {
        return;
    }
    memcpy(commentary->codes[index], desk->code, sizeof desk->code);
    if (desk->is_paired) {
        buffer_printf(text, "%s is paired, as %s.\n", client->connection.identity.name, desk->name);
    } else if (desk->code[0] != '\0') {
        buffer_printf(text, "%s shows the code %s.\n", client->connection.identity.name, desk->code);
    }
}
