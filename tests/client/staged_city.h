/* A town with computer drivers in front of a real view, with no server and no GL. */
#pragma once

#include "client/view/draw/draw_data.h"
#include "client/view/view.h"
#include "tests/support/test_city.h"

typedef struct {
    test_city *city;
    uint32_t seats;
    event_tracker event_tracker;

    view_input
        view_input; /* edit its surroundings, window and own seat freely; with no seats it shows a lobby */
    rigid viewer;
    view *view;
    draw_list *list;
    soundscape sounds;           /* of the latest frame */
    uint32_t heard[SOUND_COUNT]; /* in all of them */
} staged_city;

staged_city *staged_city_create(test_city_def def);
void staged_city_free(staged_city *staged);

/* Steps and shows so many frames, of two ticks each. */
void staged_city_play(staged_city *staged, int frames);
