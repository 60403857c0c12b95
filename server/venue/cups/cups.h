/* What staff do to a cup. Each change is whole or not at all, and one that has been made already is made no
 * second time. heats.h seats and runs it, and rules/ has its sums. */
#pragma once

#include "server/venue/cups/cup_plan.h"

enum { CUPS_PODIUM_SECONDS = 5 * 60 };

/* Of a def that cup_plan has just passed. It takes its rooms and stations, and seats nobody yet. */
cup *cups_start(venue *venue, const cup_def *def);

/* One who comes late, or comes back, plays from the round that is on. A bracket takes them while it has a bye
 * to give up. */
bool cups_add_guest(venue *venue, cup *cup, uint32_t guest, reason *why);
bool cups_withdraw_guest(venue *venue, cup *cup, uint32_t guest, reason *why);

/* A guest who was seated on the one that goes moves to a spare, or is owed another heat. */
bool cups_add_station(venue *venue, cup *cup, station *added, reason *why);
bool cups_remove_station(venue *venue, cup *cup, station *removed, reason *why);

typedef struct {
    char name[NAME_SIZE]; /* empty: as it is */
    bool sets_league;
    uint32_t league;
    uint32_t rounds; /* 0: as they are */
    cup_stop stops[CUP_MAX_STOPS];
    uint32_t stop_count; /* 0: as they are */
} cup_change;

bool cups_change(venue *venue, cup *cup, const cup_change *change, conflict *conflict);

/* To be run again. Taking back a finished cup's heat opens the cup again, if its rooms and stations are free.
 */
bool cups_take_back(venue *venue, cup *cup, uint32_t heat_number, reason *why);

/* Gives a heat's results to its guests in this order. The stored match stays as it was played. */
bool cups_correct(venue *venue, cup *cup, uint32_t heat_number, const uint32_t *guests, uint32_t count,
                  reason *why);

/* Finishes it with the table as it stands. */
bool cups_end(venue *venue, cup *cup, reason *why);
void cups_delete(venue *venue, cup *cup);

/* Whether screens show it: while it runs, and then its podium, if anyone who played is there to see that. */
bool cups_is_on_show(const venue *venue, const cup *cup);
