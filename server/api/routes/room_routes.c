/* Rooms, their settings and their matches. Whatever is particular to a game comes from its card. */

#include <string.h>

#include "common/base/memory.h"
#include "common/base/text.h"
#include "server/api/json/venue_json.h"
#include "server/api/request/lookup.h"
#include "server/room/control.h"
#include "server/venue/admin/room_admin.h"
#include "server/venue/core/directory.h"

#define ROOM_FIELDS FIELDS("name", "game", "bay", "goal", "rivals", "skill", "options")

/* What a request asks of a room. Whatever it leaves out is as the room has it. */
typedef struct {
    char name[NAME_SIZE], bay[NAME_SIZE]; /* empty: as it is */
    const game *game;
    room_settings settings;
    game_options options;
    bool sets_option[GAME_MAX_OPTIONS];
} room_wish;

static void read_options(form *form, room_wish *wish) {
    const game_card *card = wish->game->card;
    const cJSON *options = form_has(form, "options") ? form_find(form, "options") : NULL;
    if (options && !cJSON_IsObject(options)) {
        form_fail(form, "options", "expected an object, in { }");
    }
    for (const cJSON *given = options ? options->child : NULL; given && !form->failed; given = given->next) {
        field_path field = form_path("options.%s", given->string);
        reason why = {"there is no such option"};
        int index = text_is_printable(given->string) ? card_find_option(card, given->string, &why) : -1;
        if (index < 0) {
            form_fail(form, field.text, "%s", why.text);
            return;
        }
        const game_option *option = &card->options[index];
        wish->options.values[index] = (int32_t)form_integer(form, field.text, option->least, option->most);
        wish->sets_option[index] = true;
    }
}

static void read_settings(form *form, room_wish *wish) {
    room_settings *settings = &wish->settings;
    if (form_has(form, "goal")) {
        settings->goal = (uint32_t)form_integer(form, "goal", 1, wish->game->max_goal);
    }
    if (form_has(form, "rivals")) {
        settings->rival_count = (uint32_t)form_integer(form, "rivals", 0, wish->game->seat_count - 1);
    }
    if (form_has(form, "skill")) {
        settings->rival_skill = (game_skill)form_choice(form, "skill", skill_names);
    }
    read_options(form, wish);
}

static const game *read_game(form *form) {
    char name[NAME_SIZE];
    form_text(form, "game", name, sizeof name);
    reason why;
    const game *game = directory_game(name, &why);
    if (!game) {
        form_fail(form, "game", "%s", why.text);
    }
    return game;
}

/* `room` is NULL for a new one. False means that it has answered. */
static bool read_wish(http_exchange *exchange, const venue *venue, const room *room, room_wish *wish) {
    form form = form_open(exchange, ROOM_FIELDS);
    if (!room || form_has(&form, "name")) {
        form_text(&form, "name", wish->name, sizeof wish->name);
    }
    if (directory_find(venue, wish->name) && directory_find(venue, wish->name) != room) {
        form_fail(&form, "name", "there is already a room called %s", wish->name);
    }
    if (form_has(&form, "bay")) {
        form_text(&form, "bay", wish->bay, sizeof wish->bay);
    }
    wish->game = !room || form_has(&form, "game") ? read_game(&form) : room->game;
    wish->settings =
        room && room->game == wish->game ? room->settings : (room_settings){.rival_skill = SKILL_CLUB};
    if (wish->game) {
        read_settings(&form, wish);
    }
    return form_close(&form) && wish->game;
}

static bool apply_settings(room *room, const room_wish *wish, conflict *conflict) {
    const game_card *card = room->game->card;
    bool is_done = blame(conflict, "goal", room_configure(room, &wish->settings, &conflict->why));
    for (int i = 0; i < card->option_count && is_done; i++) {
        int32_t value = wish->options.values[i];
        is_done = !wish->sets_option[i] || value == room->build.options.values[i] ||
                  blame(conflict, form_path("options.%s", card->options[i].name).text,
                        control_set_option(room, (uint32_t)i, value, &conflict->why));
    }
    return is_done;
}

