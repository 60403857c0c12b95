/* The traffic, and the people on the pavements. People are only for show, so each client has its own. */
#pragma once

#include "client/view/city/vehicles.h"
#include "client/view/shared/game_view.h"
#include "common/games/city/state.h"

/* A car as it is drawn. A frame falls between ticks, and a correction may move a car, so it runs on by
 * itself and is drawn toward where the state has it. */
typedef struct {
    city_place place;
    float size; /* from 0 to 1: it grows as it arrives, and shrinks as it goes */
} shown_car;

/* Zeroed to start with. */
typedef struct {
    shown_car cars[CITY_MAX_CARS];
    float seconds; /* for which the town has been seen to run */
    uint32_t scatters;
} traffic_view;

/* `elapsed` is 0 while the town stands still. */
void traffic_view_show(traffic_view *view, const vehicle_models *models, const city_state *state,
                       float elapsed, const view_frame *frame);

/* Gives the motors that no seat uses to the nearest cars. */
void traffic_view_sound(const traffic_view *view, const city_state *state, const view_frame *frame);
