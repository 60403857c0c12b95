/* Turns the event counters in a game's state into events that the view gets once each.
 *
 * It remembers how many of each kind it has announced, which deals with both ways that a prediction errs:
 *
 * - A rollback may undo a bump and repeat it a tick later. The count does not pass what was announced, so
 *   nothing is heard twice.
 * - A predicted bump may never happen. It is forgotten once the server has confirmed its tick, so the next
 *   real one is heard. */
#pragma once

#include "common/games/game.h"

typedef struct {
    int seat;
    int kind; /* an index into the game's `event_kinds` */
    float value;
} game_event;

typedef struct {
    const game *game;
    uint32_t seats;
    const game_state *shown;   /* what the player sees, which may be a prediction */
    const game_state *certain; /* the newest confirmed state that is no newer than that */
    uint32_t shown_tick, certain_tick;
} event_states;

/* Zeroed to start with. */
typedef struct {
    struct {
        uint32_t count, tick;
    } announced[MAX_SEATS][GAME_MAX_EVENT_KINDS];
} event_tracker;

/* Counts every event in a state as announced, for a client that joins in the middle. */
void event_tracker_skip(event_tracker *event_tracker, const game *game, uint32_t seats,
                        const game_state *state);

/* Call until it returns false. */
bool event_tracker_next(event_tracker *event_tracker, const event_states *states, game_event *event);
