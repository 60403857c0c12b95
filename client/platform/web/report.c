/* Written directly, ten times a second, with nothing to allocate. Every text is printable UTF-8. */
#include "client/platform/web/report.h"

#include <string.h>

#include "client/app/games/game_ui.h"
#include "client/view/draw/phrases.h"
#include "client/view/hud/board.h"
#include "common/games/registry/games.h"

/* A member or an item needs a comma unless it is the first. `key` is NULL for an item. */
static void begin_value(buffer *json, const char *key) {
    bool is_first = json->size == 0 || strchr("[{", json->data[json->size - 1]);
    buffer_printf(json, "%s", is_first ? "" : ",");
    if (key) {
        buffer_printf(json, "\"%s\":", key);
    }
}

static void add_raw(buffer *json, const char *key, const char *value) {
    begin_value(json, key);
    buffer_printf(json, "%s", value);
}

static void add_flag(buffer *json, const char *key, bool value) {
    add_raw(json, key, value ? "true" : "false");
}

static void add_number(buffer *json, const char *key, double value) {
    begin_value(json, key);
    buffer_printf(json, "%.15g", isfinite(value) ? value : 0.0);
}

/* NULL is "". */
static void add_text(buffer *json, const char *key, const char *text) {
    add_raw(json, key, "\"");
    for (const char *next = text; next && *next; next++) {
        bool is_special = *next == '"' || *next == '\\' || (uint8_t)*next < ' ';
        buffer_printf(json, is_special ? "\\u%04x" : "%c", *next);
    }
    buffer_printf(json, "\"");
}

static void add_color(buffer *json, const char *key, color color) {
    begin_value(json, key);
    buffer_printf(json, "\"#%02x%02x%02x\"", color.r, color.g, color.b);
}

static void add_point(buffer *json, const char *key, vec3 point) {
    add_raw(json, key, "[");
    add_number(json, NULL, point.x);
    add_number(json, NULL, point.y);
    add_number(json, NULL, point.z);
    buffer_printf(json, "]");
}

void report_games(buffer *json) {
    add_raw(json, NULL, "{");
    const game *game = NULL;
    for (size_t i = 0; (game = game_at(i)); i++) {
        const game_card *card = game->card;
        add_raw(json, game->name, "{");
        add_text(json, "title", card->title);
        add_text(json, "matchName", card->match_name);
        add_text(json, "worldName", card->world_name);
        add_text(json, "goalName", card->goal_name);
        add_text(json, "goalPlural", card->goal_plural);
        add_text(json, "scoreLabel", card->score_label);
        add_text(json, "bestLabel", card->best_label);
        buffer_printf(json, "}");
    }
    buffer_printf(json, "}");
}

static void report_connection(const client *client, buffer *json) {
    const connection *connection = &client->connection;
    add_text(json, "server", client->server_name);
    add_number(json, "brand", (uint32_t)hash_bytes(&client->brand.id, sizeof client->brand.id));
    add_flag(json, "isConnected", connection->stage == CONNECTION_OPEN);
    add_number(json, "connections", connection->open_count);
    add_text(json, "closedFor",
             connection->closed_for == CLOSE_LOST ? "" : close_code_text(connection->closed_for));
    add_number(json, "hashChecks", (double)client->stats.hash_checks);
    add_number(json, "hashMismatches", (double)client->stats.hash_mismatches);
}

/* While a request is out, the list may be only partly here. */
static void report_rooms(const client *client, buffer *json) {
    if (!client_is_settled(client)) {
        return;
    }
    add_raw(json, "rooms", "[");
    for (uint32_t i = 0; i < client->room_count; i++) {
        const room_summary *room = &client->rooms[i];
        add_raw(json, NULL, "{");
        add_text(json, "name", room->name);
        add_text(json, "game", room->game);
        add_text(json, "phase", room_phase_names[room->phase]);
        add_flag(json, "isPaused", room->is_paused);
        add_number(json, "matchNumber", room->match_number);
        add_raw(json, "players", "[");
        for (uint32_t player = 0; player < room->players; player++) {
            add_text(json, NULL, room->names[player]);
        }
        buffer_printf(json, "]}");
    }
    buffer_printf(json, "]");
}

/* It outlasts the results, which end as soon as the room is empty. */
static int finish_seat(const match_status *match) {
    int winner = match->saved_id != 0 ? entrant_in_place(match->entrants, 1) : NO_SEAT;
    return winner != NO_SEAT && match->entrants[winner].standing.finished ? winner : NO_SEAT;
}

static void report_room(const client *client, buffer *json) {
    static const char *const stop_names[STOP_COUNT] = {
        [STOP_NONE] = "", [STOP_ORDERED] = "ordered", [STOP_DESERTED] = "deserted"};
    const room_status *room = &client->room;
    add_raw(json, "room", "{");
    add_text(json, "name", room->name);
    add_text(json, "game", room->game);
    add_text(json, "phase", room_phase_names[room->phase]);
    add_flag(json, "isPaused", room->is_paused);
    add_number(json, "goal", room->phase == PHASE_LOBBY ? room->settings.goal : client->match.goal);
    add_number(json, "matchNumber", client->match.number);
    add_text(json, "stop", stop_names[client->match.stop]);
    add_flag(json, "isCutShort", client->match.is_cut_short);
    add_number(json, "savedId", room->phase == PHASE_RESULTS ? (double)client->match.saved_id : 0);
    add_number(json, "finishSeat", finish_seat(&client->match));
    add_raw(json, "seats", "[");
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (room->seats[seat].is_taken) {
            add_raw(json, NULL, "{");
            add_text(json, "name", room->seats[seat].name);
            add_color(json, "color", color_of_paint(room->seats[seat].paint));
            add_flag(json, "isReady", room->seats[seat].is_ready);
            buffer_printf(json, "}");
        }
    }
    buffer_printf(json, "]}");
}

