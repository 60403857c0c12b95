#include "server/api/json/cup_json.h"

#include "common/json/json_write.h"
#include "server/venue/cups/heats.h"
#include "server/venue/cups/rules/bracket.h"

static const char *const tie_break_names[TIE_BREAK_COUNT] = {NULL,     "best_places", "latest_round",
                                                             "result", "entry",       "larger_heat"};

static void add_or_null(cJSON *object, const char *key, double number) {
    cJSON_AddItemToObject(object, key, number != 0 ? cJSON_CreateNumber(number) : cJSON_CreateNull());
}

/* An erased guest's id is null. */
static cJSON *guest_of(const venue *venue, uint32_t id) {
    const stored_guest *guest = guest_book_find(&venue->desk.guests, id);
    cJSON *object = cJSON_CreateObject();
    add_or_null(object, "guest", guest ? guest->id : 0);
    cJSON_AddStringToObject(object, "name", guest_shown(&venue->desk.guests, venue->services.names, id).text);
    return object;
}

static cJSON *append_guest(cJSON *list, const venue *venue, uint32_t id) {
    cJSON *object = guest_of(venue, id);
    cJSON_AddItemToArray(list, object);
    return object;
}

static void add_round_places(const stored_cup *cup, uint32_t entry, cJSON *row) {
    uint32_t places[CUP_MAX_ROUNDS + 1] = {0};
    for (uint32_t i = 0; i < cup->heat_count; i++) {
        const heat_slot *slot = heat_slot_of(&cup->heats[i], entry);
        if (slot) {
            places[cup->heats[i].round] = slot->place;
        }
    }
    cJSON *list = cJSON_AddArrayToObject(row, "rounds");
    for (uint32_t round = 0; round < cup->rounds; round++) {
        cJSON_AddItemToArray(list, places[round] ? cJSON_CreateNumber(places[round]) : cJSON_CreateNull());
    }
    add_or_null(row, "final", cup_has_final(cup) ? places[cup->rounds] : 0);
}

static void add_standings(const venue *venue, const stored_cup *cup, cJSON *object) {
    cJSON *standings = cJSON_AddArrayToObject(object, "standings");
    for (uint32_t place = 1; place <= cup->entry_count; place++) {
        for (uint32_t i = 0; i < cup->entry_count; i++) {
            const cup_entry *entry = &cup->entries[i];
            if (entry->place != place) {
                continue;
            }
            cJSON *row = append_guest(standings, venue, entry->guest);
            json_add_number(row, "place", place);
            json_add_number(row, "points", entry->points);
            add_round_places(cup, i, row);
            json_add_text_or_null(row, "tie_break", tie_break_names[entry->tie_break]);
            cJSON_AddBoolToObject(row, "has_left", entry->left_turn != 0);
        }
    }
}

static void append_player(const venue *venue, const stored_cup *cup, const cup_heat *heat,
                          const heat_slot *slot, cJSON *players) {
    cJSON *player = append_guest(players, venue, cup->entries[slot->entry].guest);
    const station *station = desk_station(&venue->desk, slot->station);
    json_add_number(player, "station", slot->station);
    json_add_text_or_null(player, "station_name", station ? station->record.name : NULL);
    if (heat->is_done) {
        json_add_number(player, "place", slot->place);
        json_add_number(player, "points", slot->points);
        cJSON_AddBoolToObject(player, "finished", slot->result.finished);
        json_add_number(player, "score", slot->result.score);
        add_or_null(player, "time", (double)slot->result.time_us / 1e6);
    } else {
        cJSON_AddBoolToObject(player, "online", station && lineup_is_online(venue, station));
        cJSON_AddBoolToObject(player, "ready", heat->number != 0 && lineup_seat(venue, slot)->is_ready);
    }
}

static const char *state_of(const venue *venue, const stored_cup *cup, const cup_heat *heat) {
    if (heat->is_done || heat->number == 0) {
        return heat->is_done ? "done" : "drawn";
    }
    return heats_is_on(venue, cup, heat) ? "playing" : "seated";
}

