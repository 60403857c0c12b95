/* /api/card. The code comes in the body, so that no proxy's log has it. */

#include <time.h>

#include "common/json/json_write.h"
#include "server/api/json/brand_json.h"
#include "server/api/json/match_json.h"
#include "server/api/request/async_request.h"
#include "server/api/routes/routes.h"
#include "server/http/form.h"
#include "server/store/stored_cards.h"

static const char NO_SUCH_CARD[] = "there is no card with this code; scan it again, or ask at the desk";

typedef struct {
    async_request async;
    uint32_t guest;
    card_result results[CARD_MAX_DAYS];
    size_t count;
} card_request;

static cJSON *cup_json(const card_result *result) {
    cJSON *cup = cJSON_CreateObject();
    cJSON_AddStringToObject(cup, "name", result->cup);
    json_add_number(cup, "place", result->cup_place);
    json_add_number(cup, "entrants", result->cup_entrants);
    return cup;
}

static void fill_result(const card_result *result, cJSON *object) {
    const game_standing *standing = &result->standing;
    medal won = medal_for_lap(&result->medals, standing->best_us, standing->division);
    json_add_number(object, "match", (double)result->match);
    json_add_number(object, "ended_at", (double)result->ended_at);
    cJSON_AddStringToObject(object, "game", result->game);
    cJSON_AddStringToObject(object, "room", result->room);
    json_add_text_or_null(object, "track", result->track[0] != '\0' ? result->track : NULL);
    json_add_number(object, "seat", result->seat);
    json_add_number(object, "entrants", result->entrants);
    json_add_standing(object, standing);
    json_add_medals(object, &result->medals);
    json_add_text_or_null(object, "medal", won == MEDAL_NONE ? NULL : medal_names[won]);
    cJSON_AddBoolToObject(object, "has_replay", result->has_replay);
    cJSON_AddItemToObject(object, "cup", result->cup[0] != '\0' ? cup_json(result) : cJSON_CreateNull());
}

static bool read_results(async_request *async) {
    card_request *request = (card_request *)async;
    return store_load_card(async->store, request->guest, request->results, &request->count, &async->why);
}

/* The name is looked up now, since it may have been hidden or erased during the query. */
static void answer(async_request *async) {
    const card_request *request = (card_request *)async;
    const venue *venue = async->served->venue;
    const stored_guest *guest = guest_book_find(&venue->desk.guests, request->guest);
    if (!guest) {
        http_respond_error(async->exchange, 404, NO_SUCH_CARD);
        return;
    }
    player_name nickname = guest_own_name(&venue->desk.guests, guest->id);
    nickname.number = 0; /* on their own card, they are the only Sam */
    cJSON *document = cJSON_CreateObject();
    cJSON_AddStringToObject(document, "name", name_shown(venue->services.names, &nickname).text);
    cJSON_AddStringToObject(document, "label",
                            guest_shown(&venue->desk.guests, venue->services.names, guest->id).text);
    cJSON_AddItemToObject(document, "brand", brand_json(&venue->branding));
    cJSON *results = cJSON_AddArrayToObject(document, "results");
    for (size_t i = 0; i < request->count; i++) {
        fill_result(&request->results[i], json_append_object(results));
    }
    http_respond_json(async->exchange, 200, document);
}

void route_card(void *context, http_exchange *exchange) {
    api_context *served = context;
    form form = form_open(exchange, FIELDS("code"));
    char code[NAME_SIZE];
    form_text(&form, "code", code, sizeof code);
    if (!form_close(&form)) {
        return;
    }
    reason why;
    int status = gate_allow_guest_code(&served->gate, http_request_of(exchange), time(NULL), &why);
    const stored_guest *guest = status ? NULL : guest_book_find_code(&served->venue->desk.guests, code);
    if (!guest) {
        http_respond_error(exchange, status ? status : 404, status ? why.text : NO_SUCH_CARD);
        return;
    }
    gate_forgive_guest_code(&served->gate, http_request_of(exchange));
    const card_request wanted = {
        .async = {.job.lane = LANE_READING, .is_public = true, .work = read_results, .conclude = answer},
        .guest = guest->id};
    async_request_start(served, exchange, &wanted.async, sizeof wanted);
}