static void report_player(const view_input *view_input, int seat, const game_standing *standing,
                          buffer *json) {
    add_raw(json, NULL, "{");
    add_number(json, "seat", seat);
    add_text(json, "name", view_input->seats[seat].name);
    add_color(json, "color", view_input_color(view_input, seat));
    add_color(json, "ink", board_ink_for(view_input_color(view_input, seat)));
    add_number(json, "place", standing->place);
    add_number(json, "score", standing->score);
    add_flag(json, "hasFinished", standing->finished);
    add_flag(json, "isAway", standing->is_away);
    add_flag(json, "hasLeft", standing->has_left);
    add_number(json, "time", (double)standing->time_us / 1e6);
    add_number(json, "best", (double)standing->best_us / 1e6);
    add_number(json, "latest", (double)standing->latest_us / 1e6);
    const game_ui *ui = game_ui_for(view_input->game);
    add_text(json, "highlight", ui->highlight ? ui->highlight(view_input, seat) : NULL);
    add_point(json, "position", view_input->seats[seat].pose.position);
    buffer_printf(json, "}");
}

static void report_figures(const hud_figure figures[HUD_FIGURES], buffer *json) {
    add_raw(json, "figures", "[");
    for (int i = 0; i < HUD_FIGURES && figures[i].label; i++) {
        add_raw(json, NULL, "{");
        add_text(json, "label", figures[i].label);
        add_text(json, "text", figures[i].text.text);
        buffer_printf(json, "}");
    }
    buffer_printf(json, "]");
}

static void report_match(const view_input *view_input, buffer *json) {
    static const char *const stage_names[] = {
        [STAGE_COUNTDOWN] = "countdown", [STAGE_PLAY] = "play", [STAGE_OVER] = "over"};
    game_standing standings[MAX_SEATS] = {0};
    view_input->game->standings(view_input->world, view_input->state, standings);
    add_raw(json, "match", "{");
    add_text(json, "game", view_input->game->name);
    add_text(json, "stage",
             stage_names[view_input->result ? STAGE_OVER
                                            : view_input->game->stage(view_input->world, view_input->state)]);
    add_number(json, "followed", view_input->own_seat);
    report_figures(view_input->figures, json);
    add_raw(json, "players", "[");
    for (uint32_t place = 1; place <= MAX_SEATS; place++) {
        for (int seat = 0; seat < MAX_SEATS; seat++) {
            if (view_input->seats[seat].plays && standings[seat].place == place) {
                report_player(view_input, seat, &standings[seat], json);
            }
        }
    }
    buffer_printf(json, "]}");
}

static void report_replay(const replay_controller *controller, const replay *replay, buffer *json) {
    add_raw(json, "replay", "{");
    add_number(json, "at", controller->tick / TICKS_PER_SECOND);
    add_number(json, "length", (double)replay->tick_count / TICKS_PER_SECOND);
    buffer_printf(json, "}");
}

static void report_scene(const scene *scene, buffer *json) {
    add_raw(json, "scene", "{");
    add_number(json, "floorY", scene_lowest_floor_y(scene));
    add_number(json, "boxes", scene->box_count);
    buffer_printf(json, "}");
}

static void report_phrases(const phrases *phrases, buffer *json) {
    add_raw(json, "phrases", "[");
    for (const phrase *each = phrases->all; each < phrases->all + phrases->count; each++) {
        if (each->shape && phrase_is_in_use(phrases, each)) {
            add_text(json, NULL, each->text);
        }
    }
    buffer_printf(json, "]");
}

static const char *refusal_of(const spectator *spectator) {
    if (!spectator->replay.is_wanted || spectator->replay.is_finish) {
        return spectator->room_refusal.text;
    }
    const reason *refusal = replay_controller_refusal(&spectator->replay);
    return refusal ? refusal->text : "";
}

void report_spectator(const spectator *spectator, buffer *json) {
    const view_input *view_input = &spectator->view_input;
    add_raw(json, NULL, "{");
    report_connection(spectator->client, json);
    report_rooms(spectator->client, json);
    add_text(json, "refusal", refusal_of(spectator));
    add_text(json, "camera",
             spectator_is_trackside(spectator) ? "trackside" : camera_names[spectator->camera.kind]);
    add_point(json, "viewer", spectator->output.viewer.position);
    add_flag(json, "hasWorld", view_input->world != NULL);
    report_phrases(draw_list_phrases(spectator->output.list), json);
    if (view_input->scene) {
        report_scene(view_input->scene, json);
    }
    if (spectator_is_in_its_room(spectator)) {
        report_room(spectator->client, json);
    }
    if (view_input->state) {
        report_match(view_input, json);
    }
    const replay *replay = replay_controller_replay(&spectator->replay, spectator->client);
    if (replay) {
        report_replay(&spectator->replay, replay, json);
    }
    buffer_printf(json, "}");
}