static void append_heat(const venue *venue, const stored_cup *cup, const cup_means *means,
                        const cup_heat *heat, cJSON *list) {
    cJSON *object = json_append_object(list);
    add_or_null(object, "number", heat->number);
    cJSON_AddStringToObject(object, "title", schedule_title(cup, means, heat).text);
    cJSON_AddStringToObject(object, "state", state_of(venue, cup, heat));
    json_add_number(object, "round", heat->round + 1);
    cJSON_AddStringToObject(object, "room", cup->stops[heat->stop].room);
    cJSON_AddBoolToObject(object, "is_contested", heat->is_contested);
    cJSON *players = cJSON_AddArrayToObject(object, "players");
    for (uint32_t i = 0; i < heat->slot_count; i++) {
        append_player(venue, cup, heat, &heat->slots[i], players);
    }
}

static void add_heats(const venue *venue, const stored_cup *cup, bool has_done, cJSON *object) {
    cup_means means = lineup_means(venue, cup);
    cJSON *heats = cJSON_AddArrayToObject(object, "heats");
    for (uint32_t i = 0; i < cup->heat_count; i++) {
        if (has_done || !cup->heats[i].is_done) {
            append_heat(venue, cup, &means, &cup->heats[i], heats);
        }
    }
    bool is_running = cup->finished_at == 0;
    cJSON *next = cJSON_AddArrayToObject(object, "next");
    cup_draw draw = is_running ? lineup_draw(venue, cup) : (cup_draw){0};
    for (uint32_t i = 0; i < draw.count; i++) {
        append_heat(venue, cup, &means, &draw.heats[i], next);
    }
    json_add_number(object, "last_heat", cup->last_heat_number);
    json_add_number(object, "heats_left", is_running ? schedule_draws_left(cup, &means) : 0);
    json_add_number(object, "minutes_left", is_running ? cup_plan_minutes_left(venue, cup) : 0);
    reason why;
    json_add_text_or_null(object, "problem", !is_running || lineup_check(venue, cup, &why) ? NULL : why.text);
}

static void append_tie(const venue *venue, const stored_cup *cup, const bracket_tie *tie, cJSON *ties) {
    cJSON *object = json_append_object(ties);
    cJSON_AddBoolToObject(object, "is_bye", tie->sides[1] == BRACKET_BYE);
    cJSON *sides = cJSON_AddArrayToObject(object, "sides");
    for (int i = 0; i < 2; i++) {
        if (tie->sides[i] < 0) {
            cJSON_AddItemToArray(sides, cJSON_CreateNull());
            continue;
        }
        cJSON *side = append_guest(sides, venue, cup->entries[tie->sides[i]].guest);
        cJSON_AddBoolToObject(side, "won", tie->winner == tie->sides[i]);
        if (tie->heat && tie->heat->is_done) {
            json_add_number(side, "score", heat_slot_of(tie->heat, (uint32_t)tie->sides[i])->result.score);
        }
    }
}

static void add_bracket(const venue *venue, const stored_cup *cup, cJSON *object) {
    cJSON *rounds = cJSON_AddArrayToObject(object, "bracket");
    if (cup->format != CUP_BRACKET) {
        return;
    }
    bracket bracket = bracket_of(cup);
    cJSON *ties = NULL;
    for (const bracket_tie *tie = bracket.ties; tie < bracket.ties + bracket.tie_count; tie++) {
        if (tie == bracket.ties || tie->round != tie[-1].round) {
            cJSON *round = json_append_object(rounds);
            cJSON_AddStringToObject(round, "title",
                                    schedule_bracket_title(tie->round, bracket.round_count).text);
            ties = cJSON_AddArrayToObject(round, "ties");
        }
        append_tie(venue, cup, tie, ties);
    }
}

static void add_shape(const stored_cup *cup, cJSON *object) {
    cJSON_AddStringToObject(object, "format", cup_format_names[cup->format]);
    json_add_number(object, "rounds", cup->format == CUP_BRACKET ? bracket_of(cup).round_count : cup->rounds);
    json_add_number(object, "finalists", cup->finalists);
}