void route_games(__attribute__((unused)) void *context, http_exchange *exchange) {
    http_respond_json(exchange, 200, add_games(cJSON_CreateObject()));
}

void route_rooms(void *context, http_exchange *exchange) {
    http_respond_json(exchange, 200, add_rooms(cJSON_CreateObject(), venue_of(context)));
}

void route_create_room(void *context, http_exchange *exchange) {
    venue *venue = venue_of(context);
    room_wish wish = {0};
    if (!read_wish(exchange, venue, NULL, &wish)) {
        return;
    }
    conflict conflict = {0};
    room *room = room_admin_create(venue, wish.name, wish.game->name, wish.bay, &conflict.why);
    if (room && apply_settings(room, &wish, &conflict)) {
        http_respond_json(exchange, 201, room_json(room));
        return;
    }
    if (room) {
        room_admin_close(venue, room, &(reason){0});
    }
    respond_conflict(exchange, &conflict);
}

static bool wants_other_bay(const room *room, const room_wish *wish) {
    return *wish->bay && !(room->bay && strcmp(room->bay->status.name, wish->bay) == 0);
}

/* The name goes last, so that after a refusal the room is still at the request's address. */
void route_change_room(void *context, http_exchange *exchange) {
    venue *venue = venue_of(context);
    room *room = room_named(venue, exchange);
    room_wish wish = {0};
    if (!room || !read_wish(exchange, venue, room, &wish)) {
        return;
    }
    conflict conflict = {0};
    reason *why = &conflict.why;
    room = wish.game == room->game ? room : room_admin_set_game(venue, room, wish.game->name, why);
    if (blame(&conflict, "game", room != NULL) && room &&
        blame(&conflict, "bay",
              !wants_other_bay(room, &wish) || room_admin_set_bay(venue, room, wish.bay, why)) &&
        apply_settings(room, &wish, &conflict) &&
        blame(&conflict, "name", !*wish.name || room_admin_rename(venue, room, wish.name, why))) {
        room_keep(room);
        http_respond_json(exchange, 200, room_json(room));
    } else {
        respond_conflict(exchange, &conflict);
    }
}

void route_close_room(void *context, http_exchange *exchange) {
    room *room = room_named(venue_of(context), exchange);
    reason why;
    if (room) {
        respond_outcome(exchange, room_admin_close(venue_of(context), room, &why), &why);
    }
}

static bool pause_match(room *room, reason *why) {
    return control_pause(room, true, why);
}

static bool resume_match(room *room, reason *why) {
    return control_pause(room, false, why);
}

void route_order_match(void *context, http_exchange *exchange) {
    static const struct {
        const char *name;
        bool (*carry_out)(room *room, reason *why);
    } orders[] = {
        {"start", control_start}, {"pause", pause_match}, {"resume", resume_match}, {"abort", control_abort}};
    room *room = room_named(venue_of(context), exchange);
    if (!room) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        reason why;
        if (strcmp(orders[i].name, http_parameter(exchange, "order")) == 0) {
            respond_outcome(exchange, orders[i].carry_out(room, &why), &why);
            return;
        }
    }
    http_respond_error(exchange, 404, "a match can start, pause, resume or abort");
}

void route_act(void *context, http_exchange *exchange) {
    room *room = room_named(venue_of(context), exchange);
    if (!room) {
        return;
    }
    const char *name = http_parameter(exchange, "action");
    reason why;
    int action = card_find_action(room->game->card, text_is_printable(name) ? name : "?", &why);
    if (action < 0) {
        http_respond_error(exchange, 404, why.text);
    } else {
        respond_outcome(exchange, control_act(room, (uint32_t)action, &why), &why);
    }
}
