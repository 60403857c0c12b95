#include "tests/support/test_cup.h"

#include <stdio.h>

#include "server/venue/core/saving.h"
#include "server/venue/cups/heats.h"

venue *venue_at(const party *party) {
    return party->arcade->venue;
}

cup *cup_at(const party *party) {
    cup *cup = cup_list_find(&venue_at(party)->cups, 1);
    require(cup, "the cup has gone");
    return cup;
}

stored_cup *record_at(const party *party) {
    return &cup_at(party)->record;
}

room *room_at(const party *party) {
    return directory_find(venue_at(party), ARCADE_ROOM);
}

station *station_at(const party *party, uint32_t id) {
    return desk_station(&venue_at(party)->desk, id);
}

uint32_t add_guest(const party *party) {
    return guest_book_add(&venue_at(party)->desk.guests, "Sam", false)->id;
}

party gather(uint32_t stations) {
    party party = {.arcade = arcade_open((arcade_def){.seed = 1}), .station_count = stations};
    arcade_add_room(party.arcade, ARCADE_ROOM, SAMPLE_OVAL, 1);
    for (uint32_t i = 0; i < stations; i++) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "Headset %u", i + 1);
        party.headsets[i] = arcade_pair(party.arcade, (uint8_t)(i + 1), name, A_SCREEN);
    }
    return party;
}

cup_def def_for(const party *party, uint32_t guests, uint32_t rounds) {
    cup_def def = {.cup = {.name = "Birthday", .rounds = rounds, .stops = {{ARCADE_ROOM}}, .stop_count = 1}};
    while (def.cup.entry_count < guests) {
        def.cup.entries[def.cup.entry_count++].guest = add_guest(party);
    }
    for (uint32_t id = 1; id <= party->station_count; id++) {
        def.cup.stations[def.cup.station_count++].id = id;
    }
    return def;
}

void start(const party *party, cup_def def) {
    conflict conflict = {0};
    require(cup_plan(venue_at(party), &def, &conflict), "%s", conflict.why.text);
    cups_start(venue_at(party), &def);
}

party start_cup(uint32_t guests, uint32_t stations, uint32_t rounds) {
    party party = gather(stations);
    start(&party, def_for(&party, guests, rounds));
    return party;
}

void acknowledge(const party *party) {
    venue_save(venue_at(party));
    arcade_await(party->arcade, 2, !venue_at(party)->services.saver.first);
}

void seat_next(const party *party) {
    assert_granted(heats_seat_next(venue_at(party), cup_at(party), &why));
    acknowledge(party);
}

void be_keen(const party *party) {
    for (uint32_t i = 0; i < party->station_count; i++) {
        client *client = party->headsets[i]->client;
        const room_status *room = &client->room;
        if (client->is_in_room && room->own_seat != NO_SEAT && !room->seats[room->own_seat].is_ready &&
            client_is_settled(client) && (room->phase == PHASE_LOBBY || room->phase == PHASE_RESULTS)) {
            client_set_ready(client, true);
        }
    }
    arcade_run(party->arcade, 0.5);
}

void finish_heat(const party *party) {
    keen_until(party, 200, !cup_seated_heat(record_at(party)));
}

void play_out(const party *party) {
    finish_heat(party);
    while (cup_is_running(cup_at(party))) {
        seat_next(party);
        finish_heat(party);
    }
}

uint32_t heats_of(const stored_cup *cup, uint32_t entry, uint32_t round) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < cup->heat_count; i++) {
        count += cup->heats[i].round == round && heat_slot_of(&cup->heats[i], entry);
    }
    return count;
}

uint32_t stored_matches(const party *party) {
    stored_match matches[64];
    size_t count = 0;
    assert_granted(store_list_matches(party->arcade->reader, 0, matches, COUNT_OF(matches), &count, &why));
    return (uint32_t)count;
}

void kill_and_restart(const party *party) {
    arcade_kill_server(party->arcade);
    arcade_start_server(party->arcade);
}
