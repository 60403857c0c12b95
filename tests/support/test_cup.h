/* Cups in the simulated arcade, where minutes of waiting for a headset cost nothing. */
#pragma once

#include "server/venue/cups/cups.h"
#include "tests/support/stations.h"

enum { MOST_STATIONS = 4 };

/* Guests and stations have the ids from 1 up. */
typedef struct {
    arcade *arcade;
    guest *headsets[MOST_STATIONS];
    uint32_t station_count;
} party;

venue *venue_at(const party *party);
cup *cup_at(const party *party);
stored_cup *record_at(const party *party);
room *room_at(const party *party);
station *station_at(const party *party, uint32_t id);
uint32_t add_guest(const party *party);
party gather(uint32_t stations);
cup_def def_for(const party *party, uint32_t guests, uint32_t rounds);
void start(const party *party, cup_def def);
party start_cup(uint32_t guests, uint32_t stations, uint32_t rounds);

/* As a route does before it answers. */
void acknowledge(const party *party);

void seat_next(const party *party);

/* Half a second of guests who press Ready whenever they can. */
void be_keen(const party *party);

#define keen_until(party, seconds, condition)                                           \
    for (double last_ = (party)->arcade->now + (seconds); !(condition); be_keen(party)) \
    require((party)->arcade->now < last_, "still not so after %d s: %s", (int)(seconds), #condition)

void finish_heat(const party *party);
void play_out(const party *party);
uint32_t heats_of(const stored_cup *cup, uint32_t entry, uint32_t round);
uint32_t stored_matches(const party *party);
void kill_and_restart(const party *party);