static cJSON *heading_json(uint32_t id, const char *name, uint32_t league, int64_t started_at,
                           int64_t finished_at) {
    cJSON *object = cJSON_CreateObject();
    json_add_number(object, "id", id);
    cJSON_AddStringToObject(object, "name", name);
    cJSON_AddStringToObject(object, "state", finished_at ? "finished" : "running");
    add_or_null(object, "league", league);
    add_or_null(object, "started_at", (double)started_at);
    add_or_null(object, "finished_at", (double)finished_at);
    return object;
}

static cJSON *describe(const venue *venue, const stored_cup *cup, bool has_done_heats) {
    cJSON *object = heading_json(cup->id, cup->name, cup->league, cup->started_at, cup->finished_at);
    add_shape(cup, object);
    cJSON *stops = cJSON_AddArrayToObject(object, "stops");
    for (uint32_t i = 0; i < cup->stop_count; i++) {
        cJSON *stop = json_append_object(stops);
        cJSON_AddStringToObject(stop, "room", cup->stops[i].room);
        add_or_null(stop, "track", cup->stops[i].track);
    }
    cJSON *stations = cJSON_AddArrayToObject(object, "stations");
    for (uint32_t i = 0; i < cup->station_count; i++) {
        if (desk_station(&venue->desk, cup->stations[i].id)) {
            cJSON_AddItemToArray(stations, cJSON_CreateNumber(cup->stations[i].id));
        }
    }
    add_standings(venue, cup, object);
    add_heats(venue, cup, has_done_heats, object);
    add_bracket(venue, cup, object);
    return object;
}

cJSON *cup_json(const venue *venue, const stored_cup *cup) {
    return describe(venue, cup, true);
}

cJSON *scoreboard_json(const venue *venue, const stored_cup *cup) {
    return describe(venue, cup, false);
}

cJSON *cup_plan_json(const venue *venue, const cup_def *def) {
    cup_means means = lineup_means(venue, &def->cup);
    cJSON *object = cJSON_CreateObject();
    add_shape(&def->cup, object);
    json_add_number(object, "heats", schedule_draws_left(&def->cup, &means));
    json_add_number(object, "minutes", cup_plan_minutes_left(venue, &def->cup));
    json_add_number(object, "minutes_available", def->minutes);
    return object;
}

cJSON *cup_summary_json(const venue *venue, const cup_summary *cup) {
    cJSON *object = heading_json(cup->id, cup->name, cup->league, cup->started_at, cup->finished_at);
    json_add_number(object, "guests", cup->guest_count);
    cJSON_AddItemToObject(object, "leader",
                          cup->has_results ? guest_of(venue, cup->leader) : cJSON_CreateNull());
    return object;
}

cJSON *league_json(const stored_league *league) {
    cJSON *object = cJSON_CreateObject();
    json_add_number(object, "id", league->id);
    cJSON_AddStringToObject(object, "name", league->name);
    return object;
}

cJSON *league_table_json(const venue *venue, const stored_league *league, const league_page *page) {
    cJSON *object = league_json(league);
    cJSON *rows = cJSON_AddArrayToObject(object, "rows");
    for (const league_row *each = page->rows; each < page->rows + page->count; each++) {
        cJSON *row = append_guest(rows, venue, each->guest);
        json_add_number(row, "place", each->place);
        json_add_number(row, "points", each->points);
        json_add_number(row, "wins", each->wins);
        json_add_number(row, "cups", each->cups);
    }
    cJSON_AddBoolToObject(object, "has_more", page->has_more);
    return object;
}

cJSON *add_cups(cJSON *document, const venue *venue) {
    cJSON *cups = cJSON_AddArrayToObject(document, "cups");
    for (uint32_t i = 0; i < venue->cups.count; i++) {
        if (cup_is_running(venue->cups.cups[i])) {
            cJSON_AddItemToArray(cups, cup_json(venue, &venue->cups.cups[i]->record));
        }
    }
    return document;
}

cJSON *add_leagues(cJSON *document, const venue *venue) {
    cJSON *leagues = cJSON_AddArrayToObject(document, "leagues");
    for (size_t i = venue->cups.leagues.count; i-- > 0;) {
        cJSON_AddItemToArray(leagues, league_json(&venue->cups.leagues.leagues[i]));
    }
    return document;
}
